"""Guards for a value that is only meant to be near: an estimate, or what an approximate method gives."""

from atomgraph.checks.links import Link
from atomgraph.checks.rounding import figures_of
from atomgraph.checks.sides import is_within
from atomgraph.language.english import English
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.notation import TRIGONOMETRIC
from atomgraph.maths.tree import Expr, Number, bare, contents, has_call, walk
from atomgraph.parse.document import wording_of

_APPROXIMATED = ("sqrt", "root", "^", "!", "exp", "ln", "log", *TRIGONOMETRIC)
_ROUND_FIGURES, _FARTHEST_ESTIMATE = 2, 0.35


def is_an_estimate(link: Link) -> bool:
    """Round figures stand in for the true ones: 14 × 26 ≈ 10 × 30, and with "=" where that is asked for."""
    if link.sign == "≈":
        numeral = numeral_of(link.right)
        is_round = not numeral or numeral.value % 10 == 0 or English.estimates.search(link.claim.sentence)
        return bool(is_round) and not contents(link.right).has_decimal
    wordings = wording_of(link.reasoning.document.problem), link.claim.sentence
    if link.sign != "=" or not any(map(English.asks_for_estimate.search, wordings)):
        return False
    is_rounder = _most_figures(link.right) <= min(_ROUND_FIGURES, _most_figures(link.left) - 1)
    return is_rounder and is_within(_FARTHEST_ESTIMATE, link.left, link.right)


def _most_figures(side: Expr) -> int:
    return max((figures_of(part) for part in walk(side) if isinstance(part, Number)), default=0)


def applies_an_approximate_method(link: Link) -> bool:
    """The problem asks for an approximation of what it names, and this gives one: ∫x² dx = (0 + 4) × 1."""
    problem, exact = link.reasoning.document.problem, bare(link.left)
    if link.sign not in "=≈" or not English.approximating.search(wording_of(problem)):
        return False
    if has_call(exact, "integral"):
        return not has_call(link.right, "integral", "between")
    is_named = any(exact == bare(passage.expr) for passage in problem.mathematics.passages)
    return is_named and has_call(exact, *_APPROXIMATED) and is_within(_FARTHEST_ESTIMATE, exact, link.right)
