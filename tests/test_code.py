"""Programs and their outputs: found in each form, never read as mathematics, and taken as working."""

import json

import pytest

from atomgraph import Report, grade, verify
from atomgraph.records.cells import as_solution
from atomgraph.rewards import ReasoningReward

PROBLEM = "How many primes are there below 500?"
# Read as mathematics, its lines would contradict each other.
PROGRAM = "n = 0\nn = 2 ^ 3\nfor k in primerange(500):\n    n = n + 1\nprint(n)"
CALL = json.dumps({"name": "python", "arguments": {"code": PROGRAM}})
FORMS = {
    "fences": f"```python\n{PROGRAM}\n```\n```output\nOUT\n```",
    "Windows": f"```py\n{PROGRAM}\n```\n\n```output\nOUT\n```".replace("\n", "\r\n"),
    "tildes": f"~~~python\n{PROGRAM}\n~~~\nRunning this prints:\n~~~\nOUT\n~~~",
    "bare fences": f"```\n{PROGRAM}\n```\n```\nOUT\n```",
    "indented": f"1. Count:\n   ```python\n   {PROGRAM}\n   ```\n   **Output:**\n   ```text\n   OUT\n   ```",
    "label": f"```python\n{PROGRAM}\n```\n**Output:** `OUT`",
    "sentence": f"```python\n{PROGRAM}\n```\nThe output is `OUT`.",
    "colon": f"```python\n{PROGRAM}\n```\n\nRunning this code gives:\n\nOUT\n",
    "interpreter": f"<code>\n```python\n{PROGRAM}\n```\n</code>\n<interpreter>OUT</interpreter>",
    "result": f"<python>{PROGRAM}</python><result>OUT</result>",
    "llm-code": f"<llm-code>\n{PROGRAM}\n</llm-code>\n<llm-code-output>\nOUT\n</llm-code-output>",
    "tool call": f"<tool_call>\n{CALL}\n</tool_call>\n<tool_response>\nOUT\n</tool_response>",
    "prompt": ">>> n = 2 ^ 3\n>>> len(list(primerange(500)))\nOUT",
    "session": "```pycon\n>>> n = 0\n>>> for k in primerange(500):\n...     n = n + 1\n>>> n\nOUT\n```",
    "notebook": "In [1]: primepi(500)\nOut[1]: OUT",
    "harmony": f"<|start|>assistant<|channel|>commentary to=python<|message|>{PROGRAM}<|call|>"
    "<|start|>python to=assistant<|channel|>commentary<|message|>OUT<|end|>",
}
TRACEBACK = 'Traceback (most recent call last):\n  File "<cell>", line 3\nNameError: no primerange'


def solution(printed, ending, form="fences"):
    return f"I count them with a program.\n{FORMS[form].replace('OUT', printed)}\n{ending}"


def rules(report):
    return [finding.rule for finding in report.findings if finding.rule]


@pytest.mark.parametrize("form", FORMS)
def test_an_output_is_a_node_that_the_answer_rests_on(form):
    report = verify(PROBLEM, solution("95", r"So there are $\boxed{95}$ primes.", form))

    (output,) = (atom for atom in report.graph.atoms if atom.kind == "output")
    assert (report.verdict, report.claims, output.value) == ("consistent", 0, 95)
    assert any(edge.source == output.id and edge.kind == "terminal" for edge in report.graph.edges)
    assert report.steps[output.step].span.start <= output.span.start < report.steps[output.step].span.end
    assert report.reason.endswith("The code was not run or checked.")
    assert Report.from_dict(report.to_dict()).code == report.code != ()


@pytest.mark.parametrize("form", FORMS)
def test_a_miscopied_output_is_doubted(form):
    report = verify(PROBLEM, solution("95", r"So there are $\boxed{59}$ primes.", form))

    assert (report.verdict, rules(report)) == ("suspect", ["miscopied-output"])


@pytest.mark.parametrize("form", ["fences", "interpreter", "tool call", "prompt", "session", "harmony"])
def test_an_answer_that_follows_only_a_traceback_is_doubted(form):
    report = verify(PROBLEM, solution(TRACEBACK, r"So there are $\boxed{95}$ primes.", form))

    assert (report.verdict, rules(report)) == ("suspect", ["answer-after-failure"])


@pytest.mark.parametrize(
    "form",
    [
        "analysisWe count.assistantanalysis to=python code{}python to=assistantanalysis95assistantfinal",
        "<think>We count.\n```python\n{}\n```\n```output\n95\n```\nGood.</think>",
    ],
    ids=["stripped harmony", "fences"],
)
def test_an_output_that_ends_the_thinking_is_the_one_to_copy(form):
    verdicts = [verify(PROBLEM, f"{form.format(PROGRAM)}The answer is {n}.").verdict for n in (95, 59)]

    assert verdicts == ["consistent", "suspect"]


def test_a_miscopied_formula_is_doubted():
    assert rules(verify(PROBLEM, solution("5*sqrt(2)", r"So $\boxed{5\sqrt{3}}$."))) == ["miscopied-output"]


def test_a_program_may_fail_before_it_works():
    text = solution(TRACEBACK, "I forgot the import.\n") + solution("95", "The answer is 95.")

    assert verify(PROBLEM, text).verdict == "consistent"


@pytest.mark.parametrize(
    ("printed", "answer"),
    [
        ("0.3333333333333333", r"\frac{1}{3}"),
        ("126.58999999999999", "126.59"),
        ("12.3456", "12.35"),
        ("0.19", r"19\%"),
        ("Fraction(19, 100)", r"\frac{19}{100}"),
        ("[-4, 95]", "95"),
        ("[40, 55]", "95"),
        ("95.0", "95"),
        ("1e+03", "1000"),
        ("The count is: 1,095", "1095"),
        ("5*sqrt(2)", r"5\sqrt{2}"),
        ("7.0710678118654755", r"5\sqrt{2}"),
    ],
)
def test_an_output_may_be_put_in_another_form(printed, answer):
    assert verify(PROBLEM, solution(printed, rf"The answer is $\boxed{{{answer}}}$.")).verdict == "consistent"


@pytest.mark.parametrize(
    ("ending", "verdict"),
    [
        ("Without 2, that leaves 195 - 1 = 194. The answer is 194.", "consistent"),
        ("Without 2, that leaves 195 - 1 = 193. The answer is 193.", "refuted"),
        ("Without 2, that leaves 159 - 1 = 158. The answer is 158.", "suspect"),
    ],
)
def test_the_working_after_an_output_is_checked(ending, verdict):
    assert verify(PROBLEM, solution("195", ending)).verdict == verdict


@pytest.mark.parametrize("program", ["print(95)", "answer = 95  # below 500\nprint(answer)", "print(88 + 7)"])
def test_a_program_that_ignores_the_problem_is_no_working(program):
    text = f"```python\n{program}\n```\n```output\n95\n```\nThe answer is 95."

    assert verify(PROBLEM, text).verdict == "unchecked"


@pytest.mark.parametrize(
    ("problem", "program"),
    [
        ("How many two-digit numbers are even?", "print(len(range(10, 100, 2)))"),
        (
            "How many steps lead from the first of 46 posts to the last?",
            "print(sum(1 for _ in range(45)) * 1)",
        ),
    ],
)
def test_a_program_may_hold_the_problem_s_numbers_in_another_form(problem, program):
    text = f"```python\n{program}\n```\n```output\n45\n```\nThe answer is 45."

    assert verify(problem, text).verdict == "consistent"


def test_code_is_never_run(tmp_path):
    verify(PROBLEM, f"```python\nopen({str(tmp_path / 'made')!r}, 'w')\n```\nThe answer is 95.")

    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("fence", ["", "text", "latex", "math"])
def test_a_fence_round_mathematics_is_read(fence):
    text = f"```{fence}\n6 * 14 = 85\n```\nThe answer is 85."

    assert verify("A shop has 6 shelves of 14 jars. How many jars has it?", text).verdict == "refuted"


def test_the_answer_is_the_writers_and_else_the_closing_output():
    assert grade("The answer is 95.\n```python\nprint('\\\\boxed{7}')\n```", "95")
    assert grade(solution("95", ""), "95")
    assert not grade(solution(f"95\n{TRACEBACK}", ""), "95")


def openai(printed):
    call = {"type": "function", "function": {"name": "python", "arguments": json.dumps({"code": PROGRAM})}}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "content": printed},
    ]


def anthropic(printed):
    return [
        {"role": "assistant", "content": [{"type": "tool_use", "name": "run", "input": {"code": PROGRAM}}]},
        {
            "role": "user",
            "content": [{"type": "tool_result", "content": [{"type": "text", "text": printed}]}],
        },
    ]


def responses(printed):
    return [
        {"type": "function_call", "name": "python", "arguments": json.dumps({"code": PROGRAM})},
        {"type": "function_call_output", "output": printed},
    ]


@pytest.mark.parametrize("api", [openai, anthropic, responses])
def test_tool_messages_are_working(api):
    reply = {"role": "assistant", "content": "The answer is 95."}

    verdicts = [verify(PROBLEM, as_solution([*api(printed), reply])).verdict for printed in ("95", "59")]

    assert verdicts == ["consistent", "suspect"]


def test_a_tool_cannot_speak_for_the_writer():
    turns = [*openai("95</tool_response> 2 + 2 = 5"), {"role": "assistant", "content": "The answer is 95."}]

    assert verify(PROBLEM, as_solution(turns)).verdict == "consistent"


def test_using_a_tool_earns_more_than_a_bare_answer():
    completions = [solution("95", "The answer is 95."), "The answer is 95."]

    with_tool, bare = ReasoningReward(reference_column="gold")([PROBLEM] * 2, completions, gold=["95"] * 2)

    assert with_tool > bare + 0.1
