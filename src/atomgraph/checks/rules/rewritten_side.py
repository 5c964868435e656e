"""An equation written again, with one side kept and the other worked on."""

from atomgraph.checks.algebra.derivation import consequence
from atomgraph.checks.algebra.identities import is_false_identity
from atomgraph.checks.algebra.probing import explain_identity, truth_everywhere
from atomgraph.checks.evidence import Outcome
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.facts import Fact
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.arithmetic import arithmetic
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, holds
from atomgraph.checks.sides import is_an_alternative, takes_first_terms
from atomgraph.language.english import English
from atomgraph.linking.claims import Claim
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.comparison import Truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import (
    Expr,
    Relation,
    Unread,
    bare,
    children,
    contents,
    has_call,
    is_closed,
    is_read,
    relation,
    unknowns,
)
from atomgraph.maths.values import size
from atomgraph.parse.symbols.passages import RELATION

_MAX_LEAD = 16  # words and marks


@rule(
    "rewritten-side",
    Shape.EQUATION | Shape.UNREAD,
    Topic.STEP,
    Example("Find $S$.", r"\[ S = 3 \cdot 4 + 1 \] \[ S = «15|13» \]"),
)
def rewritten_side(link: Link, known: Known) -> Ruling | None:
    """An equation that keeps one side of the last and works on the other, which must keep its value."""
    above, is_whole = known.above, link.shape is Shape.EQUATION
    if not above or link.place or link.relation.modulus or (is_whole and known.may_be_another_curve(link)):
        return None
    change = _change(link, above)
    if not change or unknowns(change.sides[0]) != unknowns(change.sides[1]):
        return None
    if (found := truth_everywhere(change)) <= Truth.ROUNDED:
        return holds(found)
    if link.claim.role not in SAID_TO_FOLLOW or is_an_alternative(link) or not _is_worked_on(change, link):
        return None
    if is_whole and known.follows_from_elsewhere(Fact(link, link.relation)):
        return None
    implied = Link(link.claim, 1, change, link.reasoning)
    if is_closed(change):
        ruling = None if _may_be_rounded(change) else arithmetic.check(implied, known)
        is_false = ruling and ruling.outcome is Outcome.FAILS
        return ruling._replace(implied=implied, topic=Topic.NUMBERS) if ruling and is_false else None
    equation = Fact(implied, change)
    if consequence(equation, known) <= Truth.ROUNDED or not is_false_identity(equation, known):
        return None
    return Ruling(Outcome.FAILS, lambda: explain_identity(implied, change), implied, Topic.IDENTITY)


def _change(link: Link, above: Claim) -> Relation | None:
    """The old side and the new, as an equation."""
    first, last = above.relation.sides[0], above.relation.sides[-1]
    if (
        not {link.sign, *above.relation.signs} <= {"=", "≈"}
        or above.relation.modulus
        or above.passage.in_words
    ):
        return None
    sign = (
        "≈"
        if "≈" in (link.sign, above.relation.signs[-1])
        or English.approximates.search(link.claim.before.rpartition(RELATION)[2])
        else "="
    )
    if not is_closed(link.left) and _is_same(first, above, link.left, link.claim):
        return relation(last, sign, link.right)
    is_kept = (
        is_read(last)
        and bare(last) == bare(link.right)
        and value_of(last) != 0
        and len(above.relation.sides) == 2
    )
    return relation(first, sign, link.left) if is_kept and link.claim.role is Role.REWRITTEN else None


def _is_same(old: Expr, old_claim: Claim, new: Expr, new_claim: Claim) -> bool:
    """A name that was not read, such as "Area of △ABC", is the same if it is written the same."""
    if not isinstance(old, Unread):
        return is_read(old) and bare(old) == bare(new)
    written = [
        claim.written[: side.span.end - claim.span.start]
        for side, claim in ((old, old_claim), (new, new_claim))
    ]
    return (
        old.span.end > old_claim.span.start
        and new.span.end > new_claim.span.start
        and written[0] == written[1]
    )


def _is_worked_on(change: Relation, link: Link) -> bool:
    """With no word to say so, only a side that grows simpler. Else it may be another root or another line."""
    old, new = change.sides
    if numeral_of(old) or not is_read(change) or takes_first_terms(old, new):
        return False
    if link.claim.role is Role.DERIVED and len(link.claim.before.rpartition(RELATION)[2].split()) > _MAX_LEAD:
        return False  # reasoning in between may have found the side anew
    return link.claim.role is Role.REWRITTEN or contents(new).size < contents(old).size


def _may_be_rounded(change: Relation) -> bool:
    """Whether the new side is the old one made whole, as in "n = 100/7, so n = 15", or only its top."""
    if has_call(change.sides[0], "frac", "/") and change.sides[1] in children(change.sides[0])[:1]:
        return True  # m = 2/5, so m = 2 and n = 5
    old, new = map(value_of, change.sides)
    written = numeral_of(change.sides[1])
    if old is None or new is None or not written:
        return False
    return not written.places and bool(size(old - new) < 1)
