"""Generated algebra: what is right is never refuted, and a changed coefficient is."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
nonzero = st.integers(-12, 12).filter(bool)
frames = st.sampled_from(["{}", "${}$", r"\({}\)", r"\[ {} \]"])
letters = st.sampled_from("xytkmn")


def polynomial(letter, *coefficients):
    powers = [f"{letter}^2", letter, ""][-len(coefficients) :]
    terms = (f"{c:+}{power}" for c, power in zip(coefficients, powers, strict=True) if c)
    return " ".join(terms).removeprefix("+").replace(" +", " + ").replace(" -", " - ") or "0"


@quick
@given(nonzero, nonzero, nonzero, nonzero, letters, frames, st.integers(0, 2), st.sampled_from([0, 1, -3]))
def test_expanding(a, b, c, d, x, frame, place, slip):
    product = f"({polynomial(x, a, b)})({polynomial(x, c, d)})"
    terms = [a * c, a * d + b * c, b * d]
    terms[place] += slip
    assume(terms[0] and terms[2])
    report = verify(
        f"Expand {frame.format(product)}.", [frame.format(f"{product} = {polynomial(x, *terms)}")]
    )
    assert report.steps[0].status == ("refuted" if slip else "holds")


@quick
@given(nonzero, nonzero, nonzero, nonzero, letters, frames, st.integers(0, 1), st.sampled_from([0, 1, -7]))
def test_solving(a, b, c, root, x, frame, step, slip):
    assume(a != c)
    d = (a - c) * root + b
    equation = f"{polynomial(x, a, b)} = {polynomial(x, c, d)}"
    lines = [f"{a - c}{x} = {d - b + slip * (step == 0)}", f"{x} = {root + slip * (step == 1)}"]
    steps = [f"Rearranging gives {frame.format(lines[0])}.", f"So {frame.format(lines[1])}."]
    report = verify(f"Solve {frame.format(equation)}.", steps)
    assert report.first_error == (step if slip else None)
    assert slip or report.claims_checked == 2


PIECES = (
    r"$ $$ \( \) \[ \] { } ( ) [ ] | ^ _ = < \le \equiv \pmod , . & \\ + - * / ! ' : % 0 1 2.5 99 x y n e i"
    r" f( a_ \frac \sqrt \binom \sum_{k=1}^ \int d \sin \log \pm \cdots \infty \circ \text{ \boxed{ \overline"
    r" \begin{pmatrix} \end{pmatrix} \begin{cases} ² √ ½ so is or prime divisible by the remainder of"
)


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=30).map("".join))
def test_no_text_crashes_it(text):
    for problem in ("Solve $x^2 = 4$.", text):
        report = verify(problem, text)
        assert 0 <= report.claims_checked <= report.claims
