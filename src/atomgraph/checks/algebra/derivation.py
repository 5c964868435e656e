"""Polynomial equations that are said to follow from earlier ones."""

from collections.abc import Callable, Sequence

from atomgraph.checks.algebra.adjustments import is_adjusted
from atomgraph.checks.algebra.residues import may_be_congruent
from atomgraph.checks.guards.markup import may_have_lost_its_sign
from atomgraph.checks.links import Link
from atomgraph.checks.memory.facts import Fact, System
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import is_an_alternative, measured
from atomgraph.language.english import English
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.amounts import numeral_of, unit_words
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import Point, show_point
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.readings import readings
from atomgraph.maths.solving import SMALL, Solution
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Call,
    Either,
    Number,
    Relation,
    Symbol,
    has_call,
    has_kind,
    is_closed,
    substitute,
    unknowns,
    walk,
)
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import is_real

_SIMPLE_POINTS = (SMALL, SMALL[1:], SMALL[3:], [-value for value in SMALL], [-value for value in SMALL[3:]])


def consequence(equation: Fact, known: Known) -> Truth:
    """Whether the equation before it, or else all that is known, bears it out."""
    previous = known.previous_equation
    if previous and (found := known.follows(equation, previous)) <= Truth.ROUNDED:
        return found
    system = known.system_for(equation)
    found = known.follows(equation, system) if system and system != previous else Truth.UNKNOWN
    return min(found, Truth.UNKNOWN)


def false_step(
    link: Link,
    known: Known,
    find_premises: Callable[[Fact, Known], System],
    are_sure: Callable[[Fact, System, Known], bool] | None = None,
) -> Ruling | None:
    """For an equation that is said to follow, and is no consequence of the premises that a rule finds."""
    equation = known.fact(link)
    if not is_said_to_follow(equation) or known.may_be_another_curve(link) or equation.is_excused:
        return None
    try:
        premises = find_premises(equation, known)
        if not premises or any(restates_a_value(equation, each) for each in premises):
            return None
        equation.is_excused = True
        if known.follows(equation, premises) is not Truth.FALSE or known.follows_from_elsewhere(equation):
            return None
        if _may_be_meant_otherwise(equation, premises, known):
            return None
    except UnreadError:
        return None
    is_modular = may_be_congruent(link, [each.link for each in premises])
    return fails(
        lambda: _explain(equation, premises, known),
        Topic.STEP | Topic.RESIDUES if is_modular else None,
        is_sure=not are_sure or are_sure(equation, premises, known),
    )


def _may_be_meant_otherwise(equation: Fact, premises: System, known: Known) -> bool:
    links = [each.link for each in (equation, *premises)]
    return (
        may_be_digits(*links)
        or may_mix_units(*links)
        or is_another_case(equation.link, known)
        or any(map(_is_asymptotic, links))
        or splits_a_fraction(equation, premises)
        or is_degenerate(premises, known)
        or any(map(may_be_no_equation, links))
        or any(map(may_have_lost_its_sign, links[1:]))
        or is_one_of_several(equation, premises, known)
        or lists_the_zeros(*links)
        or has_no_true_solution(premises, known)
        or follows_from_another_reading(equation, premises, known)
        or not known.parts(equation)  # its letters cancel, which shows a contradiction
        or starts_a_new_task(equation, premises, known)
        or is_adjusted(equation, premises, known)
    )


def is_said_to_follow(equation: Fact) -> bool:
    claim = equation.link.claim
    return claim.role in SAID_TO_FOLLOW and equation.link.place == 0 and not claim.passage.continues


def restates_a_value(equation: Fact, premise: Fact) -> bool:
    """x = 2 after x = 3 is another root, another unit or a rounding."""
    return bool(equation.solved_value and premise.solved_value) and premise.unknowns == equation.unknowns


def lists_the_zeros(link: Link, *premises: Link) -> bool:
    """x + 4 = 0 above x - 3 = 0 sets one factor after another to zero."""

    def is_a_factor(each: Link) -> bool:
        match each.left, each.right:
            case Call("+", (Symbol(), constant)), Number(value=0):
                return is_closed(constant)
        return False

    return link.claim.role is Role.NEXT_LINE and all(map(is_a_factor, (link, *premises)))


def may_be_no_equation(link: Link) -> bool:
    """y(1/2) = 3 gives a function's value, P + 25% = 1.25P a rise, and 222 = 2b² + 2b + 2 a numeral."""
    match link.left:
        case Call("implicit", (Symbol(), Call("()", (place,)))) if is_closed(place):
            return link.place == 0 and is_closed(link.right) and not has_call(place, "+")
        case Call("+", (*_, Call("%") | Call("-", (Call("%"),)))):
            return True
    return 0 in link.claim.scope.bases and isinstance(link.left, Number)


def follows_from_another_reading(equation: Fact, premises: System, known: Known) -> bool:
    """A premise may have two readings: 1/2x = 4 may be meant as x/2 = 4."""
    systems = (
        tuple(Fact(each.link, reading) if each is unclear else each for each in premises)
        for unclear in premises
        if has_kind(unclear.relation, Either)
        for reading in readings(unclear.relation)
        if isinstance(reading, Relation)
    )
    return any(known.follows(equation, system) <= Truth.ROUNDED for system in systems)


def starts_a_new_task(equation: Fact, premises: System, known: Known) -> bool:
    """Once x is found, the letter may serve again: "x = 2. Then 5x = 20, so x = 4"."""
    if len(equation.unknowns) > 1 or equation.solved_value or not all(each.solved_value for each in premises):
        return False
    is_to_solve = sum(part in equation.unknowns for part in walk(equation.relation)) > 1
    return is_to_solve or equation.link.claim.role is Role.NEXT_LINE or known.is_solved_by(equation)


def has_no_true_solution(premises: System, known: Known) -> bool:
    """A root is solved for with either sign. If only the wrong one fits, anything follows."""
    rooted = [each.relation for each in premises if has_call(each.relation, "sqrt", "abs")]
    return all(
        any(truth(each, s.values) is Truth.FALSE for each in rooted) for s in known.solutions(premises)
    )


def does_not_follow(equation: Fact, premises: Sequence[Fact], witness: Point | None = None) -> str:
    """With no full stop."""
    sources = " and ".join(spell(premise.link.relation) for premise in premises)
    denial = f"{spell(equation.link.relation)} does not follow from {sources}"
    return f"{denial}: at {show_point(witness)} that holds and this does not" if witness else denial


def _explain(equation: Fact, premises: System, known: Known) -> str:
    solutions = known.solutions(premises)
    is_complex = any(has_call(each.relation, "i") for each in (equation, *premises))
    real = solutions if is_complex else [*filter(_is_real, solutions)]
    if not any(solution.is_sample for solution in solutions):
        values = dict.fromkeys(show_point(_wanted(solution, equation)) for solution in real[:4])
        verb = ("gives" if real else "has") if len(premises) == 1 else ("give" if real else "have")
        given = " or ".join(values) or "no real solution"
        return f"{does_not_follow(equation, premises)}, which {verb} {given}."
    simple = (s for free in _SIMPLE_POINTS for s in filter(_is_real, known.solutions(premises, free)))
    proper = (s for s in simple if all(truth(e.relation, s.values) is not Truth.UNKNOWN for e in premises))
    witness = next((s for s in proper if truth(equation.relation, s.values) is Truth.FALSE), None)
    return does_not_follow(equation, premises, witness and _wanted(witness, equation)) + "."


def _is_real(solution: Solution) -> bool:
    return all(map(is_real, solution.values.values()))


def _wanted(solution: Solution, equation: Fact) -> Point:
    return {part: v for part, v in solution.values.items() if part in equation.unknowns} or solution.values


def may_be_digits(link: Link, *premises: Link) -> bool:
    """Where digits are spoken of, ab may be 10a + b."""
    links = (link, *premises)
    parts = (part for each in links for part in walk(each.relation))
    products = (part.args for part in parts if isinstance(part, Call) and part.name == "implicit")
    has_letters_together = any(sum(isinstance(arg, Symbol) for arg in args) > 1 for args in products)
    return has_letters_together and any(English.digits.search(each.claim.before) for each in links)


def premise_beyond_polynomials(link: Link, known: Known) -> System:
    """The equation before, where one of the two has a root, a logarithm, an exponent or a sine."""
    equation = known.fact(link)
    previous = known.previous_in_same_unknowns(equation)
    if not previous or not is_said_to_follow(equation) or known.may_be_another_curve(link):
        return ()
    try:
        return () if all(map(known.is_polynomial, (*previous, equation))) else previous
    except UnreadError:
        return ()


def may_mix_units(link: Link, *premises: Link) -> bool:
    """The solver knows only numbers, while one line may be in MeV and the next in GeV, or in degrees."""
    links = (link, *premises)
    units = {read_unit(word) for each in links for word in unit_words(measured(each))} - {None}
    has_angle = any(has_call(each.claim.relation, "arcsin", "arccos", "arctan") for each in premises)
    return has_angle or len(units) > 1 or (bool(units) and len(premises) > 1)


def is_degenerate(premises: System, known: Known) -> bool:
    """Premises that hold only where all their letters are 0 are of different cases, and prove nothing."""
    values = (value for solution in known.solutions(premises) for value in solution.values.values())
    return len(premises) > 1 and all(value == 0 for value in values)


def splits_a_fraction(equation: Fact, premises: System) -> bool:
    """After m/n = 2/5, the letters are taken to be the 2 and the 5."""
    for premise in premises:
        match premise.relation.sides:
            case Call("frac" | "/", (Symbol() as top, Symbol() as bottom)), Call("frac" | "/", (a, b)):
                split = substitute(equation.relation, {top: a, bottom: b})
                return isinstance(split, Relation) and truth(split) is Truth.EXACT
    return False


def is_another_case(link: Link, known: Known) -> bool:
    """It is one of several, or sets the same thing to another number: x + y = 17, and later x + y = 1."""
    if len(unknowns(link.relation)) > 1 and is_an_alternative(link):
        return True
    earlier = (each.link for each in known.stated if each.link.left == link.left)
    return (
        not isinstance(link.left, Symbol)
        and bool(numeral_of(link.right))
        and any(numeral_of(each.right) and each.right != link.right for each in earlier)
    )


def is_one_of_several(equation: Fact, premises: System, known: Known) -> bool:
    """Values are listed where the premises allow only one, so those are of one case: "so F = 0, 1, 2"."""
    is_listed = bool(equation.solved_value) and is_an_alternative(equation.link)
    return is_listed and known.previous_equation != premises and len(known.solutions(premises)) == 1


def _is_asymptotic(link: Link) -> bool:
    return link.sign == "≈" and not any(map(is_closed, link.relation.sides))
