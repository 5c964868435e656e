"""Polynomial equations that are said to follow from earlier ones."""

from collections.abc import Sequence

from atomgraph.checks.rules.adjustments import is_adjusted
from atomgraph.checks.rules.congruence import may_be_congruent
from atomgraph.checks.rules.guards import ALWAYS, has_vectors, may_be_digits, may_be_modular, names_another
from atomgraph.checks.rules.known import Fact, Known, System
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless, holds
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import Point, show_point
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.readings import readings
from atomgraph.maths.solving import SMALL, Solution
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Call, Either, Number, Relation, Symbol, has_call, has_kind, is_closed, walk
from atomgraph.parse.symbols.passages import RELATION

_MAX_NAME = 6  # a longer one, such as "Total cost", is used loosely
GUARDS = (*ALWAYS, may_be_modular, has_vectors)


def consequence(equation: Fact, known: Known) -> Ruling | None:
    """An equation that the one before it, or all that is known, bears out."""
    for system in (known.previous_equation, known.system_for(equation)):
        if system and (found := known.follows(equation, system)) <= Truth.ROUNDED:
            return holds(found, "consequence")
    return None


def false_derivation(equation: Fact, known: Known, following: Link | None) -> Ruling | None:
    """For an equation that is no consequence. Each rule gives the premises that it fails to follow from."""
    if not is_said_to_follow(equation):
        return None
    try:
        for rule in (clash_with_previous, false_rewrite, clash_with_facts):
            premises = rule(equation, known)
            if not premises or any(restates_a_value(equation, each) for each in premises):
                continue
            if known.follows(equation, premises) is not Truth.FALSE or known.follows_from_elsewhere(equation):
                return None
            if _may_be_meant_otherwise(equation, premises, known, following):
                return None
            is_modular = may_be_congruent(equation.link, [each.link for each in premises])
            guards = GUARDS if is_modular else (*ALWAYS, has_vectors)
            return fails_unless(guards, equation.link, rule.__name__, _explain(equation, premises, known))
    except UnreadError:
        pass
    return None


def _may_be_meant_otherwise(equation: Fact, premises: System, known: Known, following: Link | None) -> bool:
    links = [each.link for each in (equation, *premises)]
    return (
        may_be_digits(*links)
        or any(map(may_be_no_equation, links))
        or lists_the_zeros(*links)
        or has_no_true_solution(premises, known)
        or follows_from_another_reading(equation, premises, known)
        or not known.parts(equation)  # its letters cancel, which shows a contradiction
        or starts_a_new_task(equation, premises, known, following)
        or is_adjusted(equation, premises, known)
    )


def is_said_to_follow(equation: Fact) -> bool:
    claim = equation.link.claim
    return claim.role in SAID_TO_FOLLOW and equation.link.place == 0 and not claim.passage.continues


def clash_with_previous(equation: Fact, known: Known) -> System:
    """No value fits both. Lines with several unknowns and no word between may be a system, or cases."""
    previous = known.previous_in_same_unknowns(equation)
    may_be_a_system = equation.link.claim.role is Role.NEXT_LINE and len(equation.unknowns) > 1
    if not previous or may_be_a_system or names_another(equation.link):
        return ()
    has_same_name = equation.link.left == previous[0].link.left and isinstance(equation.link.left, Symbol)
    if has_same_name and len(equation.unknowns) > 1 and equation.link.claim.role is Role.DERIVED:
        return ()  # "Adding 3 gives y = x² + 3" moves a graph
    return previous if known.clashes(equation, previous) else ()


def false_rewrite(equation: Fact, known: Known) -> System:
    """Said to be the equation before in another form, it has the same unknowns and other solutions."""
    previous, claim = known.previous_equation, equation.link.claim
    is_next_line = claim.role is Role.NEXT_LINE and len(equation.unknowns) == 1
    is_implied = claim.before.endswith(f"{RELATION} ⇒ ")
    if not (claim.role is Role.REWRITTEN or is_next_line or is_implied) or not previous:
        return ()
    if known.parts(equation) != known.parts(previous[0]) or not known.is_polynomial(equation):
        return ()
    return previous if known.follows(equation, known.system_for(equation)) is Truth.FALSE else ()


def clash_with_facts(equation: Fact, known: Known) -> System:
    """No values fit both it and the facts of its own case."""
    role = equation.link.claim.role
    system = known.system_for(equation, [fact for fact in known.facts if not fact.is_shaky])
    is_named_in_words = any(len(spell(unknown)) > _MAX_NAME for unknown in equation.unknowns)
    if role is Role.NEXT_LINE or is_named_in_words or not system or not known.clashes(equation, system):
        return ()
    for fact in system:
        fewer = tuple(other for other in system if other is not fact)
        system = fewer if fewer and known.clashes(equation, fewer) else system
    # Two lines in x and y need not meet, and the modulus of a complex number is no absolute value.
    is_rewritten = role is Role.REWRITTEN and [fact.unknowns for fact in system] == [equation.unknowns]
    fixes_unknowns = not any(solution.is_sample for solution in known.solutions(system))
    has_modulus = any(has_call(fact.relation, "abs") for fact in (*system, equation))
    return system if (is_rewritten or fixes_unknowns) and not has_modulus else ()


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
    """1/2x = 4 may be meant as x/2 = 4."""
    systems = (
        tuple(Fact(each.link, reading) if each is unclear else each for each in premises)
        for unclear in premises
        if has_kind(unclear.relation, Either)
        for reading in readings(unclear.relation)
        if isinstance(reading, Relation)
    )
    return any(known.follows(equation, system) <= Truth.ROUNDED for system in systems)


def starts_a_new_task(equation: Fact, premises: System, known: Known, following: Link | None) -> bool:
    """Once x is found, the letter may serve again: "x = 2. Then 5x = 20, so x = 4"."""
    if len(equation.unknowns) > 1 or equation.solved_value or not all(each.solved_value for each in premises):
        return False
    is_to_solve = sum(part in equation.unknowns for part in walk(equation.relation)) > 1
    return (
        is_to_solve or equation.link.claim.role is Role.NEXT_LINE or known.is_solved_by(equation, following)
    )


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
    if not any(solution.is_sample for solution in solutions):
        values = dict.fromkeys(show_point(_wanted(solution, equation)) for solution in solutions[:4])
        verb = "gives" if len(premises) == 1 else "give"
        return f"{does_not_follow(equation, premises)}, which {verb} {' or '.join(values)}."
    simple = (s for free in (SMALL, SMALL[1:], SMALL[3:]) for s in known.solutions(premises, free))
    witness = next((s for s in simple if truth(equation.relation, s.values) is Truth.FALSE), None)
    return does_not_follow(equation, premises, witness and _wanted(witness, equation)) + "."


def _wanted(solution: Solution, equation: Fact) -> Point:
    return {part: v for part, v in solution.values.items() if part in equation.unknowns} or solution.values
