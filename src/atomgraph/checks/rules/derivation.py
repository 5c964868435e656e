"""Equations that are said to follow from earlier ones."""

from atomgraph.checks.rules.guards import ALWAYS, has_vectors, is_in_other_arithmetic
from atomgraph.checks.rules.known import Equation, Known
from atomgraph.checks.rules.ruling import Ruling, fails_unless, holds
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.solving import SMALL, Solution
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Applied, Relation, Symbol, bare, has_call, is_closed, substitute
from atomgraph.maths.values import show

System = tuple[Equation, ...]


def consequence(equation: Equation, known: Known) -> Ruling | None:
    """An equation that the one before it, or all that is known, bears out."""
    for system in (known.previous_equation, known.system_for(equation)):
        if system and (found := known.follows(equation, system)) <= Truth.ROUNDED:
            return holds(found, "consequence")
    return None


def false_derivation(equation: Equation, known: Known) -> Ruling | None:
    """For an equation that is no consequence."""
    link = equation.link
    if link.claim.role not in SAID_TO_FOLLOW or link.place > 0 or link.claim.passage.continues:
        return None
    try:
        for rule in (clash_with_previous, false_rewrite, clash_with_facts):
            if premises := rule(equation, known):
                if known.follows(equation, premises) is not Truth.FALSE or follows_from_elsewhere(
                    equation, known
                ):
                    return None
                if any(restates_a_value(equation, premise) for premise in premises):
                    return None
                return fails_unless(GUARDS, link, rule.__name__, _explain(equation, premises, known))
        return wrong_solution(equation, known)
    except UnreadError:
        return None


def clash_with_previous(equation: Equation, known: Known) -> System:
    """No value fits both. Lines with several unknowns and no word between may be a system, or cases."""
    previous = known.previous_equation
    if not previous or previous[0].unknowns != equation.unknowns:
        return ()
    if equation.link.claim.role is Role.NEXT_LINE and len(equation.unknowns) > 1:
        return ()
    return previous if known.clashes(equation, previous) else ()


def false_rewrite(equation: Equation, known: Known) -> System:
    """Said to be the equation before in another form, it has the same unknowns and other solutions."""
    previous = known.previous_equation
    if equation.link.claim.role is not Role.REWRITTEN or not previous:
        return ()
    parts = known.parts(equation)
    has_same_parts = parts == known.parts(previous[0]) and parts <= equation.unknowns
    return (
        previous
        if has_same_parts and known.follows(equation, known.system_for(equation)) is Truth.FALSE
        else ()
    )


def clash_with_facts(equation: Equation, known: Known) -> System:
    """No values fit both it and the facts of its own case."""
    if equation.link.claim.role is Role.NEXT_LINE:
        return ()
    system = known.system_for(equation, [fact for fact in known.facts if not fact.is_shaky])
    if not system or not known.clashes(equation, system):
        return ()
    for fact in system:
        fewer = tuple(other for other in system if other is not fact)
        system = fewer if fewer and known.clashes(equation, fewer) else system
    fixes_unknowns = not any(solution.is_sample for solution in known.solutions(system))
    return (
        system
        if fixes_unknowns and not any(has_call(fact.relation, "abs") for fact in (*system, equation))
        else ()
    )


def wrong_solution(equation: Equation, known: Known) -> Ruling | None:
    """x = 4 after 2^x = 8. An equation that cannot be solved here can still be tried at the value."""
    previous = known.previous_equation
    if not previous or not _is_solved(equation) or previous[0].unknowns != equation.unknowns:
        return None
    (letter,) = equation.unknowns
    written = next(side for side in equation.relation.sides if is_closed(side))
    if known.parts(previous[0]) <= equation.unknowns or has_call(
        previous[0].relation, "sqrt", "abs", "floor", "ceil"
    ):
        return None
    tried = substitute(previous[0].relation, {letter: written})
    assert isinstance(tried, Relation)
    if (
        truth(tried) is not Truth.FALSE
        or equation.link.sign != "="
        or follows_from_elsewhere(equation, known)
    ):
        return None
    message = f"{spell(equation.relation)} does not fit {spell(previous[0].link.relation)}."
    return fails_unless(GUARDS, equation.link, "wrong solution", message)


def follows_from_elsewhere(equation: Equation, known: Known) -> bool:
    """The writer may have gone back to any earlier equation, or to an earlier case."""
    previous = known.previous_equation
    systems = [*((earlier,) for earlier in known.stated), *known.past_systems]
    systems += [
        (earlier, *previous)
        for earlier in known.stated[-8:-1]
        if earlier.unknowns != equation.unknowns or len(earlier.unknowns) > 1
    ]
    return any(known.follows(equation, system) <= Truth.ROUNDED for system in systems)


def restates_a_value(equation: Equation, premise: Equation) -> bool:
    """x = 2 after x = 3 is another root, another unit or a rounding."""
    return _is_solved(equation) and _is_solved(premise) and premise.unknowns == equation.unknowns


GUARDS = (*ALWAYS, is_in_other_arithmetic, has_vectors)


def _is_solved(equation: Equation) -> bool:
    left, right = map(bare, equation.relation.sides)
    return any(isinstance(a, Symbol | Applied) and is_closed(b) for a, b in ((left, right), (right, left)))


def _explain(equation: Equation, premises: System, known: Known) -> str:
    opening = f"{spell(equation.link.relation)} does not follow from {' and '.join(spell(p.link.relation) for p in premises)}"
    solutions = known.solutions(premises)
    if not any(solution.is_sample for solution in solutions):
        values = dict.fromkeys(_shown(solution, equation) for solution in solutions[:4])
        return f"{opening}, which give{'s' * (len(premises) == 1)} {' or '.join(values)}."
    for free in (SMALL, SMALL[1:], SMALL[3:]):
        for solution in known.solutions(premises, free):
            if truth(equation.relation, solution.values) is Truth.FALSE:
                return f"{opening}: at {_shown(solution, equation)} that holds and this does not."
    return f"{opening}."


def _shown(solution: Solution, equation: Equation) -> str:
    wanted = {part: value for part, value in solution.values.items() if part in equation.unknowns}
    return ", ".join(
        f"{spell(part)} = {show(value)}".replace("= about", "≈")
        for part, value in (wanted or solution.values).items()
    )


# ruff: noqa: E501
