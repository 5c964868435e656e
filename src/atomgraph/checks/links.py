"""What rules and guards are given: two neighbouring sides of a claim."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Flag, auto

from atomgraph.linking.claims import Claim
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.comparison import ORDERS
from atomgraph.maths.tree import Expr, Relation, is_closed, is_read

_LOOK_AHEAD = 8  # links


class Shape(Flag):
    """The kinds of link. Each rule is offered only those that it can rule on."""

    UNREAD = auto()  # a side was not read whole
    CLOSED = auto()  # it has no unknown
    EQUATION = auto()
    INEQUALITY = auto()
    CONGRUENCE = auto()
    OTHER = auto()
    READ = CLOSED | EQUATION | INEQUALITY | CONGRUENCE | OTHER


@dataclass(eq=False, slots=True)
class Link:
    """`place` is 0 for a claim's first two sides. `later` are the next few links of the solution."""

    claim: Claim
    place: int
    relation: Relation
    reasoning: Reasoning
    later: Sequence[Link] = ()

    @property
    def left(self) -> Expr:
        return self.relation.sides[0]

    @property
    def right(self) -> Expr:
        return self.relation.sides[1]

    @property
    def sign(self) -> str:
        return self.relation.signs[0]

    @property
    def is_last(self) -> bool:
        return self.place == len(self.claim.relation.signs) - 1

    @property
    def following(self) -> Link | None:
        return self.later[0] if self.later else None

    @property
    def shape(self) -> Shape:
        if not is_read(self.relation):
            return Shape.UNREAD
        if is_closed(self.relation):
            return Shape.CLOSED
        if self.relation.modulus:
            return Shape.CONGRUENCE
        return (
            Shape.INEQUALITY if self.sign in ORDERS else Shape.EQUATION if self.sign in "=≈" else Shape.OTHER
        )


def links_of(claims: Iterable[Claim], reasoning: Reasoning) -> list[Link]:
    links = [
        Link(claim, place, part, reasoning) for claim in claims for place, part in enumerate(claim.links)
    ]
    for index, link in enumerate(links, start=1):
        link.later = links[index : index + _LOOK_AHEAD]
    return links
