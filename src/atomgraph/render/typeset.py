"""Markdown and LaTeX made readable, without losing where each piece stands in the user's text.

Maths libraries drop those offsets, and without them a number cannot be pointed at.
Notation that is not known here stays as it was written.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from atomgraph.span import Span

_MAX_DEPTH = 20

_SYMBOLS = {
    "times": "×", "cdot": "·", "div": "÷", "pm": "±", "approx": "≈", "neq": "≠", "ne": "≠", "equiv": "≡",
    "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">", "sim": "∼", "in": "∈", "mid": "|",
    "to": "→", "rightarrow": "→", "Rightarrow": "⇒", "implies": "⇒", "iff": "⇔", "therefore": "∴",
    "ldots": "…", "dots": "…", "cdots": "⋯", "infty": "∞", "circ": "°", "angle": "∠", "triangle": "△",
    "lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "sum": "∑", "prod": "∏", "int": "∫",
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "Delta": "Δ", "theta": "θ", "lambda": "λ",
    "mu": "μ", "pi": "π", "sigma": "σ", "phi": "φ", "omega": "ω",
    "quad": " ", "qquad": " ", ",": " ", ";": " ", ":": " ", " ": " ", "\\": "\n",
    **dict.fromkeys(("(", ")", "[", "]", "!", "left", "right", "big", "Big", "displaystyle"), ""),
    **{same: same for same in (*"$%&#_{}", "sin", "cos", "tan", "log", "ln", "gcd", "min", "max", "mod")},
}  # fmt: skip

_ROLES = {
    **dict.fromkeys(("frac", "dfrac", "tfrac"), "numerator"),
    **dict.fromkeys(("text", "textrm", "textit", "mathrm", "mbox", "operatorname"), "plain"),
    **dict.fromkeys(("textbf", "mathbf"), "strong"),
    "boxed": "boxed",
    "sqrt": "root",
    "overline": "repeating",
    "^": "power",
    "_": "index",
}

# A pair of dollar signs is maths, not money, if it hugs its content and no amount follows it.
_TOKEN = re.compile(
    r"""
      (?P<hidden>\$\$ | \\(?:begin|end)\{[a-z]{1,12}\*?\} | &(?=[ ]?(?:=|\\[a-z])))
    | (?<![\w$])\$(?P<inline>(?!\s)(?:\\.|[^$\\\n]){1,500}+(?<!\s))\$(?![\d<]|\.\d)
    | (?<![\w)])\*\*(?P<strong>(?!\s)[^\n]{1,500}?(?<!\s))\*\*
    | ^[ ]{0,8}\#{1,6}[ ]+(?P<heading>[A-Za-z*][^\n]*)
    | ^(?P<numbering>Step[ ]\d{1,4}[:.]|\d{1,3}[.)])(?=[ ])
    | <<(?P<annotation>[^<>\n=]{1,200}=[^<>\n]{1,200})>>
    | \^(?P<power>-?\d+(?:\.\d+)?|[a-z]\b)
    | (?<=\b[A-Za-z])_(?P<index>\d+|[a-z]\b)
    | \^?(?P<degree>\\circ\b|\{\\circ\})
    | \{(?P<comma>,)\}
    | (?P<opening>\\[a-z]+|[_^])\{
    | \\(?P<symbol>[A-Za-z]+|.)
    | (?P<brace>[{}])
    """,
    re.VERBOSE | re.MULTILINE,
)


class Run(NamedTuple):
    """`text` is shown in place of the characters at `span`."""

    span: Span
    text: str

    def lines(self) -> Iterator[Run]:
        start = self.span.start
        for line in self.text.split("\n"):
            yield Run(Span(start, start + len(line)), line)
            start += len(line) + 1


@dataclass(slots=True)
class Group:
    role: str
    children: list[Fragment] = field(default_factory=list)


Fragment = Run | Group


def typeset(text: str, span: Span, depth: int = 0) -> list[Fragment]:
    """The part of `text` at `span`. A group that is still open at its end is closed there."""
    stack = [Group("plain")]
    position = span.start

    def show(start: int, end: int, shown: str | None = None) -> None:
        if shown := text[start:end] if shown is None else shown:
            stack[-1].children.append(Run(Span(start, end), shown))

    def enter(role: str) -> None:
        stack.append(Group(role))
        stack[-2].children.append(stack[-1])

    while depth + len(stack) < _MAX_DEPTH and (token := _TOKEN.search(text, position, span.end)):
        show(position, token.start())
        position = token.end()
        match token.lastgroup, token[token.lastgroup or 0]:
            case "hidden", _:
                pass
            case "degree", _:
                show(*token.span(), "°")
            case "comma", _:
                show(*token.span(), ",")
            case "symbol", name:
                show(*token.span(), _SYMBOLS.get(name))
            case "opening", command if role := _ROLES.get(command.lstrip("\\")):
                if role == "numerator":
                    enter("fraction")
                enter(role)
            case ("opening", _) | ("brace", "{"):
                enter("braced")
                show(*token.span())
            case "brace", _:
                if len(stack) == 1 or stack[-1].role == "braced":
                    show(*token.span())
                if stack[-1].role == "numerator" and text.startswith("{", position, span.end):
                    stack.pop()
                    enter("denominator")
                    position += 1
                elif len(stack) > 1:
                    del stack[-2 if stack[-2].role == "fraction" else -1 :]
            case str(role), _:
                inner = typeset(text, Span(*token.span(role)), depth + len(stack))
                stack[-1].children.append(Group(role, inner))
    show(position, span.end)
    return stack[0].children


def flatten(fragments: Iterable[Fragment]) -> Iterator[Run]:
    """The same on one line, for where nothing can be stacked or raised."""
    last = ""
    for run in _runs(fragments):
        if run is not _GAP or last.isdigit():
            last = run.text[-1:]
            yield run


_NOWHERE = Span(0, 0)
_GAP = Run(_NOWHERE, " ")  # keeps 2\frac{1}{2} from reading as 21/2
_SIGNS = {"numerator": "", "denominator": "/", "power": "^", "index": "_", "root": "√"}


def _runs(fragments: Iterable[Fragment]) -> Iterator[Run]:
    for fragment in fragments:
        if isinstance(fragment, Run):
            yield fragment
            continue
        inner = list(_runs(fragment.children))
        before = after = ""
        if fragment.role == "fraction":
            yield _GAP
        elif fragment.role == "annotation":
            before, after = "<<", ">>"
        elif fragment.role == "repeating":
            before, after = "(", ")"
        elif fragment.role in _SIGNS:
            simple = re.fullmatch(r"[\w.,$%]*", "".join(run.text for run in inner))
            before, after = (_SIGNS[fragment.role], "") if simple else (_SIGNS[fragment.role] + "(", ")")
        yield from (run for run in (Run(_NOWHERE, before), *inner, Run(_NOWHERE, after)) if run.text)
