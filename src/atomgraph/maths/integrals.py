"""Definite integrals: exact for polynomials, and otherwise enclosed."""

from collections.abc import Callable
from math import prod

from flint import acb, arb

from atomgraph.maths.building import negated, rational_of, total
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.tree import Call, Expr, bare, call, contents, is_closed, number, substitute, unknowns
from atomgraph.maths.values import fraction, real

_Function = Callable[[acb, bool], acb]  # with True, it must give no finite value where it is not analytic

_MAX_SIZE, _MAX_EVALUATIONS = 60, 600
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


def definite_integral(body: Expr, letter: Expr, low: Expr, high: Expr) -> Expr:
    """Raises `UnreadError` if it has another letter, or is improper."""
    if unknowns(body) - {letter} or contents(body).size > _MAX_SIZE:
        raise UnreadError
    ring = Ring()
    ring.ratio(letter)
    top, bottom = ring.ratio(body)
    if bottom.is_one() and not any(map(unknowns, ring.parts[1:])):
        return between(ring.tree(top.integral(0)), letter, low, high)
    ends = (acb(real(evaluate(end))) for end in (low, high))
    area = acb.integral(_as_function(body), *ends, eval_limit=_MAX_EVALUATIONS)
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
