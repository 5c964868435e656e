"""Where the formulas of a text are: between delimiters, or standing bare in prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atomgraph.maths.notation import MathKind
from atomgraph.maths.tokens import MathToken, tokenize
from atomgraph.parse.text.tex import find_regions
from atomgraph.span import Span

# What prose cannot show well. Sums such as 84 - 19 = 65 read better in the font of their sentence.
_NEEDS_TYPESETTING = re.compile(r"\\[A-Za-z]{2}|[\w)}]\^[-\w({\\]|[√∛]|\bsqrt\(|\b[A-Za-z]_(?:\{|\w\b)")
# Our own messages spell the tree in Unicode.
_SPELLED = re.compile(rf"{_NEEDS_TYPESETTING.pattern}|(?<=.)[-+]|[×/=≈≠<≤>≥≡π⁰¹²³⁴-⁹ⁿ₀-₉]|[0-9][a-z]\b")
_JOINS = (MathKind.OPERATOR, MathKind.RELATION, MathKind.POSTFIX)
_POWER = re.compile("[\\^²³⁴-⁹]")
_LINE = re.compile(r"[^\n]+")


class PlacedFormula(NamedTuple):
    """`outer` includes the delimiters."""

    outer: Span
    inner: Span
    is_display: bool = False
    is_tex: bool = True


def find_formulas(text: str, is_spelled: bool = False) -> Iterator[PlacedFormula]:
    """The formulas of a text, in reading order."""
    start = 0
    for region in find_regions(text):
        yield from _bare(text, Span(start, region.outer.start), is_spelled)
        yield PlacedFormula(region.outer, region.inner, region.is_display)
        start = region.outer.end
    yield from _bare(text, Span(start, len(text)), is_spelled)


def _bare(text: str, within: Span, is_spelled: bool) -> Iterator[PlacedFormula]:
    wanted = _SPELLED if is_spelled else _NEEDS_TYPESETTING
    for line in _LINE.finditer(text, *within):
        if wanted.search(line[0]):
            for span in _runs(text, Span(*line.span())):
                if wanted.search(written := span.of(text)):
                    yield PlacedFormula(span, span, is_tex=is_spelled or "\\" in written)


def _runs(text: str, line: Span) -> Iterator[Span]:
    """The stretches of a line that hold no prose."""
    runs: list[list[MathToken]] = [[]]
    depth, end, brackets = 0, line.start, 0  # `depth` counts TeX's groups, which may hold words
    for token in tokenize(text, line, is_tex=False):
        gap, end = text[end : token.start], token.end
        if "\\" in gap:  # commands such as \boxed and \left make no token
            token = MathToken(token.kind, token.name, token.start - len(gap) + gap.index("\\"), token.end)
        brackets = max(0, brackets + (token.name == "(") - (token.name == ")"))
        if not depth and _is_prose(text, token) and not (brackets and token.name == ","):
            runs.append([])
            brackets = 0
            continue
        if not depth and runs[-1] and " " in gap and not _belong_together(runs[-1][-1], token):
            runs.append([])
        runs[-1].append(token)
        if token.name in "{}" or text[token.start] == "\\":
            depth = max(0, depth + (token.kind is MathKind.OPEN) - (token.kind is MathKind.CLOSE))
    for run in runs:
        if run := _trimmed(text, run):
            yield Span(run[0].start, run[-1].end)


def _is_prose(text: str, token: MathToken) -> bool:
    if text[token.start] == "\\":
        return token.name in ("line", "\\(", "\\)", "\\[", "\\]")  # a delimiter that was never closed
    if token.kind is MathKind.WORDS:
        return not _POWER.match(text, token.end)
    return token.kind in (MathKind.UNKNOWN, MathKind.SEPARATOR) or text.startswith(": ", token.start)


def _belong_together(left: MathToken, right: MathToken) -> bool:
    """Whether a space between them is inside a formula."""
    if left.kind in (
        MathKind.FUNCTION,
        MathKind.COMMAND,
        MathKind.OPEN,
        MathKind.UNKNOWN,
        MathKind.SEPARATOR,
        *_JOINS[:2],
    ):
        return True
    if right.kind is MathKind.FUNCTION or right.name == "i":
        return left.kind is not MathKind.LETTER
    return right.kind in (*_JOINS, MathKind.CLOSE) or right.name == "{"


def _trimmed(text: str, run: list[MathToken]) -> list[MathToken]:
    """The run without a bullet, Markdown's stars, or a bracket that belongs to the sentence."""
    first, last = 0, len(run) - 1
    unclosed = sum((token.name == "(") - (token.name == ")") for token in run)
    while first < last:
        head, tail = run[first], run[last]
        if text[head.start] == "*" or (head.kind in _JOINS and text.startswith(" ", head.end)):
            first += 1
        elif tail.kind in _JOINS[:2] or tail.name in ("!", ","):
            last -= 1
        elif unclosed > 0 and head.name == "(":
            first, unclosed = first + 1, unclosed - 1
        elif unclosed < 0 and tail.name == ")":
            last, unclosed = last - 1, unclosed + 1
        else:
            break
    return run[first : last + 1]
