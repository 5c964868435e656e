"""Definite integrals, exact for polynomials and otherwise enclosed, and the simplest antiderivatives."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import prod

from flint import acb, arb

from atomgraph.maths.building import (
    multiplied_out,
    negated,
    product,
    quotient,
    raised,
    rational_of,
    signed_terms,
    total,
    written,
)
from atomgraph.maths.derivatives import derivative
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.solving import ARBITRARY
from atomgraph.maths.tree import (
    Call,
    Expr,
    bare,
    call,
    contents,
    is_closed,
    number,
    substitute,
    unknowns,
    walk,
)
from atomgraph.maths.values import equal, fraction, rational, real

_Function = Callable[[acb, bool], acb]  # with True, it must give no finite value where it is not analytic

_MAX_SIZE, _MAX_EVALUATIONS = 60, 600
_MAX_DENOMINATOR = 1_000
_INTEGRATED = {"sin": "cos", "cos": "sin", "sec": "tan", "exp": "exp"}
_WIDEST = arb(1e-10)
_MEROMORPHIC: dict[str, Callable[..., acb]] = {
    "+": lambda *terms: sum(terms, acb(0)),
    "-": acb.__neg__,
    **dict.fromkeys(("*", "implicit"), lambda *factors: prod(factors, start=acb(1))),
    **dict.fromkeys(("/", "frac"), acb.__truediv__),
    **{name: getattr(acb, name) for name in ("sin", "cos", "tan", "cot", "sec", "csc", "exp")},
}


def between(antiderivative: Expr, letter: Expr, low: Expr, high: Expr) -> Expr:
    return total(
        substitute(antiderivative, {letter: high}), negated(substitute(antiderivative, {letter: low}))
    )


def antiderivative(body: Expr, letter: Expr) -> Expr:
    """Of a sum of powers, sines, cosines and exponentials of linear things.

    Raises `UnreadError` for others.
    """
    terms = signed_terms(body)
    with suppress(UnreadError):
        return total(*(_of_a_term(term, letter) for term in terms))
    return total(*(_of_a_term(term, letter) for term in signed_terms(multiplied_out(body))))


def _of_a_term(term: Expr, letter: Expr) -> Expr:
    """The first guess whose derivative is a constant multiple of the term."""
    insides = [letter, *(part for part in walk(term) if isinstance(part, Call) and part.name == "+")]
    calls = [part for part in walk(term) if isinstance(part, Call) and unknowns(part)]
    guesses: list[Expr] = [call(_INTEGRATED[c.name], *c.args) for c in calls if c.name in _INTEGRATED]
    guesses += [c for c in calls if c.name == "^" and unknowns(c.args[1])]
    for inside in insides:
        growth = quotient(
            product(derivative(term, letter), inside), product(term, derivative(inside, letter))
        )
        if (power := _constant(growth, letter)) is not None:
            guesses.append(
                call("ln", call("abs", inside)) if power == -1 else raised(inside, written(power + 1))
            )
    for guess in guesses:
        if factor := _constant(quotient(term, derivative(guess, letter)), letter):
            return product(written(factor), guess)
    raise UnreadError


def _constant(expr: Expr, letter: Expr) -> Fraction | None:
    """Its value, if that is one plain fraction at two points."""
    a, b = (evaluate(expr, {letter: point}) for point in ARBITRARY[:2])
    guess = fraction(real(a).mid().fmpq()).limit_denominator(_MAX_DENOMINATOR)
    return guess if equal(a, b) and equal(a, rational(guess)) else None


def definite_integral(body: Expr, letter: Expr, low: Expr, high: Expr) -> Expr:
    """Raises `UnreadError` if it has another letter, or is improper."""
    if unknowns(body) - {letter} or contents(body).size > _MAX_SIZE:
        raise UnreadError
    ring = Ring()
    ring.ratio(letter)
    top, bottom = ring.ratio(body)
    if bottom.is_one() and not any(map(unknowns, ring.parts[1:])):
        return between(ring.tree(top.integral(0)), letter, low, high)
    start, end = (acb(real(evaluate(bound))) for bound in (low, high))
    area = acb.integral(_as_function(body), start, end, eval_limit=_MAX_EVALUATIONS)
    if not area.rad() < _WIDEST:
        raise UnreadError
    ball = real(area)
    return call("enclosed", *(number(fraction(part.fmpq())) for part in (ball.mid(), ball.rad())))


def _as_function(body: Expr) -> _Function:
    body = bare(body)
    if is_closed(body):
        constant = acb(evaluate(body))
        return lambda z, analytic: constant
    if not isinstance(body, Call):
        return lambda z, analytic: z
    name, parts = body.name, [*map(_as_function, body.args)]
    if name in _MEROMORPHIC:
        return lambda z, analytic: _MEROMORPHIC[name](*(part(z, analytic) for part in parts))
    if name == "^" and (times := rational_of(body.args[1])) is not None and times.denominator == 1:
        return lambda z, analytic: parts[0](z, analytic) ** times.numerator
    if name == "^":
        return lambda z, analytic: parts[0](z, analytic).pow(parts[1](z, analytic), analytic=analytic)
    if name == "sqrt":
        return lambda z, analytic: parts[0](z, analytic).sqrt(analytic=analytic)
    if name == "ln":
        return lambda z, analytic: parts[0](z, analytic).log(analytic=analytic)
    raise UnreadError
