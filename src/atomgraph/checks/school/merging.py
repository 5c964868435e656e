"""What the marks on a pupil's page change in the evidence of the rules for links."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from atomgraph.checks.evidence import Checked, Evidence, Outcome
from atomgraph.checks.rules.table import RULE_NAMED
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.progress import NO_CLAIM, Marks, Progress
from atomgraph.language.school import WorkingWords
from atomgraph.maths.comparison import Truth
from atomgraph.maths.tree import has_call, is_closed
from atomgraph.parse.document import Document
from atomgraph.parse.school.entries import Entry, Says, is_solved
from atomgraph.parse.school.pupil_page import PupilLine
from atomgraph.parse.school.task import is_name
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

_OF_A_CLAIM = (FindingKind.FALSE_EQUATION, FindingKind.FALSE_ALGEBRA)


def merged_with(
    evidence: Evidence, guarded: Sequence[Span], marks: Marks, progress: Progress, document: Document
) -> Evidence:
    """A line that is proved right on the page is not held wrong, and one that fails has a finding."""
    is_right = progress.task.is_plain and progress.ending.truth <= Truth.ROUNDED
    held = dict(_held_lines(marks, progress))
    for line in () if is_right else _wrongly_named(marks, evidence):
        held.pop(line, None)

    def outcome_at(span: Span) -> Outcome | None:
        return next((outcome for line, outcome in held.items() if _is_in(span, line)), None)

    notes = [line for line in progress.page.lines if not line.wording and not line.choice]
    notes += _trials(marks, progress) if is_right else ()
    findings = [
        finding
        for finding in (*evidence.proofs, *evidence.doubts)
        if not (outcome_at(finding.span) and (finding.kind in _OF_A_CLAIM or is_right))
        and not (finding.kind in _OF_A_CLAIM and any(_is_in(finding.span, note) for note in notes))
    ]
    claims = [claim._replace(outcome=outcome_at(claim.span) or claim.outcome) for claim in evidence.claims]
    claims += [
        Checked(line.step, line.span, outcome)
        for line, outcome in held.items()
        if not any(_is_in(claim.span, line) for claim in claims)
    ]
    for entry, ruling in marks[-1:]:
        is_reread = any(c.outcome is Outcome.REREAD and _is_in(c.span, entry.line) for c in evidence.claims)
        is_set = progress.ending.is_wrong and not progress.task.awaits_subject
        is_guarded = any(_is_in(span, entry.line) for span in guarded)
        # Only the task itself can show that such a line is wrong all the same.
        is_excused = (is_guarded or (is_reread and entry.says is Says.EQUALITY)) and not is_set
        if ruling and ruling.outcome is Outcome.FAILS and not is_excused:
            findings = _with_fault(findings, _finding(entry, ruling, document), entry, progress)
    findings.sort(key=lambda finding: finding.span)
    atoms = {claim.atom: outcome_at(claim.span) for claim in claims}
    return replace(
        evidence,
        proofs=tuple(finding for finding in findings if finding.proved),
        doubts=tuple(finding for finding in findings if not finding.proved),
        claims=tuple(sorted(claims, key=lambda claim: claim.span)),
        outcomes={atom: atoms.get(atom) or outcome for atom, outcome in evidence.outcomes.items()},
    )


def _is_in(span: Span, line: PupilLine) -> bool:
    return line.span.start < span.end <= line.span.end


def _held_lines(marks: Marks, progress: Progress) -> Iterator[tuple[PupilLine, Outcome]]:
    """Those that claim something, in formulas alone, and whose entries all hold."""
    task = progress.task
    for line, group in groupby(marks, key=lambda pair: pair[0].line):
        claims = [(entry, ruling) for entry, ruling in group if ruling is not NO_CLAIM]
        words = filter(str.isalpha, line.wording.split())
        if claims and all(word in WorkingWords.leads or word in WorkingWords.offering for word in words):
            outcome = max(ruling.outcome if ruling else Outcome.UNREAD for _, ruling in claims)
            may_round = task.subject or any(_may_be_rounded(entry, progress) for entry, _ in claims)
            if outcome is Outcome.EXACT or (outcome is Outcome.ROUNDED and may_round):
                yield line, outcome


def _wrongly_named(marks: Marks, evidence: Evidence) -> Iterator[PupilLine]:
    """Of y = 9 + 5 = 14 the page proves only the sum. The equations above may show that it is not y."""
    spans = [proof.span for proof in evidence.proofs if proof.kind is FindingKind.FALSE_ALGEBRA]
    for entry, ruling in marks:
        if ruling is NO_CLAIM and entry.gives_a_name and any(_is_in(span, entry.line) for span in spans):
            yield entry.line


def _trials(marks: Marks, progress: Progress) -> Iterator[PupilLine]:
    """Lines with a value for the unknown that the answer replaces, and that no working led to."""
    conditions = (entry for entry, _ in marks if entry.says is Says.CONDITION)
    for entry in takewhile(lambda e: is_solved(e.expr) or e.expr == progress.task.subject, conditions):
        if entry is not progress.ending.answer and is_solved(entry.expr):
            yield entry.line


def _may_be_rounded(entry: Entry, progress: Progress) -> bool:
    """Whether that is announced, or it is a measurement."""
    figures = progress.leeway(entry).figures
    return figures == 1 or bool(figures and (has_call(entry.result, "unit") or is_name(entry.head)))


def _with_fault(findings: list[Finding], fault: Finding, entry: Entry, progress: Progress) -> list[Finding]:
    """A proof that its line has already keeps its name and its place, and gains the page's feedback."""
    same = [finding for finding in findings if _is_in(finding.span, entry.line)]
    if proof := next(
        (each for each in same if each.proved and each.kind is not FindingKind.ANSWER_MISMATCH), None
    ):
        # In solving, the page's message does not give the answer away.
        message = fault.message if progress.task.is_to_solve else proof.message
        advised = fault if fault.correction else proof
        fault = replace(proof, message=message, correction=advised.correction, mistake=advised.mistake)
    elif not fault.proved and any(each.proved for each in same):
        return findings
    carried = (
        f for f in findings if fault.proved and f.span > fault.span and f.kind is FindingKind.ANSWER_MISMATCH
    )
    dropped = {*same, *carried}
    return [fault, *(finding for finding in findings if finding not in dropped)]


def _finding(entry: Entry, ruling: Ruling, document: Document) -> Finding:
    correction, line = ruling.correction, entry.line
    if correction and document.glossed.decimal_comma:
        correction = correction.replace(".", ",")
    kind = RULE_NAMED[ruling.by].kind or FindingKind.FALSE_ALGEBRA
    if kind is FindingKind.FALSE_ALGEBRA and is_closed(entry.expr):
        kind = FindingKind.FALSE_EQUATION
    return Finding(
        kind, line.step, line.span, ruling.message, ruling.is_sure, ruling.by, correction, ruling.mistake
    )
