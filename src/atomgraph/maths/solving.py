"""Solutions of polynomial equations, by eliminating one unknown at a time.

An empty answer proves that there is none. Where there are endlessly many, a sample stands for each family.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flint import acb, fmpq, fmpq_poly

from atomgraph.maths.limits import MAX_BITS, MAX_DEGREE, MAX_TERMS, MAX_UNKNOWNS, UnreadError
from atomgraph.maths.polynomials import Polynomial, Ring, coefficients, degrees
from atomgraph.maths.tree import Expr
from atomgraph.maths.values import Value

# Values for the unknowns that are left free. Nothing true by chance is true of the first.
ARBITRARY = tuple(fmpq(top, 101) for top in (233, 379, 163, 541, 307, 127, 439, 197, 613, 271, 347, 487))
SMALL = tuple(map(fmpq, (1, 2, 3, 5, 7, 4, 6, 8, 9, 10, 11, 12)))
_MAX_STEPS = 120
_MAX_SOLUTIONS = 24


class Solution(NamedTuple):
    values: dict[Expr, Value]
    is_sample: bool  # some unknown was free, and was given a value


class _Partial(NamedTuple):
    values: dict[int, Value]
    chosen: int = 0  # how many unknowns were free


def solve(ring: Ring, equations: Sequence[Polynomial], free: Sequence[fmpq] = ARBITRARY) -> list[Solution]:
    """Where all the polynomials are zero. Raises `UnreadError` if that is past the limits to find."""
    equations, variables = [*equations], set[int]()
    for equation in equations:  # grows, as a root brings the unknowns inside it
        for variable in degrees(equation).keys() - variables:
            variables.add(variable)
            equations += ring.ties(variable)
    if len(variables) > MAX_UNKNOWNS:
        raise UnreadError
    solver = _Solver(ring, free)
    partials = [solver.fill(partial, variables) for partial in solver.solve(equations)]
    return [
        Solution({ring.parts[v]: values[v] for v in sorted(variables) if v not in ring.constants}, chosen > 0)
        for values, chosen in partials
    ]


def roots(polynomial: list[Value]) -> list[Value]:
    """Of a polynomial given by its coefficients from the lowest. The highest must not be zero."""
    if len(polynomial) == 2:
        return [-polynomial[0] / polynomial[1]]
    exact = [coefficient for coefficient in polynomial if isinstance(coefficient, fmpq)]
    if len(exact) == len(polynomial) and max(c.height_bits() for c in exact) <= MAX_BITS // 4:
        return [root for factor, _ in fmpq_poly(exact).factor()[1] for root in _roots_of_factor(factor)]
    if len(polynomial) != 3:
        raise UnreadError
    c, b, a = polynomial
    discriminant = acb(b * b - 4 * a * c)
    if discriminant.contains(0):
        return [-b / (2 * a)]
    root = (-discriminant).sqrt() * acb(0, 1) if discriminant.real < 0 else discriminant.sqrt()
    return [(-b + root) / (2 * a), (-b - root) / (2 * a)]


def _roots_of_factor(factor: fmpq_poly) -> list[Value]:
    return [-factor[0] / factor[1]] if factor.degree() == 1 else [root for root, _ in factor.complex_roots()]


def _may_be_zero(value: Value) -> bool:
    return bool(value == 0) if isinstance(value, fmpq) else value.contains(0)


class _Solver:
    def __init__(self, ring: Ring, free: Sequence[fmpq]) -> None:
        self.constants, self.free = ring.constants, free
        self.steps = 0

    def fill(self, partial: _Partial, variables: set[int]) -> _Partial:
        missing = sorted(variables - partial.values.keys())
        chosen = dict(zip(missing, self.free[partial.chosen :], strict=False))
        return _Partial({**partial.values, **chosen}, partial.chosen + len(missing))

    def solve(self, equations: list[Polynomial]) -> list[_Partial]:
        self.steps += 1
        if self.steps > _MAX_STEPS:
            raise UnreadError
        open_equations = []
        for equation in equations:
            if unknown := {v: degree for v, degree in degrees(equation).items() if v not in self.constants}:
                open_equations.append((equation, unknown))
            elif not _may_be_zero(coefficients(equation, None, self.constants)[0]):
                return []
        if not open_equations:
            return [_Partial(dict(self.constants))]
        equation, unknown = min(
            open_equations, key=lambda e: (min(e[1].values()), e[0].total_degree(), len(e[1]))
        )
        others = [other for other, _ in open_equations if other is not equation]
        factors = (
            [factor for factor, _ in equation.factor()[1]] if equation.total_degree() > 1 else [equation]
        )
        if len(factors) > 1 or factors[0].total_degree() < equation.total_degree():
            found = [partial for factor in factors for partial in self.solve([factor, *others])]
        else:
            found = [*self._eliminate(equation, min(reversed(unknown), key=unknown.__getitem__), others)]
        if len(found) > _MAX_SOLUTIONS:
            raise UnreadError
        return found

    def _eliminate(self, equation: Polynomial, variable: int, others: list[Polynomial]) -> Iterator[_Partial]:
        sharing = [other for other in others if variable in degrees(other)]
        rest = [other for other in others if variable not in degrees(other)]
        rest += [_resultant(equation, other, variable) for other in sharing]
        needed = {v for polynomial in (equation, *sharing) for v in degrees(polynomial)} - {variable}
        for partial in self.solve(rest):
            partial = self.fill(partial, needed)
            found = [*self._extend(partial, variable, [equation, *sharing])]
            if partial.chosen and not found:
                raise UnreadError  # other values for the free unknowns might have done
            yield from found

    def _extend(self, partial: _Partial, variable: int, equations: list[Polynomial]) -> Iterator[_Partial]:
        for equation in equations:
            polynomial = coefficients(equation, variable, partial.values)
            while polynomial and _may_be_zero(polynomial[-1]):
                polynomial.pop()
            if not polynomial:
                continue  # true whatever the variable is
            for root in roots(polynomial) if len(polynomial) > 1 else ():
                values = {**partial.values, variable: root}
                if all(e is equation or _may_be_zero(coefficients(e, None, values)[0]) for e in equations):
                    yield _Partial(values, partial.chosen)
            return
        yield self.fill(partial, {variable})


def _resultant(a: Polynomial, b: Polynomial, variable: int) -> Polynomial:
    """What must be zero for the two to share a root in the variable."""
    power_a, power_b = degrees(a)[variable], degrees(b)[variable]
    size = len(a) ** power_b * len(b) ** power_a
    if size > MAX_TERMS**2 or a.total_degree() * b.total_degree() > 2 * MAX_DEGREE:
        raise UnreadError
    result = a.resultant(b, variable)
    if len(result) > MAX_TERMS:
        raise UnreadError
    return result if result.is_zero() else result / result.leading_coefficient()
