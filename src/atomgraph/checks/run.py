"""The one loop: a link goes to the rules, one that fails goes to the guards, and what stands is a finding."""

import logging
from collections.abc import Iterable, Iterator
from itertools import groupby

from atomgraph.checks.evidence import Evidence, Outcome, Sign
from atomgraph.checks.feedback.of_links import advised
from atomgraph.checks.guards.table import DOUBTING, GUARDS, REREADINGS, guard_of
from atomgraph.checks.links import Link, Shape, conclusion_link, links_of
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import LinkRule
from atomgraph.checks.rules.table import LINK_RULES, RULE_NAMED
from atomgraph.checks.rulings import UNREAD, Ruling
from atomgraph.checks.school.marking import with_page_marked
from atomgraph.checks.signs import find_signs
from atomgraph.checks.tally import Rulings, tally
from atomgraph.linking.claims import given_claims
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.limits import MAX_COSTLY, MAX_FAULTS, UnreadError
from atomgraph.maths.tree import has_call, is_closed
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

_LOG = logging.getLogger(__name__)
_RULES_FOR = {shape: [rule for rule in LINK_RULES if shape & rule.shapes] for shape in Shape}
_GUARD_NAMES = {guard.__name__ for guard in GUARDS}
_BROKEN, _TOO_MANY = UNREAD._replace(by="fault"), UNREAD._replace(by="limit")


def check(reasoning: Reasoning) -> Evidence:
    rulings = [(link, ruling) for link, ruling in rule_on(reasoning) if link.claim.step is not None]
    findings = _first_of_each_claim(rulings, Outcome.FAILS)
    claims, outcomes = tally(rulings)
    evidence = Evidence(
        proofs=tuple(finding for _, finding in findings if finding.proved),
        doubts=tuple(finding for _, finding in findings if not finding.proved),
        signs=(*find_signs(reasoning), *_allowances(rulings)),
        outcomes={atom: Outcome.UNREAD for atom, node in enumerate(reasoning.nodes) if node.equation}
        | outcomes,
        over_limit=next(filter(None, (_over_limit(*pair) for pair in rulings)), ""),
        claims=claims,
        notes=tuple(_unchecked(link) for link, ruling in rulings if ruling is _BROKEN),
    )
    guarded = [link.span for link, ruling in rulings if ruling and ruling.by in _GUARD_NAMES]
    return with_page_marked(reasoning, evidence, guarded)


def rule_on(reasoning: Reasoning) -> Iterator[tuple[Link, Ruling | None]]:
    """In reading order, and afresh after skipped text. A link that only states something has no ruling."""
    document = reasoning.document
    stretches = groupby(reasoning.claims, key=lambda claim: document.stretch_at(claim.span.start))
    for claims in [[*claims] for _, claims in stretches] or [[]]:
        known = Known(document.problem)
        givens = () if all(claim.is_prose for claim in claims) else given_claims(document.problem)
        for link in links_of((*givens, *claims), reasoning):
            yield link, _ruling(link, _RULES_FOR[link.shape], known)
    conclusion = conclusion_link(reasoning)
    for rule in _RULES_FOR[Shape.CONCLUSION]:  # each looks at another part of the whole
        yield conclusion, _ruling(conclusion, [rule], known)


def _ruling(link: Link, rules: Iterable[LinkRule], known: Known) -> Ruling | None:
    try:
        try:
            ruling = _first_ruling(link, rules, known)
        except UnreadError:
            ruling = UNREAD
        known.note(link, ruling)
    except Exception:  # a fault of ours must not end a training run, nor pass for a verdict
        _LOG.debug("A rule failed on %r.", link.claim.written, exc_info=True)
        return _BROKEN
    return ruling


def _first_ruling(link: Link, rules: Iterable[LinkRule], known: Known) -> Ruling | None:
    has_sum = has_call(link.relation, "sum", "product")
    known.costly += has_sum
    if known.costly > MAX_COSTLY and (has_sum or link.shape not in Shape.CLOSED | Shape.CONCLUSION):
        return UNREAD
    for rule in rules:
        ruling = rule.check(link, known)
        if ruling and ruling.outcome is Outcome.FAILS and link.claim.step is not None:
            known.faults += 1
            if known.faults > MAX_FAULTS:
                return _TOO_MANY
        if ruling and (ruling := _guarded(link, rule, ruling)):
            is_first = ruling.outcome is Outcome.FAILS and link.claim.step is not None and not known.has_proof
            return advised(link, ruling, known) if is_first else ruling
    return UNREAD if link.shape is Shape.UNREAD else None


def _guarded(link: Link, rule: LinkRule, ruling: Ruling) -> Ruling | None:
    topic, ruling = ruling.topic or rule.topic, ruling._replace(by=ruling.by or rule.name, topic=rule.topic)
    if ruling.outcome is not Outcome.FAILS:
        return ruling
    guard = guard_of(ruling.implied or link, topic)
    if not guard or guard in DOUBTING:
        is_sure = ruling.is_sure and rule.proves and not guard and _is_surely_meant(link)
        return ruling._replace(reason=ruling.message, is_sure=is_sure)
    outcome = Outcome.REREAD if guard in REREADINGS else Outcome.UNREAD
    # Where only something that it implies is excused, the link itself is still open.
    return None if ruling.implied else ruling._replace(outcome=outcome, by=guard.__name__)


def _is_surely_meant(link: Link) -> bool:
    """In a language whose roles cannot be read, only a calculation that the answer rests on is."""
    reasoning = link.reasoning
    if reasoning.document.glossed.language.reads_roles or link.shape is Shape.CONCLUSION:
        return True
    return link.shape is Shape.CLOSED and reasoning.atom_of(link.claim) in reasoning.live


def _first_of_each_claim(rulings: Rulings, outcome: Outcome) -> list[tuple[Link, Finding]]:
    """In reading order. A proof goes before a doubt."""
    first: dict[Span, tuple[Link, Finding]] = {}
    for link, ruling in rulings:
        if ruling and ruling.outcome is outcome:
            place = ruling.span or link.claim.span
            if place not in first or (outcome is Outcome.FAILS and ruling.is_sure > first[place][1].proved):
                first[place] = link, _finding(link, ruling)
    return sorted(first.values(), key=lambda pair: pair[1].span)


def _finding(link: Link, ruling: Ruling) -> Finding:
    span = ruling.span or link.span
    step = link.reasoning.document.step_at(span.end - 1) if ruling.span else link.claim.step
    if ruling.outcome is Outcome.ROUNDED:
        return Finding(
            FindingKind.ROUNDED,
            step,
            span,
            f"{link.said(link.relation)} is not exact. It was allowed as rounding.",
        )
    kind = RULE_NAMED[ruling.by].kind or FindingKind.FALSE_ALGEBRA
    if kind is FindingKind.FALSE_ALGEBRA and link.shape is Shape.CLOSED:
        kind = FindingKind.FALSE_EQUATION
    return Finding(
        kind, step, span, ruling.message, ruling.is_sure, ruling.by, ruling.correction, ruling.mistake
    )


def _allowances(rulings: Rulings) -> Iterator[Sign]:
    unannounced = [pair for pair in rulings if pair[0].sign == "=" or pair[0].claim.is_prose]
    for link, finding in _first_of_each_claim(unannounced, Outcome.ROUNDED):
        if (atom := link.reasoning.atom_of(link.claim)) is not None:
            yield atom, finding


def _over_limit(link: Link, ruling: Ruling | None) -> str:
    """Nothing is gained by hiding arithmetic in a huge power, or behind a heap of false lines."""
    if ruling is _TOO_MANY:
        return f"More than {MAX_FAULTS} claims are false as written, so the rest were not looked into."
    is_hidden = (
        link.claim.is_prose and ruling and ruling.outcome is Outcome.UNREAD and has_call(link.relation, "^")
    )
    return (
        "A power has more than 300,000 digits."
        if is_hidden and is_closed(link.relation) and truth(link.relation) is Truth.UNKNOWN
        else ""
    )


def _unchecked(link: Link) -> Finding:
    message = "This was not checked: a rule failed on it, which is a fault in AtomGraph."
    return Finding(FindingKind.RULE_FAILED, link.claim.step, link.span, message)
