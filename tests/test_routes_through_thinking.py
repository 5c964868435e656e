"""The walk back from the answer of a long trace: what is read, and which slips refute."""

import pytest

from atomgraph import Report, Verifier

NUMBER = "Three times a number, less 5, is 31. Find 40 times the number."
HENS = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"
ASIDE = "I will read the question once more, and see what it asks. " * 60
DETOUR = "".join(f"By the way, {n} * 1003 = {n * 1003}. " for n in range(200, 260))
verify = Verifier(checks_only=True).verify


def trace(thinking, answer, reply=""):
    return f"<think>{thinking.replace('~', ASIDE)} {ASIDE}</think>{reply}The answer is \\boxed{{{answer}}}."


@pytest.mark.parametrize(
    ("problem", "thinking", "answer", "slip"),
    [
        (
            NUMBER,
            "We have $3x - 5 = 31$, so $3x = 27$, and $x = 9$. ~ Then $40 \\cdot 9 = 360$.",
            360,
            "3x = 27",
        ),
        (NUMBER, "We have 3x - 5 = 31, so 3x = 27. ~ That gives x = 9. ~ So 40 * 9 = 360.", 360, "3x = 27"),
        (NUMBER, f"3n - 5 = 31, so 3n = 36, so n = 13. 40 * 13 = 520. {DETOUR}", 520, "n = 13"),
        (
            NUMBER,
            "\\[3x - 5 = 31\\]\n\\[3x = 27\\]\n\\[x = 9\\]\n~ With $x = 9$, $40x = 360$.",
            360,
            "3x = 27",
        ),
        ("Solve $5t + 4 = 29$.", "So $5t = 10$, and $t = 2$. ~", 2, "5t = 10"),
        (
            "Solve $5t + 4 = 29$.",
            "From $5t + 4 = 29$ we get $5t = 10$, so $t = 2$. ~ So $t = 2$.",
            2,
            "5t = 10",
        ),
        (
            "Find y, if x + 12 = 30 and x + y = 45.",
            "From x + 12 = 30 we get x = 28. Also x + y = 45. So y = 17. ~",
            17,
            "x = 28",
        ),
        (
            "Expand $(a + 7)^2$.",
            "Expanding, $(a + 7)^2 = a^2 + 7a + 49$. ~",
            "a^2 + 7a + 49",
            "(a + 7)^2 = a^2 + 7a + 49",
        ),
        (HENS, "6 * 14 = 85. ~ Again, 6 * 14 = 85. So 85 - 19 = 66.", 66, "6 * 14 = 85"),
        (HENS, "6 * 14 = 85. ~ The other way, 14 × 6 = 85. ~ So 85 - 19, which is 66.", 66, "6 * 14 = 85"),
        (HENS, "6 * 14 = 85. ~ By parts, 60 + 24 = 85. So 85 - 19 = 66.", 66, "6 * 14 = 85"),
        (HENS, f"6 * 14 = 185. {DETOUR} So the total is 185, and 185 - 19 = 166.", 166, "6 * 14 = 185"),
        (HENS, "一共有 6×14=85 只鸡。~ 还剩85-19=66只。", 66, "6×14=85"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_slip_far_back_refutes_and_has_a_node(problem, thinking, answer, slip):
    report = verify(problem, trace(thinking, answer))

    finding = report.findings[0]
    assert (report.verdict, finding.span.of(report.solution)) == ("refuted", slip)
    assert any(atom.step == finding.step == report.first_error for atom in report.graph.atoms)


@pytest.mark.parametrize(
    ("problem", "thinking", "answer"),
    [
        (
            NUMBER,
            "$3x - 5 = 31$, so $3x = 27$. ~ From the top: $3x = 36$, so $x = 12$. ~ $40 \\cdot 12 = 480$.",
            480,
        ),
        (NUMBER, "3x - 5 = 31, so 3x = 27, so x = 9. No. So 3x = 36, so x = 12, and 40 * 12 = 480.", 480),
        (
            NUMBER,
            "3x - 5 = 31, so 3x = 27, so x = 9. Hmm, adding 5 gives 3x = 36. So x = 12. 40 * 12 = 480.",
            480,
        ),
        (NUMBER, "3x - 5 = 31, so 3x = 36, x = 12, 40 * 12 = 480. ~ Or 3x - 5 = 31, so 3x = 27? No.", 480),
        (NUMBER, "Try x = 10: 3 * 10 - 5 = 31? No. ~ 3x = 36, so x = 12, and 40 * 12 = 480.", 480),
        (NUMBER, "Say 2x = 10. Also 7 * 9 = 63. ~ So 3x = 36. So x = 12, and 40 * 12 = 480.", 480),
        (HENS, "6 * 15 = 84. So 84 - 19 = 65. ~ I mistyped that: 6 * 14 = 84.", 65),
        (HENS, "6 * 14 = 84, and 84 - 19 = 65. ~ Quickly, 6 * 14 = 85, and 85 - 20 = 65.", 65),
        (HENS, "6 * 14 = 85, and 85 - 19 = 66. ~ 60 + 24 = 84, and 84 - 19 = 65.", 65),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_slip_that_the_answer_does_not_rest_on_refutes_nothing(problem, thinking, answer):
    assert verify(problem, trace(thinking, answer)).verdict == "consistent"


def test_a_reply_that_only_repeats_a_value_rests_on_the_thinking():
    thinking = "We have $3x - 5 = 31$, so $3x = 27$, and $x = 9$. ~"

    assert (
        verify(NUMBER, trace(thinking, 360, "We get $x = 9$, and $40 \\cdot 9 = 360$. ")).verdict == "refuted"
    )


def test_the_graph_is_the_route_and_the_report_says_how_much_that_is():
    report = verify(HENS, trace(f"6 * 14 = 84. {DETOUR} ~ So 84 - 19 = 65.", 65))

    worked = [atom.span.of(report.solution) for atom in report.graph.atoms if atom.kind == "computation"]
    assert worked == ["6 * 14 = 84", "84 - 19 = 65"]
    assert 0 < report.thinking_checked < 0.3
    assert f"{report.thinking_checked:.0%} of the thinking was checked" in report.reason
    assert Report.from_dict(report.to_dict()).thinking_checked == report.thinking_checked


def test_a_reply_that_works_everything_out_needs_none_of_the_thinking():
    reply = "It has 6 * 14 = 84 hens, and 84 - 19 = 65 are left. "

    assert verify(HENS, trace("6 * 14 = 85. ~", 65, reply)).thinking_checked == 0
    assert verify(HENS, reply).thinking_checked is None


def test_the_route_leads_to_what_a_program_printed():
    thinking = "```python\nprint(6 * 14 - 19)\n```\n```output\n65\n```\n~"

    report = verify(HENS, trace(thinking, 65))

    assert report.verdict == "consistent"
    assert "output" in [atom.kind for atom in report.graph.atoms]
