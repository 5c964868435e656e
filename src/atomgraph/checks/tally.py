"""What became of each claim, from the rulings on its links."""

from collections.abc import Sequence
from itertools import groupby

from atomgraph.checks.evidence import Checked, Outcome
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.rulings import Ruling
from atomgraph.linking.roles import Role
from atomgraph.maths.tree import Applied, Symbol, Unread, bare, is_closed

Rulings = Sequence[tuple[Link, Ruling | None]]

_DISOWNED, _GRANTED = (Role.TRIED, Role.WITHDRAWN), (Role.DEFINED, Role.SUPPOSED)


def tally(rulings: Rulings) -> tuple[tuple[Checked, ...], dict[int, Outcome]]:
    """The claims that the solution asserts, and how the arithmetic of each computation in prose came out."""
    claims: list[Checked] = []
    outcomes: dict[int, Outcome] = {}
    working = (pair for pair in rulings if pair[0].shape is not Shape.CONCLUSION)
    for _, group in groupby(working, key=lambda pair: id(pair[0].claim.equation or pair[0].claim)):
        links = [*group]
        first = links[0][0]
        claim, atom, outcome = first.claim, first.reasoning.atom_of(first.claim), _outcome(links)
        if claim.equation and atom is not None:
            outcomes[atom] = _outcome(links, arithmetic_only=True) or Outcome.UNREAD
        is_asserted = claim.role not in (_DISOWNED if is_closed(claim.relation) else _DISOWNED + _GRANTED)
        is_settled = outcome not in (None, Outcome.UNREAD) and not (claim.equation and atom is None)
        if is_settled or (is_asserted and atom is not None):
            span = claim.equation.span if claim.equation else claim.span
            claims.append(Checked(claim.step or 0, span, outcome, atom))
    return tuple(sorted(claims, key=lambda checked: checked.span)), outcomes


def _outcome(links: Rulings, arithmetic_only: bool = False) -> Outcome | None:
    """The worst among them. A name before the working, as in "Area = 3 × 4 = 12", claims nothing."""
    outcomes = [
        None if arithmetic_only and link.shape is not Shape.CLOSED else _of_link(ruling)
        for link, ruling in links
    ]
    if (
        outcomes[1:]
        and outcomes[0] in (None, Outcome.UNREAD)
        and isinstance(bare(links[0][0].left), Symbol | Applied | Unread)
    ):
        del outcomes[0]
    found = [outcome for outcome in outcomes if outcome]
    is_open = len(found) < len(outcomes) and Outcome.FAILS not in found and Outcome.UNREAD not in found
    return None if is_open else max(found)


def _of_link(ruling: Ruling | None) -> Outcome | None:
    """A doubt settles nothing."""
    return ruling and (
        ruling.outcome if ruling.is_sure or ruling.outcome is not Outcome.FAILS else Outcome.UNREAD
    )
