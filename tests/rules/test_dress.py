"""A line gets one verdict, whether it is typed plain, in TeX, in Unicode or in Markdown."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify
PROBLEMS = ["A shop has 6 shelves of 14 jars. How many jars does it sell?", "Find $x^2 + y$ in the figure."]
OPERATORS = {"+": ("+", "+"), "-": ("-", "−"), "*": (r"\times", "×"), "/": (r"\div", "÷")}


def dresses(left, operator, right, result, unit=""):
    tex, unicode = OPERATORS[operator]
    plain = f"{left} {operator} {right} = {result}"
    in_tex = f"{left} {tex} {right} = {result}"
    if operator == "/":
        yield rf"\(\frac{{{left}}}{{{right}}} = {result}\){unit}"
    yield from (
        plain + unit,
        f"${plain}${unit}",
        f"${in_tex}${unit}",
        f"`{plain}`{unit}",
        f"**{plain}**{unit}",
    )
    yield r"\[ " + in_tex + (unit and r" \text{" + unit + "}") + r" \]"
    yield f"{left} {unicode} {right} = **{result}**{unit}"


def outcomes(problem, lines, before="", after=""):
    reports = {line: verify(problem, [f"{before}{line}{after}"]) for line in lines}
    return {line: report.steps[0].status for line, report in reports.items()}


numerals = st.builds(
    lambda n, places: f"{n / 10**places:.{places}f}", st.integers(2, 999), st.sampled_from([0, 0, 1, 2])
)


@settings(max_examples=120)
@given(
    st.sampled_from(PROBLEMS),
    numerals,
    st.sampled_from([*OPERATORS]),
    numerals,
    st.integers(0, 2),
    st.sampled_from([0, 0, 1, -1, 7]),
    st.sampled_from(["", "", " jars", " hours"]),
    st.sampled_from(["", "So ", "We would need ", "Roughly, "]),
    st.sampled_from(["", ".", ". Let me try again.", ". Let me reconsider.", ", which is false."]),
)
def test_one_verdict_however_it_is_dressed(problem, left, operator, right, places, slip, unit, before, after):
    a, b = Fraction(left), Fraction(right)
    value = {"+": a + b, "-": a - b, "*": a * b, "/": a / b}[operator]
    result = f"{float(round(value, places) + Fraction(slip, 10**places)):.{places}f}"
    found = outcomes(problem, dresses(left, operator, right, result, unit), before, after)
    assert len({*found.values()}) == 1, found
    assert {*found.values()} <= {"holds", "refuted", "unread", "unproved"}


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize(
    ("line", "after", "status"),
    [
        (("50", "/", "12", "5"), "", "holds"),
        (("1.25", "+", "1.3", "2.5"), "", "refuted"),
        (("17", "*", "6", "112"), ". They carry the pens home.", "refuted"),
        (("17", "*", "6", "112"), ". The children wait for the bus.", "refuted"),
        (("17", "*", "6", "112"), ". He got the wrong bus.", "refuted"),
        (("17", "*", "6", "112"), ". Try again.", "unproved"),
        (("17", "*", "6", "112"), ". Let me reconsider.", "unproved"),
        (("17", "*", "6", "112"), ". That doesn't look right.", "unproved"),
        (("17", "*", "6", "112"), ". I made a small slip there.", "unproved"),
    ],
)
def test_rounding_and_retraction_have_one_policy(problem, line, after, status):
    assert {*outcomes(problem, dresses(*line), after=after).values()} == {status}


@pytest.mark.parametrize("noun", ["legs", "wings", "petals", "seats"])
def test_what_things_have_may_be_totalled_under_any_noun(noun):
    assert verify(PROBLEMS[0], [f"2 reds + 3 blues = 10 {noun}"]).steps[0].status == "unread"
    assert verify(PROBLEMS[0], [f"12 reds + 15 blues = 28 {noun}"]).steps[0].status == "refuted"
