"""Guards for an identity that may hold under conditions which the rules do not see."""

import re
from itertools import permutations

from flint import fmpq

from atomgraph.checks.algebra.likeness import is_sum_formula
from atomgraph.checks.links import Link
from atomgraph.language.english import English
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.solving import ARBITRARY
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Either,
    Expr,
    Symbol,
    bare,
    children,
    has_call,
    is_closed,
    unknowns,
    walk,
)

_MUCH_LESS = re.compile(r"\\(?:ll|gg)\b|[≪≫]| << | >> ")
_NEARBY = 200  # characters
_A, _B, _C = ARBITRARY[:3]
# For each number of letters, two points at which each condition holds.
_USUAL_CONDITIONS: dict[int, list[list[tuple[fmpq, ...]]]] = {
    2: [[(a, 1 - a) for a in (_A, _B)]],
    3: [
        [(a * a - b * b, 2 * a * b, a * a + b * b) for a, b in ((_B, _A), (_A, _C))],
        [(a, b, -a - b) for a, b in ((_A, _B), (_B, _C))],
        [(a, b, 1 - a - b) for a, b in ((_A, _B), (_B, _C))],
        [(a, b, 1 / (a * b)) for a, b in ((_A, _B), (_B, _C))],
    ],
}


def is_piecewise(link: Link) -> bool:
    """|x - 3| = 3 - x is true on a range, which the words may have set."""
    return has_call(link.relation, "abs", "floor", "ceil", "min", "max", "mod", "conjugate", "gcd", "lcm")


def has_loose_parts(link: Link) -> bool:
    """A ± may be one sign in the writer's mind, and a sum may reach further than its brackets say."""
    return has_call(link.relation, "±", "∓", "sum", "product") and not is_sum_formula(*link.relation.sides)


def has_own_function(link: Link) -> bool:
    """Its values at two places are tied by a rule that the probes do not know."""
    applied = [part for part in walk(link.relation) if isinstance(part, Applied)]
    return any(not part.name.endswith("_") or not all(map(is_closed, part.args)) for part in applied)


def has_angles_of_a_figure(link: Link) -> bool:
    """Three angles are most often a triangle's, and then add up to 180°."""
    return has_call(link.relation, *TRIGONOMETRIC) and len(unknowns(link.relation)) >= 3


def has_root_of_unity(link: Link) -> bool:
    """A letter may be a root of unity, whose powers repeat."""
    return not unknowns(link.relation).isdisjoint({Symbol("ω"), Symbol("ζ")}) or bool(
        English.roots_of_unity.search(link.claim.before)
    )


def takes_a_limit(link: Link) -> bool:
    """The words or signs nearby drop what is small, so the sides need only be close."""
    claim, (start, end) = link.claim, link.span
    words = claim.before + claim.after.partition(".")[0]
    is_signed = _MUCH_LESS.search(link.reasoning.document.text, max(0, start - _NEARBY), end + _NEARBY)
    return bool(is_signed or English.limit.search(words) or English.said_roughly.match(claim.after))


def holds_on_a_usual_condition(link: Link) -> bool:
    """It is true of a right triangle's sides, or of letters whose sum is 0 or 1, or whose product is 1."""
    letters = sorted(unknowns(link.relation), key=spell)
    problem = link.reasoning.document.problem
    named = {letter for passage in problem.mathematics.passages for letter in unknowns(passage.expr)}
    if not {*letters} <= named or not English.ties_its_letters.search(problem.mathematics.wording):
        return False
    return any(
        all(truth(link.relation, dict(zip(order, values, strict=True))) is Truth.EXACT for values in family)
        for family in _USUAL_CONDITIONS.get(len(letters), ())
        for order in permutations(letters)
    )


def gives_its_own_reason(link: Link) -> bool:
    """An inequality that is followed by its reason need not come from the one before."""
    return English.gives_a_reason.match(link.claim.after) is not None


def names_the_answers_parts(link: Link) -> bool:
    """The problem wants m + n for an answer m/n, and those letters start afresh: m + n = 4 + 9."""
    problem, letters = link.reasoning.document.problem, unknowns(link.left)
    wanted = next((each.expr for each in reversed(problem.mathematics.passages)), None)
    is_term_by_term = is_closed(link.right) and len(children(link.right)) == len(children(link.left))
    return (
        wanted is not None
        and has_call(wanted, "+")
        and letters <= unknowns(wanted)
        and is_term_by_term
        and English.names_the_answers_parts.search(problem.mathematics.wording) is not None
    )


def has_free_constant(link: Link) -> bool:
    """A constant of integration absorbs any number."""
    return Symbol("C") in unknowns(link.left) & unknowns(link.right)


def has_nothing_to_work_out(link: Link) -> bool:
    """Each side is as simple as it can be, so neither is the other rewritten: 25 sin θ = 50 cos θ."""
    return not any(map(_may_be_worked_on, link.relation.sides))


def _may_be_worked_on(side: Expr) -> bool:
    terms = side.args if isinstance(side, Call) and side.name == "+" else (side,)
    kinds = [frozenset(_factors_with_letters(term)) for term in terms]
    return len({*kinds}) < len(kinds) or any(_is_compound(term) for term in terms)


def _factors_with_letters(term: Expr) -> list[Expr]:
    match term:
        case Call("-" | "*" | "implicit", factors):
            return [part for factor in factors for part in _factors_with_letters(factor)]
        case Either(usual):
            return _factors_with_letters(usual)
    return [term] if unknowns(term) else []


def _is_compound(term: Expr) -> bool:
    """Whether it has a sum inside it, a letter twice, or an operation on more than a lone letter."""
    factors = _factors_with_letters(term)
    operands = (children(factor) for factor in factors if isinstance(factor, Call))
    letters = [letter for factor in factors for letter in unknowns(factor)]
    return len({*letters}) < len(letters) or any(
        unknowns(each) and not isinstance(bare(each), Symbol) for args in operands for each in args
    )
