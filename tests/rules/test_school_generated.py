"""Generated exercises: right work is proved whole, and a known wrong move is found, named and put right."""

from fractions import Fraction
from math import gcd

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from atomgraph import Verifier
from atomgraph.mistakes import MISTAKES

verify = Verifier(checks_only=True).verify
quick = settings(max_examples=8, derandomize=True, deadline=None, database=None)
numbers = st.lists(st.integers(3, 13), min_size=4, max_size=4, unique=True)
letters = st.sampled_from("xyt")


# Each gives a problem, right work, and work whose line at that index is made by the wrong move.


def sign_over_bracket(a, b, c, d, x):
    right = [f"{a + b}{x} - {b}{x} + {b * c}", f"{a}{x} + {b * c}"]
    return f"Simplify {a + b}{x} - {b}({x} - {c})", right, [line.replace("+", "-") for line in right], 0


def partial_distribution(a, b, c, d, x):
    right = [f"{a}{x} - {a * b} = {a * c}", f"{a}{x} = {a * (b + c)}", f"{x} = {b + c}"]
    wrong = [f"{a}{x} - {b} = {a * c}", f"{a}{x} = {a * c + b}", f"{x} = {a * c + b}/{a}"]
    return f"Solve {a}({x} − {b}) = {a * c}.", right, wrong, 0


def power_of_sum(a, b, c, d, x):
    right = [f"= ({a}{x} + {b})({a}{x} + {b})", f"= {a * a}{x}² + {2 * a * b}{x} + {b * b}"]
    return f"Multiply out ({a}{x} + {b})²", right, [f"= {a * a}{x}² + {b * b}"], 0


def order_of_operations(a, b, c, d, x):
    right, wrong = [f"{a} + {b * c}", f"{a + b * c}"], [f"{a + b} × {c}", f"{(a + b) * c}"]
    return f"Work out {a} + {b} × {c}", right, wrong, 0


def fractions_added_across(a, b, c, d, x):
    right = [f"{a * d}/{b * d} + {c * b}/{b * d}", f"= {a * d + c * b}/{b * d}"]
    return f"Add {a}/{b} and {c}/{d}.", right, [f"{a}/{b} + {c}/{d} = {a + c}/{b + d}"], 0


def wrong_fraction_flipped(a, b, c, d, x):
    assume(a * d != b * c)
    right = [f"= {a}/{b} × {d}/{c}", f"= {Fraction(a * d, b * c)}"]
    return f"Calculate {a}/{b} ÷ {c}/{d}", right, [f"= {b}/{a} × {c}/{d}", f"= {b * c}/{a * d}"], 0


def index_law(a, b, c, d, x):
    return f"Simplify {x}^{a} × {x}^{b}", [f"{x}^({a} + {b})", f"{x}^{a + b}"], [f"{x}^{a * b}"], 0


def log_law(a, b, c, d, x):
    problem = f"Write ln {a} + ln {b} as a single logarithm."
    return problem, [f"ln({a} × {b})", f"= ln {a * b}"], [f"ln {a} + ln {b}", f"= ln {a + b}"], 1


def sign_when_moving(a, b, c, d, x):
    opening = [f"{a}{x} + {b} = {a * c + b}", f"-{b}   -{b}"]
    wrong = [*opening, f"{a}{x} = {a * c + 2 * b}", f"{x} = {a * c + 2 * b}/{a}"]
    return "Solve.", [*opening, f"{a}{x} = {a * c}", f"{x} = {c}   (÷{a})"], wrong, 2


def inequality_not_flipped(a, b, c, d, x):
    problem, first = f"Solve {b} - {a}{x} > {b + a * c}", f"-{a}{x} > {a * c}"
    return problem, [first, f"{x} < -{c}"], [first, f"{x} > -{c}"], 1


def root_signs(a, b, c, d, x):
    problem, first = f"Solve {x}² + {a + b}{x} + {a * b} = 0", f"({x} + {a})({x} + {b}) = 0"
    return problem, [first, f"{x} = -{a} or {x} = -{b}"], [first, f"{x} = {a} or {x} = {b}"], 1


def lost_root(a, b, c, d, x):
    right = [f"{a}{x}({x} - {b}) = 0", f"{x} = 0, {b}"]
    return f"Solve {a}{x}² = {a * b}{x}", right, [f"{x}² = {b}{x}", f"{x} = {b}"], 1


def false_root(a, b, c, d, x):
    working = [f"{a}{x} + {(a + b) * b} = {x}²", f"({x} - {a + b})({x} + {b}) = 0"]
    roots = f"{x} = {a + b} or {x} = -{b}"
    right = [*working, roots, f"-{b} does not fit, so {x} = {a + b}"]
    return f"Solve √({a}{x} + {(a + b) * b}) = {x}", right, [*working, roots], 2


def chain_rule(a, b, c, d, x):
    right = [f"ds/d{x} = {c}({a}{x} + {b})^{c - 1} × {a}", f"= {a * c}({a}{x} + {b})^{c - 1}"]
    return f"Differentiate s = ({a}{x} + {b})^{c}", right, [f"ds/d{x} = {c}({a}{x} + {b})^{c - 1}"], 0


def product_rule(a, b, c, d, x):
    parts = f"u = {x}^{a}, v = sin {b}{x}"
    right = [parts, f"f'({x}) = {a}{x}^{a - 1} sin {b}{x} + {b}{x}^{a} cos {b}{x}"]
    wrong = [parts, f"f'({x}) = {a * b}{x}^{a - 1} cos {b}{x}"]
    return f"Find the derivative of f({x}) = {x}^{a} sin {b}{x}.", right, wrong, 1


def unit_conversion(a, b, c, d, x):
    return f"Convert {a} m² to cm².", [f"{a} m² = {a}0000 cm²"], [f"{a} m² = {a}00 cm²"], 0


def miscopied(a, b, c, d, x):
    result = str((20 + a) * (10 + b))
    copy = result[0] + result[2] + result[1]
    assume(copy != result)
    first = f"{20 + a} × {10 + b} = {result}"
    right, wrong = ([first, f"{n} + {c} = {int(n) + c}"] for n in (result, copy))
    return f"Calculate {20 + a} × {10 + b} + {c}.", right, wrong, 1


def an_integral(a, b, c, d, x):
    right, wrong = ([f"= {x}^{a + 1} + {k} sin {x} + C"] for k in (b, -b))
    return f"Find ∫ ({a + 1}{x}^{a} + {b} cos {x}) d{x}", right, wrong, 0


def a_definite_integral(a, b, c, d, x):
    first = f"[{x}²] from {a} to {a + b}"
    right, wrong = ([first, f"= {(a + b) ** 2 - k * a * a}"] for k in (1, 0))
    return f"Find the integral of 2{x} from {a} to {a + b}.", right, wrong, 1


def a_limit(a, b, c, d, x):
    right, wrong = ([f"= lim {x}→{a} ({x} + {k})", f"= {a + k}"] for k in (a, a + b))
    return f"Evaluate lim {x}→{a} ({x}² - {a * a})/({x} - {a})", right, wrong, 0


def a_series(a, b, c, d, x):
    right, wrong = (
        [f"S = {c}/2 × ({2 * a} + {n} × {b})", f"S = {c * (2 * a + n * b) / 2}"] for n in (c - 1, c)
    )
    return f"Find the sum of the first {c} terms of {a} + {a + b} + {a + 2 * b} + ...", right, wrong, 0


def a_quadratic_inequality(a, b, c, d, x):
    first = f"({x} + {a})({x} - {a}) < 0"
    return f"Solve {x}² < {a * a}", [first, f"-{a} < {x} < {a}"], [first, f"{x} < -{a} or {x} > {a}"], 1


def a_form(a, b, c, d, x):
    assume(gcd(a, b) == 1)
    first = f"{6 * a}/{6 * b} = {3 * a}/{3 * b}"
    return f"Write {6 * a}/{6 * b} in its lowest terms.", [first, f"= {a}/{b}"], [first], 0


def a_statistic(a, b, c, d, x):
    right, wrong = ([f"total = {a + b + c + d}", f"mean = {a + b + c + d}/{n}"] for n in (4, 5))
    return f"Find the mean of {a}, {b}, {c} and {d}.", right, wrong, 1


def a_choice(a, b, c, d, x):
    right, wrong = ([f"{x} = {b}", f"The answer is {letter}"] for letter in "BC")
    return f"Solve {a}{x} = {a * b}. (A) {a} (B) {b} (C) {c} (D) {d}", right, wrong, 1


UNNAMED = [an_integral, a_definite_integral, a_limit, a_series, a_quadratic_inequality, a_form, a_statistic]
KINDS = [*(globals()[name] for name in MISTAKES), *UNNAMED, a_choice]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
@quick
@given(numbers, letters, st.booleans())
def test_right_work_is_proved_whole_and_wrong_work_is_refuted_at_its_line(kind, numbers, x, as_text):
    problem, right, wrong, index = kind(*numbers, x)
    proved, refuted = (verify(problem, "\n".join(work) if as_text else work) for work in (right, wrong))
    assert (proved.verdict, proved.score) == ("consistent", 0.99)
    assert (refuted.verdict, refuted.first_error) == ("refuted", index)
    finding = refuted.findings[0]
    if kind.__name__ in MISTAKES:
        assert finding.mistake == kind.__name__
    mended = verify(problem, [*wrong[:index], finding.correction])
    assert mended.first_error is None
