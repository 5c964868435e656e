import io

from rich.console import Console

from atomgraph import verify
from atomgraph.render.terminal import print_report


def printed(report, encoding="utf-8", width=100):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    print_report(report, Console(file=file, width=width, color_system=None))
    return file.buffer.getvalue().decode(encoding)


def test_it_shows_premises_the_first_error_and_the_reason(refuted):
    lines = [line.strip() for line in printed(refuted).splitlines()]
    step = lines.index("2 ✗ Then 84 - 19 = 63 are left.")
    assert lines[step + 1 : step + 4] == [
        "uses 84 from step 1; 19 hens from the problem",
        "First error: proved wrong",
        f"{refuted.findings[0].message} [{refuted.findings[0].rule}]",
    ]
    assert "uses 63 from step 2; 8 from the problem · inherits the error" in lines
    assert refuted.reason in "".join(lines[-4:])


def test_a_line_of_algebra_uses_the_whole_equation_before_it():
    report = verify("Solve 5(x - 2) = 3x + 4", ["5x - 10 = 3x + 4", "2x - 10 = 4", "2x = 14", "x = 7"])
    assert "uses 2x - 10 = 4 from step 2" in printed(report)


def test_a_suspicion_is_not_called_a_proof(suspect):
    text = printed(suspect)
    assert "First error: suspected, not proved" in text
    assert "proved wrong" not in text.lower()


def test_a_wrong_answer_does_not_prove_a_step_wrong(verify):
    report = verify(
        ["The coops hold 6 * 14 = 84 hens.", "Now 84 + 8 = 92.", "So there are 92."], reference="73"
    )
    assert "REFUTED" in printed(report)
    assert "Step 2 is wrong" not in printed(report)


def test_an_unchecked_report_says_why(verify):
    report = verify("")
    assert report.reason in printed(report, width=200)


def test_text_cannot_drive_the_terminal(verify):
    text = printed(verify("[bold]6 * 14 = 84[/red] :smile: \x1b]0;title\x07 \ud800. The answer is 84."))
    assert "[bold]6 * 14 = 84[/red] :smile:" in text
    assert not {"\x1b", "\x07"} & set(text)


def test_it_prints_on_a_narrow_ascii_terminal(refuted):
    text = printed(refuted, "ascii", width=40)
    assert "2 x Then 84 - 19 = 63" in text
    assert max(map(len, text.splitlines())) <= 40


def test_tex_is_shown_in_unicode(verify):
    text = printed(verify(r"$\frac{\sqrt{3}}{2} \cdot 2 = 7$ for $f \circ g$. So $\boxed{\frac{5}{36}}$."))
    assert all(words in text for words in ("√3/2 × 2 = 7 for f ∘ g", "answer 5/36", "1 of 1 claim checked"))
    assert "\\" not in text


def test_a_proof_has_its_rule_correction_and_mistake(corrected):
    text = printed(corrected)
    assert all(words in text for words in ("63. [sums]", "Should be: 84 - 19 = 65", "Mistake: Lost borrow"))


def test_a_doubt_has_its_witness_and_is_no_proof(doubted):
    text = printed(doubted)
    assert "Doubt: Step 2 gives 56, and this has 65. [copying]" in text
    assert not any(words in text for words in ("proved wrong", "Should be", "guess"))


def test_a_message_names_steps_by_the_writer_s_numbers(verify):
    steps = ["We start with 6 * 14 = 84.", "Step 1: 84 - 19 = 65.", "Step 2: 65 + 8 = 73."]
    text = printed(verify(steps, dependencies=[[-1], [-1, 0], [-1]]), width=200)
    assert "Step 2 uses 65" in text
    assert "step 3" not in text.lower()
