"""A report regrouped by step and typeset, for the terminal and the page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind
from atomgraph.render.typeset import (
    DRAWING,
    Fragment,
    overlapping,
    plain,
    starting_in,
    typeset,
    typeset_message,
)
from atomgraph.render.wording import is_claim, listed, place, stated_answer, value_text
from atomgraph.report import Finding, FindingKind, Report, StepStatus
from atomgraph.span import Span


@dataclass(frozen=True, slots=True)
class Row:
    """The problem (number 0, with no status) or one step."""

    number: int
    text: Sequence[Fragment]
    atoms: list[Atom]
    uses: list[Edge]
    findings: list[Finding]
    status: StepStatus | None = None
    is_first_error: bool = False
    is_thinking: bool = False

    @property
    def is_blamed(self) -> bool:
        return self.is_first_error or self.status in (StepStatus.REFUTED, StepStatus.SUSPECT)

    @property
    def has_slip(self) -> bool:
        """Whether a check failed here, even if the slip is mended later."""
        return self.is_blamed or any(f.proved or f.kind is FindingKind.MENDED_SLIP for f in self.findings)


class Outline:
    """`rows` holds the problem, then each step. Text between two steps goes with the later one."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.problem = typeset(report.problem)
        self.solution = typeset(report.solution, (step.span.end for step in report.steps))
        self.has_formulas = any(fragment.maths for fragment in (*self.problem, *self.solution))
        self.rows = [*self._rows()]

    def message(self, text: str) -> list[Fragment]:
        """A reason or a label. Its sums are set as formulas only beside text that has formulas."""
        return typeset_message(text, is_spelled=self.has_formulas)

    def answer(self) -> list[Fragment]:
        return self.message(stated_answer(self.report))

    def formula(self, atom: Atom) -> list[Fragment]:
        """An equation as the text sets it. It is empty if no part of it is a formula."""
        if not is_claim(atom):
            return []
        parts = overlapping(self.problem if atom.step is None else self.solution, atom.span)
        if not any(part.maths for part in parts):
            return []
        return [part if part.maths else _clipped(part, atom.span) for part in parts]

    def name(self, atom: Atom) -> str:
        """What a sentence calls an atom: its value, or else its claim."""
        if atom.value is not None and atom.value_span:
            return value_text(atom)
        written = self.answer() if atom.kind is AtomKind.ANSWER else self.formula(atom)
        return plain(written) or value_text(atom)

    def origins(self, uses: Iterable[Edge]) -> str:
        """As in "84 from step 1; 19 hens and 8 geese from the problem"."""
        names: dict[str, list[str]] = defaultdict(list)
        for edge in uses:
            source = self.report.graph.atoms[edge.source]
            names[place(source)].append(self._equation_used(edge, source) or self.name(source))
        return "; ".join(f"{listed(texts)} from {where}" for where, texts in names.items())

    def _equation_used(self, edge: Edge, source: Atom) -> str:
        """A letter rests on all of `2x - 10 = 4`, and not on the number that it ends on."""
        used = edge.span.of(self.report.solution) if edge.span else ""
        if not is_claim(source) or len(used) != 1 or not used.isalpha():
            return ""
        return plain(self.formula(source) or typeset_message(source.label, is_spelled=False))

    def _rows(self) -> Iterator[Row]:
        report = self.report
        atoms: dict[int | None, list[Atom]] = defaultdict(list)
        uses: dict[int | None, list[Edge]] = defaultdict(list)
        findings: dict[int | None, dict[str, Finding]] = defaultdict(dict)
        for atom in report.graph.atoms:
            atoms[atom.step].append(atom)
        for edge in report.graph.edges:
            if edge.kind is not EdgeKind.SEQUENTIAL:
                uses[report.graph.atoms[edge.target].step].append(edge)
        for finding in sorted(report.findings, key=lambda finding: not finding.proved):
            findings[finding.step].setdefault(finding.message, finding)

        # The coordinates in a drawing's code are not shown, so those that nothing uses are left out.
        drawings = [range(*fragment.span) for fragment in self.problem if fragment.style == DRAWING]
        used = {edge.source for edges in uses.values() for edge in edges}

        def is_shown(span: Span) -> bool:
            return not any(span.start in drawing for drawing in drawings)

        givens = [atom for atom in atoms[None] if atom.id in used or is_shown(atom.span)]
        notes = [note for note in findings[None].values() if is_shown(note.span) or not note.span.end]
        yield Row(0, self.problem, givens, [], notes)
        start = 0
        for index, step in enumerate(report.steps):
            end = len(report.solution) if index == len(report.steps) - 1 else max(start, step.span.end)
            yield Row(
                number=index + 1,
                text=starting_in(self.solution, Span(start, end)),
                atoms=atoms[index],
                uses=uses[index],
                findings=[*findings[index].values()],
                status=step.status,
                is_first_error=index == report.first_error,
                is_thinking=any(start <= step.span.start < end for start, end in report.thinking),
            )
            start = end


def _clipped(prose: Fragment, span: Span) -> Fragment:
    start, end = max(prose.span.start, span.start), min(prose.span.end, span.end)
    return Fragment(Span(start, end), prose.text[start - prose.span.start : end - prose.span.start])
