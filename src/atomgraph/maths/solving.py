"""Solutions of polynomial equations, by eliminating one unknown at a time.

An empty answer proves that there is none. Where there are endlessly many, a sample stands for each family.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from flint import acb, acb_poly, fmpq, fmpq_poly

from atomgraph.maths.limits import MAX_BITS, MAX_DEGREE, MAX_TERMS, MAX_UNKNOWNS, UnreadError
from atomgraph.maths.polynomials import Polynomial, Ring, degrees, monic
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr
from atomgraph.maths.values import Value

# Values for the unknowns that are left free. Nothing true by chance is true of the first.
ARBITRARY = tuple(fmpq(top, 101) for top in (233, 379, 163, 541, 307, 127, 439, 197, 613, 271, 347, 487))
SMALL = tuple(map(fmpq, (1, 2, 3, 5, 7, 4, 6, 8, 9, 10, 11, 12)))
_MAX_STEPS = 120
_MAX_PRECISION = 256  # bits
_MAX_SOLUTIONS = 24
_MAX_CACHED = 500  # characters of a polynomial


class Solution(NamedTuple):
    values: dict[Expr, Value]
    is_sample: bool  # some unknown was free, and was given a value


@dataclass(unsafe_hash=True)
class _Equation:
    """A solution comes back to the same polynomials line after line, so each keeps what is found of it."""

    text: str
    zero: Polynomial = field(compare=False)

    @classmethod
    def of(cls, zero: Polynomial) -> "_Equation":
        new = cls(str(zero), zero)
        return _met_before(new) if len(new.text) <= _MAX_CACHED else new

    @cached_property
    def degrees(self) -> dict[int, int]:
        return degrees(self.zero)

    @cached_property
    def total_degree(self) -> int:
        return int(self.zero.total_degree())

    @cached_property
    def terms(self) -> list[tuple[fmpq, dict[int, int]]]:
        """Each coefficient, and the power of each variable that is in its term."""
        return [
            (coefficient, {variable: int(powers[variable]) for variable in self.degrees if powers[variable]})
            for powers, coefficient in self.zero.terms()
        ]

    @cached_property
    def factors(self) -> list["_Equation"]:
        """Each once. There are none if it has only itself."""
        found = [] if self.total_degree <= 1 or self._is_plainly_irreducible else self.zero.factor()[1]
        return [_Equation.of(factor) for factor, _ in found] if sum(times for _, times in found) > 1 else []

    @property
    def _is_plainly_irreducible(self) -> bool:
        """Ax + B has a factor only if A and B share one, which costs far less to find out."""
        linear = next((variable for variable, degree in self.degrees.items() if degree == 1), None)
        return linear is not None and bool(self.zero.gcd(self.zero.derivative(linear)).is_constant())

    def coefficients(self, variable: int | None, values: Mapping[int, Value]) -> list[Value]:
        """Of each power of one variable, from the lowest, with values put in for all the others."""
        found: list[Value] = [fmpq(0)] * (1 if variable is None else self.degrees[variable] + 1)
        for coefficient, powers in self.terms:
            term: Value = coefficient
            for other, times in powers.items():
                if other != variable:
                    term = term * values[other] ** times
            power = 0 if variable is None else powers.get(variable, 0)
            found[power] = found[power] + term
        return found

    def may_hold(self, values: Mapping[int, Value]) -> bool:
        return _may_be_zero(self.coefficients(None, values)[0])


@lru_cache(maxsize=1024)
def _met_before(equation: _Equation) -> _Equation:
    """The first that was equal to it."""
    return equation


class _Partial(NamedTuple):
    values: dict[int, Value]
    chosen: int = 0  # how many unknowns were free


def arbitrary_point(letters: Iterable[Expr]) -> dict[Expr, fmpq]:
    return dict(zip(sorted(letters, key=spell), ARBITRARY, strict=False))


def solve(ring: Ring, equations: Sequence[Polynomial], free: Sequence[fmpq] = ARBITRARY) -> list[Solution]:
    """Where all the polynomials are zero. Raises `UnreadError` if that is past the limits to find."""
    system, variables = [*map(_Equation.of, equations)], set[int]()
    for equation in system:  # grows, as a root brings the unknowns inside it
        for variable in equation.degrees.keys() - variables:
            variables.add(variable)
            system += map(_Equation.of, ring.ties(variable))
    if len(variables) > MAX_UNKNOWNS:
        raise UnreadError
    is_small = all(len(equation.text) <= _MAX_CACHED for equation in system)
    if is_small and free is ARBITRARY and variables.isdisjoint(ring.constants):
        partials = _solved_without_constants(*system)
    else:
        partials = _Solver(ring.constants, free).solve_for_all(system)
    return [
        Solution({ring.parts[v]: values[v] for v in sorted(variables) if v not in ring.constants}, chosen > 0)
        for values, chosen in partials
    ]


@lru_cache(maxsize=256)  # the samples of a problem start from the same equations
def _solved_without_constants(*system: _Equation) -> list[_Partial]:
    return _Solver({}, ARBITRARY).solve_for_all(system)


def value_at(polynomial: Polynomial, values: Mapping[int, Value]) -> Value:
    return _Equation.of(polynomial).coefficients(None, values)[0]


def roots(polynomial: list[Value]) -> list[Value]:
    """Of a polynomial given by its coefficients from the lowest. The highest must not be zero."""
    if len(polynomial) == 2:
        return [-polynomial[0] / polynomial[1]]
    exact = [coefficient for coefficient in polynomial if isinstance(coefficient, fmpq)]
    if len(exact) == len(polynomial) and max(c.height_bits() for c in exact) <= MAX_BITS // 4:
        return [root for factor, _ in fmpq_poly(exact).factor()[1] for root in _roots_of_factor(factor)]
    return _enclosed_roots(polynomial)


def _roots_of_factor(factor: fmpq_poly) -> list[Value]:
    return [-factor[0] / factor[1]] if factor.degree() == 1 else _enclosed_roots([*factor.coeffs()])


def _enclosed_roots(polynomial: list[Value]) -> list[Value]:
    """The precision is capped, as roots that lie very close would take minutes to tell apart."""
    if len(polynomial) > 3:
        try:
            found = acb_poly(polynomial).roots(tol=1e-12, maxprec=_MAX_PRECISION)
        except ValueError:
            raise UnreadError from None
        is_real = all(isinstance(coefficient, fmpq) for coefficient in polynomial)
        return [acb(root.real) if is_real and root.imag.contains(0) else root for root in found]
    c, b, a = polynomial
    discriminant = acb(b * b - 4 * a * c)
    if discriminant.contains(0):
        return [-b / (2 * a)]
    root = (-discriminant).sqrt() * acb(0, 1) if discriminant.real < 0 else discriminant.sqrt()
    return [(-b - root) / (2 * a), (-b + root) / (2 * a)]


def _may_be_zero(value: Value) -> bool:
    return not value if isinstance(value, fmpq) else value.contains(0)


class _Solver:
    def __init__(self, constants: Mapping[int, Value], free: Sequence[fmpq]) -> None:
        self.constants, self.free = constants, free
        self.steps = 0

    def solve_for_all(self, system: Sequence[_Equation]) -> list[_Partial]:
        variables = {variable for equation in system for variable in equation.degrees}
        return [self.fill(partial, variables) for partial in self.solve([*system])]

    def fill(self, partial: _Partial, variables: set[int]) -> _Partial:
        if not (missing := sorted(variables - partial.values.keys())):
            return partial
        chosen = dict(zip(missing, self.free[partial.chosen :], strict=False))
        return _Partial({**partial.values, **chosen}, partial.chosen + len(missing))

    def solve(self, equations: list[_Equation]) -> list[_Partial]:
        self.steps += 1
        if self.steps > _MAX_STEPS:
            raise UnreadError
        unsolved = []
        for equation in equations:
            if not equation.degrees.keys() <= self.constants.keys():
                unsolved.append(equation)
            elif not equation.may_hold(self.constants):
                return []
        if not unsolved:
            return [_Partial(dict(self.constants))]
        first, *others = sorted(unsolved, key=self._difficulty) if unsolved[1:] else unsolved
        if first.factors:
            found = [partial for factor in first.factors for partial in self.solve([factor, *others])]
        else:
            found = [*self._eliminate(first, self._easiest_unknown(first), others)]
        if len(found) > _MAX_SOLUTIONS:
            raise UnreadError
        return found

    def _easiest_unknown(self, equation: _Equation) -> int:
        unknowns = [variable for variable in reversed(equation.degrees) if variable not in self.constants]
        return min(unknowns, key=equation.degrees.__getitem__)

    def _difficulty(self, equation: _Equation) -> tuple[int, ...]:
        return equation.degrees[self._easiest_unknown(equation)], equation.total_degree, len(equation.degrees)

    def _eliminate(self, equation: _Equation, variable: int, others: list[_Equation]) -> Iterator[_Partial]:
        sharing = [other for other in others if variable in other.degrees]
        rest = [other for other in others if variable not in other.degrees]
        rest += [_resultant(equation, other, variable) for other in sharing]
        needed = {v for each in (equation, *sharing) for v in each.degrees} - {variable}
        for partial in self.solve(rest):
            partial = self.fill(partial, needed)
            found = [*self._extend(partial, variable, [equation, *sharing])]
            if partial.chosen and not found:
                raise UnreadError  # other values for the free unknowns might have done
            yield from found

    def _extend(self, partial: _Partial, variable: int, equations: list[_Equation]) -> Iterator[_Partial]:
        for equation in equations:
            polynomial = equation.coefficients(variable, partial.values)
            while polynomial and _may_be_zero(polynomial[-1]):
                polynomial.pop()
            if not polynomial:
                continue  # true whatever the variable is
            for root in roots(polynomial) if len(polynomial) > 1 else ():
                values = {**partial.values, variable: root}
                if all(other is equation or other.may_hold(values) for other in equations):
                    yield _Partial(values, partial.chosen)
            return
        yield self.fill(partial, {variable})


@lru_cache(maxsize=256)
def _resultant(a: _Equation, b: _Equation, variable: int) -> _Equation:
    """What must be zero for the two to share a root in the variable."""
    size = len(a.zero) ** b.degrees[variable] * len(b.zero) ** a.degrees[variable]
    if size > MAX_TERMS**2 or a.total_degree * b.total_degree > MAX_DEGREE:
        raise UnreadError
    result = a.zero.resultant(b.zero, variable)
    if len(result) > MAX_TERMS:
        raise UnreadError
    return _Equation.of(monic(result))
