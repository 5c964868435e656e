"""Typeset text as HTML, in which each number knows its atom and each finding is underlined."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from atomgraph.graph import AtomKind, EdgeKind
from atomgraph.render.typeset import PRINTED, PROGRAM, Fragment, Line, lines
from atomgraph.render.typeset.markdown import CELL_EDGE
from atomgraph.render.typeset.mathml import Tag
from atomgraph.render.wording import is_claim
from atomgraph.report import Report

# A line may break before a formula's sign, but not after it, nor before the punctuation that follows.
_UNBROKEN = re.compile(
    r'(?:<math class="infix"><mo [^>]*>[^<]*</mo></math>)?<math>.*?</math>'
    r'(?:<math class="punctuation">.*?</math>|[.,;:?)])?'
)


class Marks(NamedTuple):
    """For each offset in one text: the atom of its number, the atom of its equation, and its underline."""

    atoms: dict[int, int]
    claims: dict[int, int]
    underlines: dict[int, str]


NO_MARKS = Marks({}, {}, {})


def marks_in(report: Report, source: Literal["problem", "solution"]) -> Marks:
    marks = Marks({}, {}, {})
    uses = [edge for edge in report.graph.edges if edge.kind is not EdgeKind.SEQUENTIAL]
    linked = {end for edge in uses for end in (edge.source, edge.target)}
    for atom in report.graph.atoms:
        if (atom.step is None) != (source == "problem"):
            continue
        if atom.value_span and (atom.id in linked or atom.kind is not AtomKind.STATEMENT):
            marks.atoms.update(dict.fromkeys(range(*atom.value_span), atom.id))
        if is_claim(atom):
            marks.claims.update(dict.fromkeys(range(*atom.span), atom.id))
    for edge in uses:
        if edge.span and not edge.guessed and source == "solution":
            marks.atoms.update(dict.fromkeys(range(*edge.span), edge.source))
    for finding in sorted(report.findings, key=lambda finding: finding.proved):
        if finding.source == source:
            underline = "proved" if finding.proved else "noted"
            marks.underlines.update(dict.fromkeys(range(*finding.span), underline))
    return marks


def paragraphs(fragments: Iterable[Fragment], marks: Marks) -> Markup:
    """One paragraph a line. A run of table rows is one table, and a run of code one listing."""
    blocks = []
    for role, group in groupby(lines(fragments), lambda found: found[0].role):
        if role == "row":
            blocks.append(f"<table>{''.join(_table_row(*found, marks) for found in group)}</table>")
            continue
        shown = "".join(
            f'<p class="{role}" data-start="{line.start:d}">{inline(parts, marks)}</p>'
            for line, parts in group
        )
        blocks.append(f'<div class="listing">{shown}</div>' if role in (PROGRAM, PRINTED) else shown)
    return Markup("".join(blocks))


def inline(fragments: Iterable[Fragment], marks: Marks = NO_MARKS) -> Markup:
    def formula_marks(fragment: Fragment) -> tuple[str, int | None]:
        offsets = range(*fragment.span) if fragment.maths else range(0)
        underline = max((marks.underlines.get(offset, "") for offset in offsets), default="")
        return underline, _first_atom(marks.claims, offsets)

    parts = []
    for (underline, claim), group in groupby(fragments, formula_marks):
        run = [*group]
        shown = "".join(_fragment(fragment, marks) for fragment in run)
        if claim is not None:
            shown = f'<span class="claim" data-atom="{claim:d}">{shown}</span>'
        parts.append(_underlined(shown, f"formula {underline}", run[-1].span.end) if underline else shown)
    return Markup(_UNBROKEN.sub(r'<span class="unbroken">\g<0></span>', "".join(parts)))


def _table_row(line: Line, fragments: Sequence[Fragment], marks: Marks) -> str:
    cells = ([*cell] for is_edge, cell in groupby(fragments, lambda f: f.style == CELL_EDGE) if not is_edge)
    filled = (f"<td>{inline(cell, marks)}</td>" for cell in cells if cell[0].text.strip("\n"))
    return f'<tr data-start="{line.start:d}">{"".join(filled)}</tr>'


def _fragment(fragment: Fragment, marks: Marks) -> str:
    if fragment.maths:
        opening = f'<math class="{fragment.style}">' if fragment.style else "<math>"
        return f"{opening}{_mathml(fragment.maths, marks)}</math>"
    is_as_written = len(fragment.text) == fragment.span.end - fragment.span.start
    shown = "".join(_marked_runs(fragment, marks)) if is_as_written else escape(fragment.text)
    return f'<span class="{fragment.style}">{shown}</span>' if fragment.style else shown


def _marked_runs(fragment: Fragment, marks: Marks) -> Iterator[str]:
    def marks_at(character: tuple[int, str]) -> tuple[int | None, str | None]:
        return marks.atoms.get(character[0]), marks.underlines.get(character[0])

    for (atom, underline), characters in groupby(enumerate(fragment.text, fragment.span.start), marks_at):
        offsets, letters = zip(*characters, strict=True)
        run = str(escape("".join(letters)))
        if atom is not None:
            run = f'<span data-atom="{atom:d}">{run}</span>'
        yield _underlined(run, underline, offsets[-1] + 1) if underline else run


def _underlined(html: str, style: str, end: int) -> str:
    """`end` is its offset in the text, by which a note finds it."""
    return f'<mark class="{style}" data-end="{end:d}">{html}</mark>'


def _first_atom(atoms: dict[int, int], offsets: range) -> int | None:
    return next((atoms[offset] for offset in offsets if offset in atoms), None)


def _mathml(tag: Tag, marks: Marks) -> str:
    atom = _first_atom(marks.atoms, range(*tag.span))
    opening = " ".join(
        filter(None, (tag.name, tag.attributes, "" if atom is None else f'data-atom="{atom:d}"'))
    )
    inside = str(escape(tag.text)) + "".join(_mathml(child, marks) for child in tag.children)
    return f"<{opening}>{inside}</{tag.name}>"
