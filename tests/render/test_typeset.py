import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atomgraph.render.printable import printable
from atomgraph.render.typeset import flatten, typeset
from atomgraph.span import Span


def runs(text):
    return [*flatten(typeset(text, Span(0, len(text))))]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"\(6 \times 14 = \boxed{84}\)", "6 × 14 = 84"),
        (r"2\frac{1}{2} \text{ cups}", "2 1/2  cups"),
        (r"\frac{1 + 2}{\frac{3}{4}}", "(1 + 2)/(3/4)"),
        (r"$x^{n+1}$ and $y_1^2$", "x^(n+1) and y_1^2"),
        (r"\sqrt{16} at 90^\circ is 0.\overline{3}", "√16 at 90° is 0.(3)"),
        (r"\$1{,}200 is 5\%", "$1,200 is 5%"),
        ("### **Total:** 7", "Total: 7"),
        (r"Each is $34, so two cost $2 \times 34$ dollars", "Each is $34, so two cost 2 × 34 dollars"),
        (r"\begin{aligned}a &= 1\\&= 2\end{aligned}", "a = 1\n= 2"),
        (r"\boxed{12", "12"),
    ],
)
def test_markup_becomes_readable(written, shown):
    assert "".join(run.text for run in runs(written)) == shown


@pytest.mark.parametrize(
    "text",
    ["$5+$3 = $8", "$5*2=$<<5*2=10>>10", "2**3 + 4**2", "#### 73", r"\binom{5}{2}", "{1, 2}}", "snake_case"],
)
def test_what_is_not_markup_stays_as_written(text):
    assert "".join(run.text for run in runs(text)) == text


PIECES = [
    r"\frac{",
    r"\text{",
    r"\sqrt{",
    "{",
    "}",
    "}{",
    "$",
    "**",
    "^",
    "_",
    "<<",
    ">>",
    "=",
    "\\",
    "\n",
    "# a",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "1", "23", "x", " "]), max_size=60).map("".join))
def test_every_digit_is_shown_once_and_knows_its_place(text):
    shown = [at for run in runs(text) for at, sign in enumerate(run.text, run.span.start) if sign.isdigit()]
    assert shown == [at for at, sign in enumerate(text) if sign.isdigit()]


def test_deep_nesting_does_not_overflow_the_stack():
    assert "7" in "".join(run.text for run in runs(r"\frac{" * 5000 + "7"))


def test_printable_text_keeps_its_offsets():
    assert printable("a\x1b[2J\r\n\u202e\ud800b") == "a\ufffd[2J \n\ufffd\ufffdb"
