"""A function's value that was worked out once, and is used later as another."""

from atomgraph.checks.rules.excuses import changes_unit, holds_for_a_modulus
from atomgraph.checks.rules.guards import ALWAYS
from atomgraph.checks.rules.ruling import Link, Ruling, fails_unless
from atomgraph.linking.roles import Role, starts_afresh
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Applied, Expr, Number, contents, is_closed, relation
from atomgraph.parse.symbols.passages import RELATION

_GUARDS = (*ALWAYS, holds_for_a_modulus, changes_unit)
_SUPPOSING = (Role.SUPPOSED, Role.TRIED, Role.WITHDRAWN)


class FoundValues:
    """The results of lines such as f(1, 2) = … = 4. Another case, or another formula, ends them all."""

    def __init__(self) -> None:
        self._results: dict[Expr, set[Expr]] = {}

    def note(self, link: Link) -> None:
        claim = link.claim
        head, *_, result = claim.relation.sides
        is_formula = isinstance(head, Applied) and not all(map(is_closed, head.args))
        if is_formula or claim.role in _SUPPOSING or _turns_aside(link):
            self._results.clear()
        elif isinstance(head, Applied) and link.is_last and {*claim.relation.signs} == {"="}:
            self._results.setdefault(head, set()).add(result)

    def recalled_value(self, link: Link) -> Ruling | None:
        """In f(2, 3) = f(1, 2) = 3, the last link only looks up what was found before."""
        results = self._results.get(link.left, set())
        if not link.place or link.sign != "=" or len(results) != 1 or not isinstance(link.right, Number):
            return None
        (found,) = results
        claimed = relation(found, "=", link.right)
        if not is_closed(found) or contents(claimed).has_decimal or truth(claimed) is not Truth.FALSE:
            return None
        message = f"{spell(link.left)} was found to be {spell(found)}, not {spell(link.right)}."
        return fails_unless(_GUARDS, link._replace(relation=claimed), "recalled value", message)


def _turns_aside(link: Link) -> bool:
    return starts_afresh(link.claim.before.rpartition(RELATION)[2])
