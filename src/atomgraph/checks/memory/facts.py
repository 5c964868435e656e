"""What a solution has said about its unknowns so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from flint import fmpq

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_an_alternative
from atomgraph.language.english import English
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Polynomial, Ring, RingFullError, degrees, monic
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.solving import ARBITRARY, Solution, arbitrary_point, solve, value_at
from atomgraph.maths.tree import (
    Applied,
    Expr,
    Number,
    Relation,
    Symbol,
    bare,
    children,
    contents,
    has_call,
    is_closed,
    is_read,
    relation,
    substitute,
    unknowns,
    walk,
)
from atomgraph.maths.values import equal

_MAX_SYSTEM = 8  # equations solved together
_FINE = 10_000  # digits past this make a decimal a measurement
_MAX_KEPT = 40  # equations remembered


@dataclass(eq=False)
class Fact:
    link: Link
    relation: Relation
    unknowns: frozenset[Expr] = field(init=False)
    is_shaky: bool = False  # it outlived a clash of equations, and so may belong to a case that has ended

    is_excused: bool = False  # a rule found its premises and let it pass, so no later rule looks for others

    def __post_init__(self) -> None:
        self.unknowns = unknowns(self.relation)

    @property
    def solved_value(self) -> Expr | None:
        """The value that it gives a lone unknown, if that is all that it does."""
        left, right = map(bare, self.relation.sides)
        pairs = ((left, right), (right, left))
        return next((b for a, b in pairs if isinstance(a, (Symbol, Applied)) and is_closed(b)), None)


System = tuple[Fact, ...]


class Facts:
    """The equations so far, and what follows from them."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []  # they can all be true, and none follows from those before it
        self.stated: list[Fact] = []  # in any case or role
        self.past_systems: list[System] = []  # facts that later ones displaced
        self.previous: Link | None = None  # the last link with an unknown, or that was not read
        self.has_rounded = False
        self.has_bounds = False  # an inequality was seen, so an equation may only mark its edge
        self.costly = 0  # searches, sums and bisections so far
        self._case: list[Fact] = []  # since the last supposition
        self._ring = Ring()
        self._polynomials: dict[Fact, Polynomial] = {}
        self._parts: dict[Fact, set[Expr]] = {}
        self._solutions: dict[System, list[Solution]] = {}
        self._proper: dict[System, list[Solution]] = {}

    @property
    def previous_equation(self) -> System:
        """The last equation, as a system of one, unless another kind of link has come since."""
        return (self.stated[-1],) if self.stated and self.stated[-1].link is self.previous else ()

    def previous_in_same_unknowns(self, equation: Fact) -> System:
        return tuple(each for each in self.previous_equation if each.unknowns == equation.unknowns)

    def system_for(self, equation: Fact, among: Sequence[Fact] | None = None) -> System:
        """The latest facts that bear on the equation's unknowns, directly or through each other."""
        facts = self.facts if among is None else among
        reached, others = set(equation.unknowns), [*reversed(facts)]
        for _ in range(_MAX_SYSTEM):
            if not (fact := next((each for each in others if not reached.isdisjoint(each.unknowns)), None)):
                break
            others.remove(fact)
            reached |= fact.unknowns
        return tuple([fact for fact in facts if fact not in others])

    def solutions(self, system: System, free: Sequence[fmpq] = ARBITRARY) -> list[Solution]:
        """Raises `UnreadError` where they cannot be found."""
        if free is not ARBITRARY:
            return self._solve(system, free)
        if system not in self._solutions:
            self._solutions[system] = self._solve(system, free)
        return self._solutions[system]

    def follows(self, equation: Fact, system: System) -> Truth:
        """Whether it is true at some solution, as a solver may keep one root and drop the others."""
        if not _covers(system, equation):
            return Truth.FALSE
        try:
            if any(self._is_multiple(equation, fact) for fact in system):
                return Truth.EXACT
            solutions = self._proper_solutions(system)
            truths = {self._truth_at(equation, solution) for solution in solutions}
            if truths == {Truth.EXACT, Truth.FALSE} and self._has_a_root_beyond(equation, solutions):
                return Truth.FALSE
            return min(truths, default=Truth.UNKNOWN)
        except UnreadError:
            return Truth.UNKNOWN

    def follows_from_elsewhere(self, equation: Fact) -> bool:
        """The writer may have gone back to any earlier equation, or to an earlier case."""
        self.costly += 1
        if any(_fits(equation, earlier) for earlier in self.stated[-_MAX_SYSTEM:]):
            return True
        recent = [e for e in self.stated[-_MAX_SYSTEM:-1] if len(e.unknowns | equation.unknowns) > 1]
        systems = [
            *((earlier,) for earlier in self.stated),
            *((earlier, *self.previous_equation) for earlier in recent),
            *self.past_systems,
        ]
        return any(self.follows(equation, system) <= Truth.ROUNDED for system in systems)

    def is_solved_by(self, equation: Fact) -> bool:
        """Whether the next claim works on from it, so that it is an equation to solve."""
        following = equation.link.following
        if not following or following.claim is equation.link.claim or following.claim.passage.continues:
            return False
        if following.sign != "=" or not is_read(following.relation):
            return False
        if is_closed(following.relation):
            return truth(following.relation) is Truth.FALSE  # 8 = 13
        step = Fact(following, following.relation)
        is_new = truth(step.relation, arbitrary_point(step.unknowns)) is Truth.FALSE
        return is_new and self.follows(step, (equation,)) <= Truth.ROUNDED

    def is_polynomial(self, equation: Fact) -> bool:
        return self.parts(equation) <= equation.unknowns

    def clashes(self, equation: Fact, system: System) -> bool:
        """Whether it is proved that the system can be true, but not together with the equation."""
        if self._can_always_be_met(equation, system):
            return False
        try:
            return bool(self.solutions(system)) and not self.solutions((*system, equation))
        except UnreadError:
            return False

    def remember(self, equation: Fact) -> None:
        """A supposition also ends the case that the one before it began."""
        if equation.link.claim.role is Role.SUPPOSED and not _adds_to_a_case(equation.link):
            for earlier in self._case:
                earlier.is_shaky = True
            self._case = [equation]
        elif self._case:
            self._case = [*self._case[-_MAX_KEPT:], equation]
        value = equation.solved_value
        self.has_rounded |= isinstance(value, Number) and value.places > 2  # x = 0.333
        self.stated = [*self.stated[-_MAX_KEPT:], equation]

    def add_fact(self, equation: Fact) -> None:
        """A fact that clashes with earlier ones starts a new case, and displaces as few as it can."""
        try:
            self.polynomial(equation)
        except RingFullError:
            pass
        except UnreadError:
            return
        if equation.relation.signs != ("=",):
            return
        equation.is_shaky = is_an_alternative(equation.link)
        system = self.system_for(equation)
        if _covers(system, equation) and self.clashes(equation, system):
            self.past_systems = [*self.past_systems[-_MAX_SYSTEM:], system]
            kept, equation.is_shaky = [equation], True
            for fact in sorted((f for f in reversed(self.facts) if f in system), key=_weakness):
                if self.clashes(fact, tuple(kept)):
                    self.facts.remove(fact)
                else:
                    fact.is_shaky = fact.link.claim.role is not Role.GIVEN
                    kept.append(fact)
        self.facts = [*self.facts[-_MAX_KEPT:], equation]

    def polynomial(self, equation: Fact) -> Polynomial:
        """What is zero where the equation holds, with either sign for ±."""
        if equation not in self._polynomials:
            try:
                self._polynomials[equation] = self._zero_of(equation.relation)
            except RingFullError:
                self._ring, self._polynomials = Ring(), {}
                raise
        return self._polynomials[equation]

    def parts(self, equation: Fact) -> set[Expr]:
        """The unknowns, and the functions of them, that are left once the equation is multiplied out."""
        polynomial, ring = self.polynomial(equation), self._ring
        if equation not in self._parts:
            self._parts[equation] = {ring.parts[v] for v in degrees(polynomial) if v not in ring.constants}
        return self._parts[equation]

    def _proper_solutions(self, system: System) -> list[Solution]:
        """Clearing a fraction brings in solutions that make it 0/0. They count only if there is no other."""
        found = self.solutions(system)
        if len(found) > 1 and system not in self._proper:
            fractions = [fact.relation for fact in system if has_call(fact.relation, "frac", "/")]
            self._proper[system] = [
                s for s in found if all(truth(each, s.values) is not Truth.UNKNOWN for each in fractions)
            ]
        return self._proper.get(system) or found

    def _can_always_be_met(self, equation: Fact, system: System) -> bool:
        """Whether it is plain, with no solving, that the equation adds no condition to the system.

        One that gives a value to a letter which no other has can be set aside, and then perhaps the next.
        """
        remaining = [equation, *system]
        if not all(fact in self._polynomials for fact in remaining):
            return False
        while free := next((fact for fact in remaining if self._defines_a_letter(fact, remaining)), None):
            if free is equation:
                return True
            remaining.remove(free)
        return False

    def _defines_a_letter(self, fact: Fact, among: Sequence[Fact]) -> bool:
        own = fact.unknowns.difference(*[other.unknowns for other in among if other is not fact])
        return any(self._ring.isolates(self._polynomials[fact], letter) for letter in own)

    def _has_a_root_beyond(self, equation: Fact, solutions: Sequence[Solution]) -> bool:
        """Working may lose a root or gain one. To do both is a slip, though some other root is kept."""
        if len(equation.unknowns) > 1 or self.parts(equation) != equation.unknowns:
            return False
        (letter,), polynomial = equation.unknowns, self.polynomial(equation)
        if len(degrees(polynomial)) > 1 or any(letter not in solution.values for solution in solutions):
            return False
        points = [dict.fromkeys(degrees(polynomial), solution.values[letter]) for solution in solutions]
        return not has_call(equation.relation, "frac", "/", "±", "∓") and any(
            not any(equal(value_at(factor, point), fmpq(0)) for point in points)
            for factor, _ in polynomial.factor()[1]
        )

    def _is_multiple(self, equation: Fact, other: Fact) -> bool:
        """Most lines of working only move terms about, and then nothing needs solving."""
        try:
            return equation.unknowns == other.unknowns and self.polynomial(equation) == self.polynomial(other)
        except UnreadError:
            return False

    def _zero_of(self, equation: Relation) -> Polynomial:
        first, *rest = (self._ring.difference(*children(choice)) for choice in signs_chosen(equation))
        return monic(first * rest[0] if rest else first)

    def _solve(self, system: Iterable[Fact], free: Sequence[fmpq]) -> list[Solution]:
        try:
            polynomials = [*map(self.polynomial, system)]
        except RingFullError:  # once more, in the new ring
            polynomials = [*map(self.polynomial, system)]
        return solve(self._ring, polynomials, free)

    def _truth_at(self, equation: Fact, solution: Solution) -> Truth:
        left, right = equation.relation.sides
        is_rough = self.has_rounded or any(map(_has_fine_decimal, (equation, *self.previous_equation)))
        found = truth(relation(left, "≈", right) if is_rough else equation.relation, solution.values)
        if found <= Truth.ROUNDED or self.is_polynomial(equation):
            return found
        found = self._by_parts(equation, solution, found)
        may_be_rounded = is_rough or _has_long_decimal(equation)  # a part's value allows for no rounding
        return Truth.UNKNOWN if may_be_rounded and found is Truth.FALSE else found

    def _by_parts(self, equation: Fact, solution: Solution, by_letters: Truth) -> Truth:
        """Where sin x or 2^x was solved for as an unknown of its own."""
        polynomial, ring = self.polynomial(equation), self._ring
        values = {v: solution.values.get(ring.parts[v], ring.constants.get(v)) for v in degrees(polynomial)}
        known = {variable: value for variable, value in values.items() if value is not None}
        if len(known) < len(values):
            return by_letters
        return Truth.EXACT if equal(value_at(polynomial, known), fmpq(0)) else Truth.FALSE


def _fits(solved: Fact, earlier: Fact) -> bool:
    """Whether x = ln 2 makes e^x = 2 true, which no solver here could find."""
    value = solved.solved_value
    if not value or earlier.unknowns != solved.unknowns or earlier.solved_value:
        return False
    left, right = (substitute(side, dict.fromkeys(solved.unknowns, value)) for side in earlier.relation.sides)
    return truth(relation(left, solved.link.sign, right)) <= Truth.ROUNDED


def _covers(system: System, equation: Fact) -> bool:
    return not equation.unknowns.difference(*[fact.unknowns for fact in system])


def _adds_to_a_case(link: Link) -> bool:
    return link.place > 0 or bool(English.adds_to_a_case.search(link.claim.before[-20:]))


def _weakness(fact: Fact) -> int:
    return {Role.GIVEN: 0, Role.SUPPOSED: 2, Role.TRIED: 2, Role.WITHDRAWN: 3}.get(fact.link.claim.role, 1)


def _has_fine_decimal(equation: Fact) -> bool:
    """Work with a number such as 105.66 is rounded as it goes."""
    return contents(equation.relation).has_decimal and any(
        isinstance(part, Number) and part.places and part.value * 10**part.places > _FINE
        for part in walk(equation.relation)
    )


def _has_long_decimal(equation: Fact) -> bool:
    return any(isinstance(part, Number) and part.places > 2 for part in walk(equation.relation))
