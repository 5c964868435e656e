"""The user's text as HTML, in which each number knows its atom and each finding is underlined."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from markupsafe import Markup, escape

from atomgraph.render.typeset import Fragment, Run, flatten
from atomgraph.report import Report


class MarkedText:
    """What is known of each character of the problem, or of the solution."""

    def __init__(self, report: Report, source: Literal["problem", "solution"]) -> None:
        self._atoms: dict[int, int] = {}
        self._flags: dict[int, str] = {}
        for atom in report.graph.atoms:
            if atom.value_span and (atom.step is None) == (source == "problem"):
                self._atoms.update(dict.fromkeys(range(*atom.value_span), atom.id))
        for edge in report.graph.edges:
            if edge.span and source == "solution":
                self._atoms.update(dict.fromkeys(range(*edge.span), edge.source))
        for finding in sorted(report.findings, key=lambda finding: finding.proved):
            if finding.source == source:
                self._flags.update(
                    dict.fromkeys(range(*finding.span), "proved" if finding.proved else "noted")
                )

    def html(self, fragments: Iterable[Fragment]) -> Markup:
        """One paragraph a line. Blank lines are dropped."""
        lines: list[list[Fragment]] = [[]]
        for fragment in fragments:
            if isinstance(fragment, Run) and "\n" in fragment.text:
                first, *others = fragment.lines()
                lines[-1].append(first)
                lines.extend([other] for other in others)
            else:
                lines[-1].append(fragment)
        shown = (
            line
            for line in lines
            if any(not isinstance(fragment, Run) or fragment.text.strip() for fragment in line)
        )
        return Markup(
            "".join(f'<p data-start="{_start(line):d}">{self._fragments(line)}</p>' for line in shown)
        )

    def _fragments(self, fragments: Iterable[Fragment]) -> str:
        return "".join(
            self._run(fragment)
            if isinstance(fragment, Run)
            else f'<span class="{fragment.role}">{self._fragments(fragment.children)}</span>'
            for fragment in fragments
        )

    def _run(self, run: Run) -> str:
        pieces = []
        for (atom, flag), characters in groupby(enumerate(run.text, run.span.start), self._marks):
            piece = str(escape("".join(character for _, character in characters)))
            if atom is not None:
                piece = f'<span data-atom="{atom:d}">{piece}</span>'
            pieces.append(f'<mark class="{flag}">{piece}</mark>' if flag else piece)
        return "".join(pieces)

    def _marks(self, character: tuple[int, str]) -> tuple[int | None, str | None]:
        offset, _ = character
        return self._atoms.get(offset), self._flags.get(offset)


def _start(line: list[Fragment]) -> int:
    return next((run.span.start for run in flatten(line) if run.span.end), 0)
