"""A report regrouped by step and typeset, for the terminal and the page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind
from atomgraph.render.standing import strongest_first
from atomgraph.render.typeset import (
    DRAWING,
    Fragment,
    overlapping,
    plain,
    starting_in,
    typeset,
    typeset_formula,
    typeset_message,
)
from atomgraph.render.wording import is_claim, listed, numbers_of, renumbered, stated_answer, value_text
from atomgraph.report import Finding, FindingKind, Report, StepStatus
from atomgraph.span import Span

_LONG_ROW = 400  # characters
# Of several steps in one row, the first of these that any has is the row's status.
_GRAVEST_FIRST = (
    StepStatus.REFUTED,
    StepStatus.SUSPECT,
    StepStatus.INHERITED,
    StepStatus.UNREAD,
    StepStatus.UNPROVED,
    StepStatus.HOLDS,
    StepStatus.IGNORED,
)


@dataclass(frozen=True, slots=True)
class StepRow:
    """The problem, which has no `steps` and no status, or a step with any that have no text to show.

    Those are bare markup, or the later lines of a formula that is set as a whole, such as a `cases` block.
    """

    steps: range
    number: str
    text: Sequence[Fragment]
    atoms: list[Atom]
    uses: list[Edge]
    findings: list[Finding]
    status: StepStatus | None = None
    is_first_error: bool = False
    is_thinking: bool = False

    @property
    def position(self) -> int:
        """That of its first step, from 1. The problem's is 0."""
        return self.steps.start + 1 if self.steps else 0

    @property
    def is_blamed(self) -> bool:
        return self.is_first_error or self.status in (StepStatus.REFUTED, StepStatus.SUSPECT)

    @property
    def is_long(self) -> bool:
        """Whether a note at its foot may be out of sight of what it is about."""
        return sum(len(fragment.text) for fragment in self.text) > _LONG_ROW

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
        self.numbers = numbers_of(report)
        self.rows = [*self._rows()]

    def message(self, text: str) -> list[Fragment]:
        """A reason or a label. Its sums are set as formulas only beside text that has formulas."""
        return typeset_message(text, is_spelled=self.has_formulas)

    def reason(self, text: str) -> list[Fragment]:
        """A message that may name steps."""
        return self.message(renumbered(text, self.numbers))

    def place(self, atom: Atom) -> str:
        return "the problem" if atom.step is None else f"step {self.numbers[atom.step]}"

    def answer(self) -> list[Fragment]:
        return self.message(stated_answer(self.report))

    def formula(self, atom: Atom) -> list[Fragment]:
        """An equation as the text sets it. It is empty if no part of it is a formula."""
        if not is_claim(atom):
            return []
        parts = overlapping(self.problem if atom.step is None else self.solution, atom.span)
        if not any(part.maths for part in parts):
            return []
        if len(parts) == 1 and parts[0].span.start < atom.span.start:  # one line of a block
            text = self.report.problem if atom.step is None else self.report.solution
            return typeset_formula(text, atom.span)
        return [part if part.maths else _clipped(part, atom.span) for part in parts]

    def name(self, atom: Atom) -> str:
        """What a sentence calls an atom: its value, or else its claim."""
        if atom.value is not None and atom.value_span:
            return value_text(atom)
        written = self.answer() if atom.kind is AtomKind.ANSWER else self.formula(atom)
        return plain(written) or value_text(atom)

    def origins(self, uses: Iterable[Edge]) -> str:
        """The values that the edges carry, by the place that each comes from. Guesses say so."""
        edges = [*uses]
        written, guessed = (self._by_place(e for e in edges if e.guessed is which) for which in (False, True))
        return "; ".join(filter(None, (written, guessed and f"perhaps {guessed} (a guess)")))

    def _by_place(self, uses: Iterable[Edge]) -> str:
        names: dict[str, list[str]] = defaultdict(list)
        for edge in uses:
            source = self.report.graph.atoms[edge.source]
            names[self.place(source)].append(self._equation_used(edge, source) or self.name(source))
        return "; ".join(f"{listed(texts)} from {where}" for where, texts in names.items())

    def _equation_used(self, edge: Edge, source: Atom) -> str:
        """The whole source equation if the edge carries a letter, which rests on more than a number."""
        used = edge.span.of(self.report.solution) if edge.span else ""
        if not is_claim(source) or len(used) != 1 or not used.isalpha():
            return ""
        return plain(self.formula(source) or typeset_message(source.label, is_spelled=False))

    def _rows(self) -> Iterator[StepRow]:
        report = self.report
        atoms: dict[int | None, list[Atom]] = defaultdict(list)
        uses: dict[int | None, list[Edge]] = defaultdict(list)
        findings: dict[int | None, dict[str, Finding]] = defaultdict(dict)
        for atom in report.graph.atoms:
            atoms[atom.step].append(atom)
        for edge in report.graph.edges:
            if edge.kind is not EdgeKind.SEQUENTIAL:
                uses[report.graph.atoms[edge.target].step].append(edge)
        for finding in sorted(report.findings, key=strongest_first):
            findings[finding.step].setdefault(finding.message, finding)

        # The coordinates in a drawing's code are not shown, so those that nothing uses are left out.
        drawings = [range(*fragment.span) for fragment in self.problem if fragment.style == DRAWING]
        used = {edge.source for edges in uses.values() for edge in edges}

        def is_shown(span: Span) -> bool:
            return not any(span.start in drawing for drawing in drawings)

        givens = [atom for atom in atoms[None] if atom.id in used or is_shown(atom.span)]
        notes = [note for note in findings[None].values() if is_shown(note.span) or not note.span.end]
        yield StepRow(range(0), "", self.problem, givens, [], notes)
        for steps, text in self._blocks():
            if not plain(text) and all(report.steps[i].status is StepStatus.IGNORED for i in steps):
                continue  # such as the tag that opens the thinking
            # Bare markup says nothing of how the row stands.
            telling = [
                i for i in steps if i == steps.start or atoms[i] or findings[i] or i == report.first_error
            ]
            yield StepRow(
                steps=steps,
                number="–".join(dict.fromkeys((self.numbers[steps[0]], self.numbers[telling[-1]]))),
                text=text,
                atoms=[atom for index in steps for atom in atoms[index]],
                uses=[edge for index in steps for edge in uses[index]],
                findings=[finding for index in steps for finding in findings[index].values()],
                status=min((report.steps[index].status for index in telling), key=_GRAVEST_FIRST.index),
                is_first_error=report.first_error is not None and report.first_error in steps,
                is_thinking=self._is_thinking(steps.start),
            )

    def _blocks(self) -> list[tuple[range, Sequence[Fragment]]]:
        """The steps of each row, and their text."""
        steps, start = self.report.steps, 0
        blocks: list[tuple[range, Sequence[Fragment]]] = []
        for index, step in enumerate(steps):
            end = len(self.report.solution) if index == len(steps) - 1 else max(start, step.span.end)
            text = starting_in(self.solution, Span(start, end))
            if blocks and not plain(text) and self._is_thinking(index) == self._is_thinking(index - 1):
                blocks[-1] = range(blocks[-1][0].start, index + 1), blocks[-1][1]
            else:
                blocks.append((range(index, index + 1), text))
            start = end
        return blocks

    def _is_thinking(self, step: int) -> bool:
        return any(start <= self.report.steps[step].span.start < end for start, end in self.report.thinking)


def _clipped(prose: Fragment, span: Span) -> Fragment:
    start, end = max(prose.span.start, span.start), min(prose.span.end, span.end)
    return Fragment(Span(start, end), prose.text[start - prose.span.start : end - prose.span.start])
