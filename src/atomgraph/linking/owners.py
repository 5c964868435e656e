"""Which reader owns each relation, where both have read it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from atomgraph.linking.computations import computations
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.tree import (
    Applied,
    Relation,
    Symbol,
    has_call,
    has_kind,
    is_read,
    unknowns,
)
from atomgraph.maths.units import read_unit
from atomgraph.parse.document import Document
from atomgraph.parse.prose.syntax import Equation
from atomgraph.parse.symbols.ownership import is_arithmetic
from atomgraph.parse.symbols.passages import Passage
from atomgraph.span import Span

_MARKUP = 2  # characters, such as "\\$", that only one reader counts as part of a side


class Owners(NamedTuple):
    """`prose` are the equations that prose owns. `shared` has those that symbols own, by their passages."""

    prose: list[Equation]
    shared: dict[Span, Equation]
    yielded: set[Span]  # the passages that are left to prose


def find_owners(document: Document) -> Owners:
    """Arithmetic is left to prose, which knows its words and units. Algebra goes to symbols."""
    owners, passages = Owners([], {}, set()), document.mathematics.passages
    ends = [passage.span.end for passage in passages]
    for equation in (each for s in document.sentences for each, _ in computations(s) if len(each.sides) > 1):
        first = bisect_right(ends, equation.span.start)
        last = bisect_left(passages, equation.span.end, lo=first, key=lambda passage: passage.span.start)
        if _is_in_symbols(equation, passages[first:last], document):
            owners.shared.update((passage.span, equation) for passage in passages[first:last])
        else:
            owners.prose.append(equation)
            owners.yielded.update(passage.span for passage in passages[first:last])
    owners.yielded.update(
        p.span for p in passages if p.span not in owners.shared and _is_declined(p, document)
    )
    return owners


def _is_in_symbols(equation: Equation, passages: Sequence[Passage], document: Document) -> bool:
    if (
        not passages
        or not isinstance(passages[-1].expr, Relation)
        or not all(p.continues for p in passages[1:])
    ):
        return False
    if (
        passages[0].span.start > equation.span.start + _MARKUP
        or passages[-1].span.end < equation.span.end - _MARKUP
    ):
        return False
    letters = {variable.name for side in equation.sides for variable in side.variables}
    results = (part for part in unknowns(passages[-1].expr.sides[-1]) if isinstance(part, Symbol))
    ends_in_a_unit = any(
        part.name not in letters and read_unit(part.name) for part in results
    )  # P = 4 × 3 = 12m
    return (bool(letters) and not ends_in_a_unit) or any(_is_beyond_prose(p, document) for p in passages)


def _is_beyond_prose(passage: Passage, document: Document) -> bool:
    """Prose reads a step at a time, and knows only = and ≈. In TeX, m and AB are names, and no units."""
    expr = passage.expr
    if not isinstance(expr, Relation):
        return False
    joins_steps = passage.continues and document.step_at(expr.sides[0].span.start) != document.step_at(
        passage.span.start
    )
    has_other_signs = not {*expr.signs} <= {"=", "≈"} or has_call(expr, ":", "…") or has_kind(expr, Applied)
    names = (part.name for part in unknowns(expr) if isinstance(part, Symbol))
    has_letter = passage.is_tex and any(len(name) == 1 or name.isupper() for name in names)
    return joins_steps or has_other_signs or has_letter


def _is_declined(passage: Passage, document: Document) -> bool:
    """Arithmetic in which the reader of prose saw no equation, as a label stands in it."""
    expr = passage.expr
    if passage.is_symbolic or not isinstance(expr, Relation) or not is_arithmetic(expr):
        return False
    calculates = any(is_read(side) and not numeral_of(side) for side in expr.sides)
    return calculates and not _is_beyond_prose(passage, document)
