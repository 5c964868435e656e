"""Each form of thinking, what is checked inside it, and thinking that never ends."""

import pytest

from atomgraph import Verdict, Verifier
from atomgraph.records.transcripts import response_in
from atomgraph.report import FindingKind, StepStatus

PROBLEM = "A shop packs 7 crates with 16 jars each. It sells 25 jars. How many jars are left?"
RIGHT = "It packs 7 * 16 = 112 jars. Then 112 - 25 = 87 are left. The answer is 87."
MENDED = "So 7 * 16 = 102. By rows it is 70 + 42 = 112, so use that."
CHATTER = "Let me read the question once more, and see what it asks. " * 200
FORMS = [
    "<think>{}</think>{}",
    "{}</think>\n\n{}",
    "<thinking>{}</thinking>{}",
    "[THINK]{}[/THINK]{}",
    "<seed:think>{}</seed:think>{}",
    "<|begin_of_thought|>{}<|end_of_thought|><|begin_of_solution|>{}<|end_of_solution|>",
    "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>{}<|return|>",
    "analysis{}assistantfinal{}",
    "analysiswe count. {}assistantfinal{}",
    "<|channel>thought\n{}<channel|>{}<turn|>",
    "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>{}<|END_RESPONSE|>",
    "◁think▷{}◁/think▷{}",
]
verify = Verifier(checks_only=True).verify


def kinds(report):
    return [finding.kind for finding in report.findings]


@pytest.mark.parametrize("form", FORMS)
def test_a_mended_slip_is_noted_and_refutes_nothing(form):
    report = verify(PROBLEM, form.format(MENDED, RIGHT))
    [note] = (finding for finding in report.findings if finding.kind is FindingKind.MENDED_SLIP)
    assert (report.verdict, report.answer) == (Verdict.CONSISTENT, 87)
    assert (note.span.of(report.solution), note.proved) == ("7 * 16 = 102", False)
    assert MENDED in report.thinking[0].of(report.solution)


@pytest.mark.parametrize("form", FORMS)
def test_the_service_keeps_each_form_apart_from_the_reply(form):
    response = response_in(f"{PROBLEM}\n{form.format(MENDED, RIGHT)}", PROBLEM)
    assert verify(PROBLEM, response).verdict is Verdict.CONSISTENT


@pytest.mark.parametrize("form", [form for form in FORMS if not form.startswith("{}")])
def test_unfinished_thinking_is_unchecked(form):
    report = verify(PROBLEM, form.partition("{}")[0] + RIGHT, reference="87")
    assert (report.verdict, report.score, report.answer_text) == (Verdict.UNCHECKED, 0, None)


@pytest.mark.parametrize("padding", ["", CHATTER])
@pytest.mark.parametrize("reply", ["The answer is 77.", "Of the 102 jars, 102 - 25 = 77 are left.\n#### 77"])
def test_a_slip_that_the_answer_rests_on_refutes(padding, reply):
    report = verify(PROBLEM, f"<think>So 7 * 16 = 102. Then 102 - 25 = 77. {padding}</think>{reply}")
    assert report.verdict is Verdict.REFUTED
    assert report.findings[0].span.of(report.solution) == "7 * 16 = 102"
    assert report.steps[report.first_error].status is StepStatus.REFUTED


@pytest.mark.parametrize(
    "thinking",
    [
        "7 * 16 = 102. 102 - 25 = 77. By rows, 70 + 42 = 112, and 112 - 25 = 87.",
        "7 * 16 = 102. Wait, that is wrong: 7 * 16 = 112. Then 112 - 25 = 87.",
        "7 * 15 = 112. That was a typo: 7 * 16 = 112. Then 112 - 25 = 87.",
    ],
)
def test_working_that_is_all_in_the_thinking_may_be_mended_too(thinking):
    report = verify(PROBLEM, f"<think>{thinking}</think>87")
    assert report.verdict is Verdict.CONSISTENT
    assert FindingKind.MENDED_SLIP in kinds(report)


def test_open_thinking_is_known_from_an_option_the_prompt_or_the_text():
    musing = "Okay, so 7 * 16 = 112 and 112 - 25 = 87. The answer is 87. Wait, let me go over"
    reports = [
        verify(PROBLEM, RIGHT, thinking_open=True),
        verify(f"{PROBLEM}\n<think>\n", RIGHT),
        verify(PROBLEM, musing),
        verify(PROBLEM, f"{RIGHT} " + "Wait, is that so? Hmm, 87 it is. " * 20),
    ]
    assert {(report.verdict, report.score) for report in reports} == {(Verdict.UNCHECKED, 0)}
    assert verify(PROBLEM, f"Hmm.</think>{RIGHT}", thinking_open=True).verdict is Verdict.CONSISTENT


@pytest.mark.parametrize(
    "text",
    [
        "Okay, so I have a shop with 7 crates. " + CHATTER[:400] + "So 7 * 16 = 112, so there are 112 jars.",
        "Alright, 7 * 16 = 112 and 112 - 25 = 87. So the answer is 87. Now to be sure of 25 more",
        "We have 7 crates. "
        + CHATTER[:1_160]
        + "7 * 16 = 112. Good. Maybe sold are 25. Yes. Thus answer 87.",
        ("We have 7 crates. " + CHATTER[:232] + "\n\n") * 3 + "Jars: 7 * 16 = 112. Left: 112 - 25 = 8",
        "We have 7 crates. " + CHATTER[:348] + "Jars: 7 * 16 = 112 (since 7 * 10 = 70",
    ],
    ids=["opening", "past an answer", "self-talk", "open paragraph", "open bracket"],
)
def test_thinking_that_is_cut_off_and_has_no_tag_earns_nothing(text):
    report = verify(PROBLEM, text)
    assert (report.verdict, report.score) == (Verdict.UNCHECKED, 0)


@pytest.mark.parametrize(
    "text",
    [
        f"Okay, let's break it down.\n\n**Jars:** 7 * 16 = 112. {CHATTER[:1_160]}So 112 - 25 = 87 are left.",
        f"Okay, let's see. {RIGHT}",
        f"analysis of the stock: {RIGHT}",
    ],
    ids=["set out", "short", "a word"],
)
def test_a_reply_that_opens_like_thinking_is_accepted(text):
    assert verify(PROBLEM, text).verdict is Verdict.CONSISTENT


def test_a_finished_answer_with_second_thoughts_is_accepted():
    text = "Okay, so 7 * 16 = 112. Wait, let me check. Yes. Then 112 - 25 = 87, so 87 jars are left."
    assert verify(PROBLEM, text).verdict is Verdict.CONSISTENT


@pytest.mark.parametrize(
    "ending", ["7 * 16 = 11", "7 * 16 = 1,", r"\[ 7 \times 16 = \frac{224}{", "7 times 16 is 1"]
)
def test_a_number_cut_in_half_is_no_error(ending):
    assert verify(PROBLEM, f"First the jars. {ending}", cut_off=True).verdict is Verdict.UNCHECKED


def test_a_whole_slip_before_the_cut_still_refutes():
    assert verify(PROBLEM, "7 * 16 = 102. Then 102 - 25 = 7", cut_off=True).first_error == 0


@pytest.mark.parametrize("ending", ["**Final Answer:** ", "So the total is \\boxed"])
def test_text_that_ends_on_an_empty_mark_is_cut_off(ending):
    problem = "A hall has 14 rows of 23 chairs, and 9 are broken. How many can be used?"
    working = (
        "We count the chairs with care, one row at a time. " * 6 + "14 × 23 = 322.\n\n322 - 9 = 313.\n\n"
    )
    assert Verifier().verify(problem, working).verdict != "unchecked"
    assert Verifier().verify(problem, working + ending).verdict == "unchecked"
