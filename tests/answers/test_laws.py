"""What must hold of every answer."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atomgraph import grade, same_answer, verify

COMMANDS = r"""\boxed{ \frac{ \sqrt{ \text{ \{ \} \pm \times \pi \infty \cup \% ^\circ \overline{ {,} \\ 10^{
\begin{pmatrix} \end{pmatrix} <answer> </think> #### (A) (b) 0 1 2 12 0.5 1.00 999999 e-9"""
PIECES = [
    *COMMANDS.split(),
    *"{}()[]$+-*/^_=<>,.;:!|&xykCi°√万答\n",
    *(" ", " or ", " and ", " not ", " cm", " million", "The answer is ", "one half", "mod "),
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
problems = st.sampled_from(
    [None, "Solve x^2 = 4.", "How many metres? Round to 1 d.p.", "Pick: (A) 1 (B) 2", "Find (a) x and (b) y."]
)
numbers = st.one_of(
    st.integers(-30, 30).map(str),
    st.builds("{}.{:02}".format, st.integers(0, 3), st.integers(0, 99)),
    st.builds(r"\frac{{{}}}{{{}}}".format, st.integers(1, 12), st.integers(1, 12)),
    st.builds(r"\sqrt{{{}}}".format, st.integers(1, 12)),
)
FORMS = [
    "{}",
    r"{}\pi",
    "{} cm",
    r"{}\%",
    "x = {}",
    "{}x + {}",
    "({}, {})",
    "[{}, {})",
    r"\{{{}, {}\}}",
    "x < {}",
]
answers = st.builds(str.format, st.sampled_from(FORMS), numbers, numbers)


@given(answers)
def test_an_answer_equals_itself(answer):
    assert same_answer(answer, answer)
    assert grade(rf"So we get $\boxed{{{answer}}}$.", answer)


@settings(max_examples=200)
@given(answers | texts, answers | texts)
def test_the_order_does_not_matter(a, b):
    assert same_answer(a, b) is same_answer(b, a)


@settings(max_examples=150)
@given(
    answers
    | texts
    | st.builds(r"{} \times 10^{{{}}}".format, numbers, st.sampled_from([-(10**16), -400, 400]))
)
def test_no_text_equals_two_gold_answers(text):
    """They are so chosen that none is a hundred times another, as 2% may stand for 2 and for 0.02."""
    golds = [-1, 0, 1, 2, 12, Fraction(1, 3), Fraction(1, 2), Fraction(2023, 2024), r"\pi", "x", "(1, 2)"]
    assert len([gold for gold in golds if grade(text, gold)]) <= 1


@settings(max_examples=300)
@given(texts | st.text(max_size=30), texts, problems)
def test_no_text_raises(reply, gold, problem):
    assert grade(reply, gold, problem).outcome in ("equal", "different", "unknown")


@pytest.mark.parametrize(("opening", "closing"), [(r"\{1,", r"\}"), ("(1,", ")"), (r"(\pm 1 \cup ", ")")])
def test_deep_nesting_is_left_unread(opening, closing):
    nested = f"{opening * 35}2{closing * 35}"
    assert grade(rf"\boxed{{{nested}}}", nested.replace("2", "3")).outcome == "unknown"
    assert not verify("Solve 4x = 36.", rf"So \boxed{{{nested}}}", reference="9").matches_reference
