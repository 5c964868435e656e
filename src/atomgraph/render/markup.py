"""The user's text as HTML, in which each number knows its atom and each finding is underlined."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from markupsafe import Markup, escape

from atomgraph.render.typeset import Node, Run, flatten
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

    def html(self, nodes: Iterable[Node]) -> Markup:
        """One paragraph a line. Blank lines are dropped."""
        lines: list[list[Node]] = [[]]
        for node in nodes:
            if isinstance(node, Run) and "\n" in node.text:
                first, *others = node.lines()
                lines[-1].append(first)
                lines.extend([other] for other in others)
            else:
                lines[-1].append(node)
        shown = (
            line for line in lines if any(not isinstance(node, Run) or node.text.strip() for node in line)
        )
        return Markup("".join(f'<p data-start="{_start(line):d}">{self._nodes(line)}</p>' for line in shown))

    def _nodes(self, nodes: Iterable[Node]) -> str:
        return "".join(
            self._run(node)
            if isinstance(node, Run)
            else f'<span class="{node.role}">{self._nodes(node.children)}</span>'
            for node in nodes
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


def _start(line: list[Node]) -> int:
    return next((run.span.start for run in flatten(line) if run.span.end), 0)
