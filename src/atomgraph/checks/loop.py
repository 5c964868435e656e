"""The one loop: each link goes to the rules, and one that fails goes to the guards."""

from collections.abc import Iterator
from contextlib import suppress

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.guards.table import guard_of
from atomgraph.checks.links import Link, Shape, links_of
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Rule
from atomgraph.checks.rules.table import RULES
from atomgraph.checks.rulings import UNREAD, Ruling
from atomgraph.linking.claims import given_claims
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import MAX_COSTLY, UnreadError
from atomgraph.maths.tree import has_call

_RULES_FOR = {shape: [rule for rule in RULES if shape & rule.shapes] for shape in Shape}


def rule_on(reasoning: Reasoning) -> Iterator[tuple[Link, Ruling | None]]:
    """In reading order. A link has no ruling if it only states something new."""
    problem = reasoning.document.problem
    known = Known(problem)
    for link in links_of((*given_claims(problem), *reasoning.claims), reasoning):
        ruling = _ruling(link, known)
        with suppress(UnreadError):
            known.note(link, ruling)
        yield link, ruling


def _ruling(link: Link, known: Known) -> Ruling | None:
    has_sum = has_call(link.relation, "sum", "product")
    known.costly += has_sum
    if known.costly > MAX_COSTLY and (has_sum or link.shape is not Shape.CLOSED):
        return UNREAD
    try:
        for rule in _RULES_FOR[link.shape]:
            ruling = rule.check(link, known)
            if ruling and (ruling := _guarded(link, rule, ruling)):
                return ruling
    except UnreadError:
        return UNREAD
    return UNREAD if link.shape is Shape.UNREAD else None


def _guarded(link: Link, rule: Rule, ruling: Ruling) -> Ruling | None:
    guard = ruling.outcome is Outcome.FAILS and guard_of(ruling.implied or link, ruling.topic or rule.topic)
    if not guard:
        return ruling._replace(by=ruling.by or rule.name, topic=rule.topic)
    # Where only something that it implies is excused, the link itself is still open.
    return (
        None
        if ruling.implied
        else ruling._replace(outcome=Outcome.UNREAD, by=guard.__name__, topic=rule.topic)
    )
