"""The graph's atoms as the page shows them. The browser places them, since only it knows their sizes."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass

from markupsafe import Markup, escape

from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind
from atomgraph.render.markup import NO_MARKS, Marks, inline
from atomgraph.render.outline import Outline, StepRow
from atomgraph.render.standing import Strength, strength_of
from atomgraph.render.typeset import plain
from atomgraph.render.wording import is_claim, listed, number_text
from atomgraph.report import StepStatus

_OPERAND = re.compile(r"(\d+(?:[,.]\d+)*|(?<![\\A-Za-z])[A-Za-z]+)")
_LETTER = re.compile(r"(?<![A-Za-z])(?:[a-zα-ω]|[A-Z]{1,3})(?![A-Za-z])")  # such as x, a₁ or AB, and no word
_MAX_SHORT = 24  # characters, past which a label on a phone is a tower of fragments
_IN_ERROR = (StepStatus.REFUTED, StepStatus.SUSPECT, StepStatus.INHERITED)


@dataclass(frozen=True, slots=True)
class AtomBox:
    """The label is `working` then `result`, or on a phone just `short`. `trace` says it in words."""

    atom: Atom
    state: str
    working: Markup
    result: Markup
    short: Markup
    trace: str


class AtomBoxes:
    def __init__(self, outline: Outline, solution_marks: Marks) -> None:
        self._outline = outline
        self._report = report = outline.report
        self._operands = solution_marks._replace(claims={}, underlines={})
        self._atoms = report.graph.atoms
        self._incoming: dict[int, list[Edge]] = defaultdict(list)
        self._outgoing: dict[int, list[Edge]] = defaultdict(list)
        for edge in sorted(report.graph.edges, key=_reading_order):
            if edge.kind is not EdgeKind.SEQUENTIAL:
                self._incoming[edge.target].append(edge)
                self._outgoing[edge.source].append(edge)
        self._states = self._find_states()

    def of(self, row: StepRow) -> list[AtomBox]:
        atoms = [atom for atom in row.atoms if atom.kind is not AtomKind.QUESTION]
        if row.status is None:
            rank = self._rank_as_operands()
            atoms.sort(key=lambda atom: rank.get(atom.id, len(rank)))
        else:
            shown = [atom for atom in atoms if not self._is_idle(atom)]
            atoms = shown or (atoms[:1] if row.is_first_error else [])  # the keyboard enters the graph there
        return [self._box(atom) for atom in atoms]

    def _sources(self, atom: Atom) -> list[Atom]:
        return [self._atoms[edge.source] for edge in self._incoming[atom.id]]

    def _rank_as_operands(self) -> dict[int, int]:
        """Atoms in the order of the answer written as one expression, so that their lines seldom cross."""
        rank: dict[int, int] = {}
        stack = [atom for atom in self._atoms if atom.step is not None]
        while stack:
            if (atom := stack.pop()).id not in rank:
                rank[atom.id] = len(rank)
                stack += reversed(self._sources(atom))
        return rank

    def _is_idle(self, atom: Atom) -> bool:
        """Whether it is a number in a sentence that nothing uses, and has no source or only repeats one."""
        sources = self._sources(atom)
        return (
            atom.kind is AtomKind.STATEMENT
            and not self._outgoing[atom.id]
            and self._states[atom.id] != StepStatus.REFUTED
            and (not sources or any(source.value == atom.value for source in sources))
        )

    def _find_states(self) -> list[str]:
        """Each atom's state, which is finer than its step's: a refuted step may hold true equations too."""
        wrong, doubted = (self._offsets_of(strength) for strength in (Strength.PROVED, Strength.DOUBT))
        placed = {atom.step for atom in self._atoms if not doubted.isdisjoint(range(*atom.span))}
        states: list[str] = []
        for atom in self._atoms:
            if atom.step is None:
                states.append("" if self._outgoing[atom.id] else "unused")
            elif not wrong.isdisjoint(range(*atom.span)):
                states.append(StepStatus.REFUTED)
            elif not doubted.isdisjoint(range(*atom.span)) or (
                self._report.steps[atom.step].status is StepStatus.SUSPECT and atom.step not in placed
            ):
                states.append(StepStatus.SUSPECT)
            elif any(states[edge.source] in _IN_ERROR for edge in self._incoming[atom.id]):
                states.append(StepStatus.INHERITED)
            else:
                states.append("")
        return states

    def _offsets_of(self, strength: Strength) -> set[int]:
        found = (f for f in self._report.findings if f.step is not None and strength_of(f) is strength)
        return {offset for finding in found for offset in range(*finding.span)}

    def _box(self, atom: Atom) -> AtomBox:
        working, result = self._label(atom)
        short = self._short(atom, working, result)
        return AtomBox(atom, self._states[atom.id], working, result, short, self._trace(atom))

    def _label(self, atom: Atom) -> tuple[Markup, Markup]:
        if atom.kind is AtomKind.ANSWER and plain(answer := self._outline.answer()):
            return Markup(), inline(answer)
        if atom.kind is AtomKind.OUTPUT:
            return escape(atom.label), Markup()
        if formula := self._outline.formula(atom):
            operands = NO_MARKS if atom.step is None else self._operands
            cut = max((index + 1 for index, part in enumerate(formula) if part.text == " = "), default=0)
            return inline(formula[:cut], operands), inline(formula[cut:])
        label = self._outline.message(atom.label)
        if any(part.maths for part in label):
            return Markup(), inline(label)
        working, equals, result = atom.label.rpartition("=")
        sources = self._sources_by_spelling(atom)
        return _with_operands(working + equals, sources), _with_operands(result, sources)

    def _short(self, atom: Atom, working: Markup, result: Markup) -> Markup:
        """A sum's value. An equation in letters has none of its own, so it is shown whole if it fits."""
        if atom.step is None and atom.value_span and atom.value_span.of(self._report.problem).isalpha():
            return escape(atom.value_span.of(self._report.problem))
        is_algebra = is_claim(atom) and _LETTER.search(atom.label)
        if is_algebra or atom.value is None or atom.kind is AtomKind.ANSWER:
            if len((working + result).striptags()) <= _MAX_SHORT:
                return working + result
            if atom.value is None:
                return Markup("⋯")
        value = inline(self._outline.message(number_text(atom.value)))
        return Markup("⋯ = ") + value if is_algebra else value

    def _sources_by_spelling(self, atom: Atom) -> dict[str, deque[int]]:
        sources: dict[str, deque[int]] = defaultdict(deque)
        if atom.kind is AtomKind.COMPUTATION:
            for edge in self._incoming[atom.id]:
                if (
                    edge.span
                    and not edge.guessed
                    and (operand := _OPERAND.search(edge.span.of(self._report.solution)))
                ):
                    sources[operand[0]].append(edge.source)
        return sources

    def _trace(self, atom: Atom) -> str:
        """Where a value came from and where it goes, as a sentence."""
        place = self._outline.place(atom)
        origin = {
            AtomKind.GIVEN: "comes from the problem",
            AtomKind.COMPUTATION: f"is worked out in {place}",
            AtomKind.OUTPUT: f"is printed in {place} by code that was not checked",
            AtomKind.ANSWER: "is the answer",
        }.get(atom.kind, f"is stated in {place}")
        using = f", using {self._outline.origins(edges)}" if (edges := self._incoming[atom.id]) else ""
        trace = f"{self._outline.name(atom)} {origin}{using}."
        if uses := self._outgoing[atom.id]:
            sure = [edge for edge in uses if not edge.guessed]
            places = (self._outline.place(self._atoms[edge.target]) for edge in sure or uses)
            return f"{trace} It {'goes' if sure else 'may go'} to {listed(places)}."
        return trace if atom.kind is AtomKind.ANSWER else f"{trace} Nothing uses it."


def _reading_order(edge: Edge) -> tuple[int, int]:
    return edge.target, edge.span.start if edge.span else 0


def _with_operands(label: str, sources: dict[str, deque[int]]) -> Markup:
    """The label, with each source tied to the first operand that is spelt like it. It uses up `sources`."""
    operand = Markup('<span data-atom="{}">{}</span>')
    return Markup().join(
        operand.format(sources[text].popleft(), text) if sources.get(text) else text
        for text in _OPERAND.split(label)
    )
