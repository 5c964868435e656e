"""The loop over a pupil's page: each entry goes to the page's rules, up to the first that fails."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from atomgraph.checks.evidence import Evidence, Outcome
from atomgraph.checks.rules.table import PAGE_RULES
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.lawful_answer import law_behind
from atomgraph.checks.school.merging import merged_with
from atomgraph.checks.school.progress import NO_CLAIM, Progress
from atomgraph.checks.school.wholeness import is_proved_whole
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.comparison import Truth
from atomgraph.maths.limits import UnreadError
from atomgraph.parse.document import Document
from atomgraph.parse.school.entries import Entry, entries_of
from atomgraph.parse.school.pupil_page import read_page, retyped_pages
from atomgraph.parse.school.task import Task
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

_LOG = logging.getLogger(__name__)


def with_page_marked(reasoning: Reasoning, evidence: Evidence, guarded: Sequence[Span]) -> Evidence:
    """`evidence` is that of the rules for links. It is unchanged unless the solution is a pupil's page.

    `guarded` are the links that a guard has found may be rightly meant.
    """
    try:
        if not (page := read_page(reasoning.document)):
            return evidence
        progress = _as_meant(Progress(page, entries_of(page)), reasoning.document)
        marks = [*mark(progress)]
        merged = merged_with(evidence, guarded, marks, progress, reasoning.document)
        if merged.proofs or merged.doubts or progress.page is not page:
            return merged
        is_whole = is_proved_whole(marks, progress, reasoning.document)
        return replace(merged, is_whole=is_whole, law=law_behind(marks, progress, reasoning.document))
    except Exception:  # a fault of ours must not end a training run, nor pass for a verdict
        _LOG.debug("Marking failed on %r.", reasoning.document.text, exc_info=True)
        message = "The page was not marked against its task: that failed, which is a fault in AtomGraph."
        return replace(
            evidence, notes=(*evidence.notes, Finding(FindingKind.RULE_FAILED, 0, Span(0, 0), message))
        )


def _as_meant(progress: Progress, document: Document) -> Progress:
    """An answer that is right once it is retyped is not held wrong, though it proves nothing whole."""
    pages = retyped_pages(document) if progress.ending.is_wrong else ()
    others = (Progress(page, entries_of(page)) for page in pages)
    return next((other for other in others if other.ending.truth is Truth.EXACT), progress)


def mark(progress: Progress) -> Iterator[tuple[Entry, Ruling | None]]:
    """Up to the first entry that fails. What follows rests on it, and is left to the rules for links."""
    while progress.ahead:
        entry = progress.ahead[0]
        yield entry, (ruling := next(filter(None, _rulings(entry, progress)), None))
        if ruling and ruling.outcome is Outcome.FAILS:
            return
        progress.note(ruling)


def _rulings(entry: Entry, progress: Progress) -> Iterator[Ruling | None]:
    for rule in PAGE_RULES:
        try:
            ruling = rule.check(entry, progress)
        except UnreadError:
            continue
        if ruling and ruling.outcome is Outcome.FAILS and not _may_stand(ruling, progress.task):
            continue
        if ruling and ruling is not NO_CLAIM:
            ruling = ruling._replace(by=rule.name, is_sure=ruling.is_sure and rule.proves)
        yield ruling


def _may_stand(fault: Ruling, task: Task) -> bool:
    """A word that was not understood may change what is asked, unless a wrong move gives the very line."""
    return (
        task.is_plain
        or not task.subject
        or fault.mistake not in (None, "miscopied", "lost_root", "false_root")
    )
