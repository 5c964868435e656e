"""What a rule is given, and what it says."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from atomgraph.checks.evidence import Outcome
from atomgraph.linking.claims import Claim
from atomgraph.maths.comparison import Truth
from atomgraph.maths.tree import Expr, Relation


class Link(NamedTuple):
    """Two neighbouring sides of a claim. `place` is 0 for the first two."""

    claim: Claim
    place: int
    relation: Relation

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


class Ruling(NamedTuple):
    """`by` names the rule that found it, or the guard that kept it from failing."""

    outcome: Outcome
    by: str
    message: str = ""


Guard = Callable[[Link], bool]


def links_of(claims: Iterable[Claim]) -> list[Link]:
    return [Link(claim, place, part) for claim in claims for place, part in enumerate(claim.links)]


def holds(truth: Truth, rule: str) -> Ruling:
    return Ruling(
        {Truth.EXACT: Outcome.EXACT, Truth.ROUNDED: Outcome.ROUNDED}.get(truth, Outcome.UNREAD), rule
    )


def fails_unless(guards: tuple[Guard, ...], link: Link, rule: str, message: str) -> Ruling:
    """A guard is a reason why a link that is false as written may be no error."""
    for guard in guards:
        if guard(link):
            return Ruling(Outcome.UNREAD, guard.__name__)
    return Ruling(Outcome.FAILS, rule, message.replace("the ", "The ", message.startswith("the ")))
