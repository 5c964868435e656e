"""MathML as plain data, whose leaves know their place in the user's text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atomgraph.maths.tree import NOWHERE
from atomgraph.span import Span

TIGHT = 'lspace="0" rspace="0"'  # the attributes of an operator with no space round it
OVERLINED = 'notation="top"'

_RAISED = str.maketrans("0123456789+−n∘′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ°′")
_LOWERED = str.maketrans("0123456789+−", "₀₁₂₃₄₅₆₇₈₉₊₋")
_SPACED = frozenset("=≈≠<≤>≥≡∈→⇒+−±×⋅÷∘∪∩")
_SIMPLE = re.compile(r"√?[\w.,$%∞]*|\([^()]*\)")


class TypesetError(Exception):
    """This writer cannot show the text as it was written."""


class Tag(NamedTuple):
    """`attributes` is written into the page as it is, so it never holds a user's text."""

    name: str
    children: tuple["Tag", ...] = ()
    text: str = ""
    attributes: str = ""
    span: Span = NOWHERE


def row(*children: Tag) -> Tag:
    return children[0] if len(children) == 1 else Tag("mrow", children)


def operator(text: str, attributes: str = "") -> Tag:
    return Tag("mo", text=text, attributes=attributes)


def descendants(tag: Tag) -> Iterator[Tag]:
    yield tag
    for child in tag.children:
        yield from descendants(child)


def bracketed(opening: str, inside: Tag, closing: str) -> Tag:
    """The brackets grow only round what is tall, since a power alone would make them uneven."""
    is_tall = any(tag.name in ("mfrac", "mtable") for tag in descendants(inside))
    size = f'stretchy="{str(is_tall).lower()}" {TIGHT}'
    return row(operator(opening, size), inside, operator(closing, size))


def one_line(tag: Tag) -> str:
    """The formula as plain Unicode, for a terminal."""
    parts = [one_line(child) for child in tag.children]
    match tag.name, parts:
        case "mfrac", [top, bottom]:
            return f"{top} choose {bottom}" if tag.attributes else f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "mroot", [operand, index]:
            return f"{index.translate(_RAISED)}√{_grouped(operand)}"
        case "msup", [base, above]:
            return base + _script(above, _RAISED, "^")
        case (("msub" | "munder"), [base, below]):
            return base + _script(below, _LOWERED, "_")
        case (("msubsup" | "munderover"), [base, below, above]):
            return f"{base}{_script(below, _LOWERED, '_')}{_script(above, _RAISED, '^')} "
        case "mrow", _ if tag.attributes == OVERLINED:
            return "".join(f"{character}\u0305" for character in "".join(parts))
        case "mrow", _ if "strike" in tag.attributes:
            return "".join(f"{character}\u0336" for character in "".join(parts))
        case (("mtable" | "mtr"), _):
            return ("; " if tag.name == "mtable" else ", ").join(filter(None, parts))
        case (("mspace" | "mphantom"), _):
            return " "
        case "mo", _ if tag.text in _SPACED and "prefix" not in tag.attributes:
            return f" {tag.text} "
    return tag.text.replace("\xa0", " ") + "".join(parts)


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _script(text: str, small: dict[int, int], sign: str) -> str:
    tight = text.replace(" ", "")
    return tight.translate(small) if set(map(ord, tight)) <= small.keys() else sign + _grouped(tight)
