"""The formulas and numbers that stand in a stretch of text, in TeX or plain."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.maths.notation import SIGNS, MathKind
from atomgraph.parse.text.characters import CURRENCIES
from atomgraph.parse.text.tex import Region
from atomgraph.span import Span

_NAMES = "|".join(name for name, (kind, _) in SIGNS.items() if kind is MathKind.FUNCTION and name.isalpha())
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿА-яЁё"
_SHORT_WORD = "st|nd|rd|th|[ckm]m|kg|m[gily]|ft|lb|hr|[ap]m|o[fnr]|[aiu][nstfp]|[bwmh]e|[dgnst]o|by"
_PAIR = rf"(?!{_SHORT_WORD})[a-z]{{2}}"  # of letters that are multiplied
_PIECES = {
    "other": r"<<[^<>\n]{0,80}>> | </?[a-z|][^<>\n]{0,30}> | \\[vh]space\{[^{}]{0,20}\}"
    r"| [=-]+> | (?<![\w)])\*\* | \*\*(?![\w(])",
    "interval": r"[][] [^][;\n]{1,30} ; [^][;\n]{1,30} [][]",  # ]2 ; 3[
    "number": rf"""(?:\\?\$|[{CURRENCIES}])?
        (?: [0-9]{{1,3}}(?:[\ \u202f'_][0-9]{{3}}(?![0-9/]))+ | [0-9]+ | (?<![\w.])(?=\.[0-9]) )
        (?: (?:[.,]|\{{,\}}|,\\!|(?<=[0-9]):)[0-9]+ )* (?:[eE][-+]?[0-9]+)? (?:\.\.\.)?
        (?: [万亿億] | (?<=:[0-9][0-9])\ ?[ap]\.?m\b )? | [¼-¾⅐-⅞]""",
    "text": r"\\(?:text[a-z]*|mathrm|mbox)\ ?\{[^{}]{0,80}\}",
    "name": rf"\\[A-Za-z]+ | (?:{_NAMES}|[Pp]i)(?![{_LETTER}]) | [√∛π∞∅ℝ∫]",
    "times": r"(?<=[0-9)%]\ )x(?=\ [0-9($])",
    "letter": rf"""[A-Za-zα-ωΔΩ](?![{_LETTER}]|['’][a-z]) | (?<=[0-9)/*+^(]){_PAIR}(?![{_LETTER}])
        | [tx-z](?=(?:sin|cos|tan|ln)\b)
        | (?:[a-z]{{2}}|[A-Z]{{2,3}})(?=[/^²³]|\ ?=\ ?[-0-9]) | (?<=[-+=]\ ){_PAIR}(?=\ [-+=]|\.?$)""",
    "word": rf"[{_LETTER}]+(?:['’][a-z]+)?",
    "sign": r"[-+−–*/×÷·^_±=<>≤≥≠≈∪∩∈≡]",
    "open": r"[(\[{⟨] | \\\{",
    "close": r"[)\]}⟩] | \\\}",
    "after": r"\\?% | [°²³⁰¹⁴-⁹⁻₀-₉|] | ['!](?=\ ?[-+*/=()])",
    "comma": ",",
    "break": r"[^\ \t]",
}
_PIECE = Cue("|".join(f"(?P<{kind}>{each})" for kind, each in _PIECES.items()), flags="xm")
_OPERANDS = ("interval", "number", "name", "letter")
_SIDE = re.compile(
    r"(?P<interval>[][][^][;\n]{1,30};[^][;\n]{1,30}[][])|\\[{}]|[(){}\[\]=]|\\(?:implies|Rightarrow|iff)\b"
)
_ENVIRONMENT_END = re.compile(
    r"(?:\\end\{(?:align|gather|eq|split)[a-z]*\*?\}|\\\\|\\q?quad|\\[,; ]|[\s.,;&])+\Z"
)
_MAX_PIECES = 400


class MathRun(NamedTuple):
    """`inner` is without TeX's delimiters."""

    inner: Span
    outer: Span


def find_math_runs(text: str, within: Span, regions: Sequence[Region]) -> Iterator[MathRun]:
    """`regions` are the TeX in that stretch. A lone letter in plain text is a word."""
    position = within.start
    for region in regions:
        yield from _plain_formulas(text, Span(position, region.outer.start))
        start, end = region.inner
        ending = _ENVIRONMENT_END.search(text, max(start, end - 60), end)
        if start < (end := ending.start() if ending else end):
            yield MathRun(Span(start, end), region.outer)
        position = region.outer.end
    yield from _plain_formulas(text, Span(position, within.end))


def last_side(text: str, formula: Span) -> Span:
    """What follows its last "=" outside all brackets, or else all of it."""
    depth = 0
    for sign in reversed([*_SIDE.finditer(text, *formula)]):
        if sign["interval"]:
            continue
        depth += (sign[0][-1] in ")]}") - (sign[0][-1] in "([{")
        if (
            depth <= 0
            and (sign[0] == "=" or len(sign[0]) > 2)
            and text[sign.start() - 1 : sign.start()] not in ("<", ">", "!")
        ):
            side = text[sign.end() : formula.end]
            return Span(formula.end - len(side.lstrip(" &\n")), formula.end)
    return formula


def _plain_formulas(text: str, within: Span) -> Iterator[MathRun]:
    run: list[re.Match[str]] = []
    depth = 0
    for piece in _PIECE.regex.finditer(text, *within):
        if run and not (len(run) < _MAX_PIECES and _carries_on(run[-1], piece, depth)):
            yield from _trimmed(run)
            run, depth = [], 0
        if piece.lastgroup not in ("other", "word", "break", "text", "comma") or run:
            run.append(piece)
            depth += (piece.lastgroup == "open") - (piece.lastgroup == "close")
    yield from _trimmed(run)


def _carries_on(last: re.Match[str], piece: re.Match[str], depth: int) -> bool:
    kinds, gap = (last.lastgroup, piece.lastgroup), piece.start() - last.end()
    if kinds[1] in ("other", "word", "break") or gap > 2:
        return False
    if kinds[1] in ("comma", "close"):
        return depth > 0
    if not gap or depth or not {"sign", "times"}.isdisjoint(kinds) or kinds[1] == "text":
        return True
    if kinds == ("number", "number"):
        return piece.string.startswith("/", piece.end()) or not piece[0].isascii()  # a mixed number
    return (kinds[0] == "name" and last[0] not in "π∞") or kinds[1] == "name"


def _trimmed(run: list[re.Match[str]]) -> Iterator[MathRun]:
    """Without a bracket that is never closed, or a sign at either end. Its items then stand alone."""
    opened: list[int] = []
    for index, piece in enumerate(run):
        if piece.lastgroup == "open":
            opened.append(index)
        elif piece.lastgroup == "close" and opened:
            opened.pop()
        elif piece.lastgroup == "close" or (piece.lastgroup == "comma" and not opened):
            yield from _trimmed(run[:index])
            yield from _trimmed(run[index + 1 :])
            return
    if opened:
        yield from _trimmed(run[: opened[0]])
        yield from _trimmed(run[opened[0] + 1 :])
        return
    first = next((i for i in range(len(run)) if _can_start(run, i)), len(run))
    last = next((i for i in reversed(range(len(run))) if run[i].lastgroup not in ("sign", "times")), -1)
    kinds = [piece.lastgroup for piece in run[first : last + 1]]
    if kinds != ["letter"] and any(kind in _OPERANDS for kind in kinds):
        span = Span(run[first].start(), run[last].end())
        yield MathRun(span, span)


def _can_start(run: list[re.Match[str]], index: int) -> bool:
    piece = run[index]
    if piece.lastgroup != "sign":
        return piece.lastgroup in (*_OPERANDS, "open") or piece[0] == "|"
    touches_next = index + 1 < len(run) and run[index + 1].start() == piece.end()
    follows_word = re.match(f"[{_LETTER}]", piece.string[piece.start() - 1 : piece.start()])
    return piece[0] in "-−–±" and touches_next and not follows_word
