"""The values of functions that a solution has worked out."""

from atomgraph.checks.links import Link
from atomgraph.linking.roles import Role, starts_afresh
from atomgraph.maths.tree import Applied, Expr, is_closed
from atomgraph.parse.symbols.passages import RELATION

_SUPPOSING = (Role.SUPPOSED, Role.TRIED, Role.WITHDRAWN)


class FoundValues:
    """The results of lines such as f(1, 2) = … = 4. Another case, or another formula, ends them all."""

    def __init__(self) -> None:
        self.results: dict[Expr, set[Expr]] = {}

    def note(self, link: Link) -> None:
        claim, head = link.claim, link.claim.relation.sides[0]
        if not (self.results or isinstance(head, Applied)):
            return
        is_formula = isinstance(head, Applied) and not all(map(is_closed, head.args))
        if is_formula or claim.role in _SUPPOSING or _turns_aside(link):
            self.results.clear()
        elif isinstance(head, Applied) and link.is_last and {*claim.relation.signs} == {"="}:
            self.results.setdefault(head, set()).add(claim.relation.sides[-1])


def _turns_aside(link: Link) -> bool:
    return starts_afresh(link.claim.before.rpartition(RELATION)[2])
