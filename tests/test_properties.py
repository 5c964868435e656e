"""What must hold for any text."""

import json
from fractions import Fraction
from operator import add, mul, sub, truediv

from hypothesis import given, settings
from hypothesis import strategies as st

from atomgraph import Report, Verdict, Verifier, verify
from atomgraph.maths.numerals import exact

PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens and then buys 8. How many hens does it have?"
CHECKS = Verifier(checks_only=True)

SYMBOLS = r"""
    0 1 6 14 19 84 0.5 1,000 3/4 0/0 99999999999999999999 10:40 ½ ² % $ + - * / ^ x y = = = ≈
    ( ) { } [ ] . , : ! ? | \frac \frac{1}{0} \sqrt \boxed{ \text{ \[ \] \\ $$ ** << >> <<1+1=2>>
    <think> </think> <answer> </answer> #### Step 1. Wait, Question:
    of is times half twice one hundred dozen and hours minutes cents remainder than less
"""
PIECES = [*SYMBOLS.split(), "The answer is ", "\n", "\n\n", "\n- ", "\r\n", " ", " ", "\x00", "\ud800"]
mathlike = st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=30))
texts = st.one_of(mathlike, mathlike, st.text(max_size=80))
solutions = st.one_of(texts, st.lists(texts, max_size=4))


@settings(max_examples=600)
@given(st.one_of(st.just(PROBLEM), texts), solutions, st.one_of(st.none(), mathlike))
def test_any_text_gives_a_sound_report(problem, solution, reference):
    report = verify(problem, solution, reference=reference)
    assert 0 <= report.score <= 1
    assert (report.first_error is not None) == (report.verdict in (Verdict.REFUTED, Verdict.SUSPECT))
    assert report.first_error is None or report.first_error < len(report.steps)
    assert (report.verdict is Verdict.REFUTED) == any(finding.proved for finding in report.findings)
    assert Report.from_dict(json.loads(json.dumps(report.to_dict()))) == report

    for part in (*report.findings, *report.graph.atoms):
        assert 0 <= part.span.start <= part.span.end <= len(problem if part.step is None else report.solution)
    for step in report.steps:
        assert 0 <= step.span.start <= step.span.end <= len(report.solution)
    # Edges that all point forward cannot form a cycle.
    assert all(0 <= edge.source < edge.target < len(report.graph.atoms) for edge in report.graph.edges)


def number(value, style):
    return style.format(f"{value:,}"), Fraction(value)


def combine(left, right, operation):
    function, template = operation
    if function is truediv and not right[1]:
        return left
    return template.format(left[0], right[0]), function(left[1], right[1])


OPERATIONS = [
    *((add, form) for form in ["({} + {})", "({}+{})", r"\left({} + {}\right)"]),
    *((sub, form) for form in ["({} - {})", "({} − {})"]),
    *((mul, form) for form in ["({} * {})", "({} × {})", r"({} \cdot {})", "({} x {})", "(({})({}))"]),
    *((truediv, form) for form in ["({} / {})", "({} ÷ {})", r"\frac{{{}}}{{{}}}"]),
]
numbers = st.builds(number, st.integers(0, 20_000), st.sampled_from(["{}", "${}", "{} hens", "{}.0"]))
operations = st.sampled_from(OPERATIONS)
operands = st.recursive(numbers, lambda inner: st.builds(combine, inner, inner, operations), max_leaves=4)
workings = st.builds(combine, operands, operands, operations)
frames = st.sampled_from(["{}", "So {}.", "- **Total:** {}", r"\[ {} \]", "Step 2: we get {} hens"])


@settings(max_examples=400)
@given(workings, frames)
def test_a_true_equation_is_never_refuted(working, frame):
    text, value = working
    assert CHECKS.verify(PROBLEM, frame.format(f"{text} = {exact(value)}")).verdict is not Verdict.REFUTED


@given(
    st.integers(2, 9_999), st.integers(2, 9_999), st.sampled_from(OPERATIONS[:10]), st.integers(1, 9), frames
)
def test_a_false_equation_is_refuted(a, b, operation, slip, frame):
    text, value = combine(number(a, "{}"), number(b, "{}"), operation)
    assert CHECKS.verify(PROBLEM, frame.format(f"{text} = {value + slip}")).verdict is Verdict.REFUTED
