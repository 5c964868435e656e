"""What rules and guards are given: two neighbouring sides of a claim."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import reduce

from atomgraph.linking.claims import Claim, scope_of
from atomgraph.linking.reasoning import Reasoning
from atomgraph.linking.roles import Role
from atomgraph.linking.scopes import joined
from atomgraph.maths.comparison import ORDERS
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, Symbol, Unread, is_closed, is_read
from atomgraph.parse.symbols.passages import Passage
from atomgraph.span import Span

_LOOK_AHEAD = 8  # links


class Shape(Flag):
    """The kinds of link. Each rule is offered only those that it can rule on."""

    UNREAD = auto()  # a side was not read whole
    CLOSED = auto()  # it has no unknown
    EQUATION = auto()
    INEQUALITY = auto()
    CONGRUENCE = auto()
    OTHER = auto()
    CONCLUSION = auto()  # it follows the last link, and stands for the solution as a whole
    READ = CLOSED | EQUATION | INEQUALITY | CONGRUENCE | OTHER


@dataclass(eq=False, slots=True)
class Link:
    """`place` is 0 for a claim's first two sides. `later` are the next few links of the solution."""

    claim: Claim
    place: int
    relation: Relation
    reasoning: Reasoning
    later: Sequence[Link] = ()
    shape: Shape = field(init=False)

    def __post_init__(self) -> None:
        self.shape = Shape.CONCLUSION if self.claim.role is Role.CONCLUSION else _shape_of(self.relation)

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
    def span(self) -> Span:
        """What a finding about it points at."""
        claim = self.claim
        if claim.passage.in_words or len(claim.relation.signs) == 1:
            return claim.span
        return Span(max(self.relation.span.start, claim.span.start), self.relation.span.end)

    def said(self, side: Expr) -> str:
        """For a message. Prose is quoted, which keeps the writer's own commas and currency signs."""
        return self.reasoning.quote(side.span) if self.claim.is_prose else spell(side)


def _shape_of(link: Relation) -> Shape:
    if not is_read(link):
        return Shape.UNREAD
    if is_closed(link):
        return Shape.CLOSED
    if link.modulus:
        return Shape.CONGRUENCE
    sign = link.signs[0]
    return Shape.INEQUALITY if sign in ORDERS else Shape.EQUATION if sign in "=≈" else Shape.OTHER


def conclusion_link(reasoning: Reasoning) -> Link:
    """It says "answer = ...", and has the scope in which the working ends."""
    document, answer = reasoning.document, reasoning.document.answer
    span = answer.span if answer else Span(len(document.text), len(document.text))
    stated = Relation((Symbol("answer"), answer.tree if answer else Unread()), ("=",), span=span)
    scope = reduce(joined, (claim.scope for claim in reasoning.claims[-1:]), scope_of(document.problem))
    claim = Claim(
        stated, Passage(stated, span, False, 0), document.step_at(span.start), Role.CONCLUSION, scope
    )
    return Link(claim, 0, stated, reasoning)


def links_of(claims: Iterable[Claim], reasoning: Reasoning) -> list[Link]:
    links = [
        Link(claim, place, part, reasoning) for claim in claims for place, part in enumerate(claim.links)
    ]
    for index, link in enumerate(links, start=1):
        link.later = links[index : index + _LOOK_AHEAD]
    return links
