"""TeX that the tree does not hold, as MathML from latex2mathml.

Only listed elements and attributes of its output are kept, so no link, colour or style gets through.
"""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from atomgraph.maths.notation import FUNCTIONS
from atomgraph.render.typeset.mathml import OVERLINED, TIGHT, Tag, TypesetError, operator, row
from atomgraph.span import Span

_MAX_CHARACTERS = 4_000
_MAX_DEPTH = 60
# Macros can grow without bound.
_DEFINITION = re.compile(r"\\(?:def|newcommand|newenvironment|DeclareMathOperator)")
# Common spellings that the library misreads.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(arg|lcm|cis|sgn)(?![A-Za-z])", r"\\operatorname{\1}"),
        (r"\\renewcommand\{\\arraystretch\}\{[0-9.]+\}|\\cline\{[0-9-]+\}|@\{[^{}]*\}", ""),
        (r"\\pmod ?(\{[^{}]*\}|\w)", r"\\ (\\text{mod }\1)"),
        (r"\\overarc(?![A-Za-z])", r"\\overset{\\frown}"),
        (r"\\vphantom\{[^{}]*\}", ""),
        (r"\\cancelto(\{[^{}]*\})(\{[^{}]*\})", r"\\cancel\2^\1"),
        (r"(?<!\\)%", r"\\%"),
        (r"(\\[dt]?binom) ?([0-9]) ?([0-9])", r"\1{\2}{\3}"),
        (r"(\\(?:begin|end))\{(?:aligned|gathered|eqnarray\*?)\}", r"\1{align*}"),
        (r"(?<=[0-9]) ?(?=in|mm|cm|pt|em|ex|pc|bp|dd|cc|sp|mu)", "{}"),
    )
]
_LEAVES = frozenset({"mi", "mn", "mo", "mtext", "mspace"})
_LAYOUTS = frozenset(
    {"mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"}
    | {"mtable", "mtr", "mtd", "mphantom"}
)
_KEPT = {
    "accent": "true|false",
    "columnalign": "left|right",
    "form": "prefix|postfix",
    "linethickness": "0",
    "mathvariant": "normal|bold",
    "notation": "box|(?: ?(?:updiagonal|downdiagonal|horizontal)strike)+",
    "stretchy": "true|false",
    "width": r"[0-2](?:\.[0-9]+)?em",
}
_THOUSANDS = re.compile(r"[0-9]{3}(?:\.[0-9]+)?")
_TIGHT_SIGNS = frozenset("|‖/!%()[]")
_OPENS_OPERAND = frozenset("=≈≠<≤>≥≡∈→⇒+−±×·⋅÷/,([{")


def from_tex(text: str, span: Span) -> Tag:
    """Raises `TypesetError` if the TeX is malformed or over a limit."""
    from latex2mathml.converter import convert_to_element  # slow to import, and most formulas need none of it

    source = span.of(text)
    if len(source) > _MAX_CHARACTERS or _DEFINITION.search(source):
        raise TypesetError
    for pattern, replacement in _RESPELLINGS:
        source = pattern.sub(replacement, source)
    try:
        element = convert_to_element(source)
    except Exception as error:  # its errors have no common class, and bad input also raises built-in ones
        raise TypesetError from error
    return _Cleaner(text, span).tag(element, 0)


class _Cleaner:
    """The library keeps no offsets, so each number is found again in the text, in reading order."""

    def __init__(self, text: str, span: Span) -> None:
        self._text = text
        self._position, self._end = span

    def tag(self, element: Element, depth: int) -> Tag:
        if depth > _MAX_DEPTH:
            raise TypesetError
        attributes = " ".join(
            f'{name}="{value}"'
            for name, value in element.attrib.items()
            if name in _KEPT and re.fullmatch(_KEPT[name], value)
        )
        if element.tag in _LEAVES and not len(element):
            return self._leaf(element.tag, html.unescape(element.text or ""), attributes)
        children = [self.tag(child, depth + 1) for child in element]
        if element.tag == "mover" and children[-1].text == "―":  # Chromium does not stretch this bar
            return Tag("mrow", tuple(children[:-1]), attributes=OVERLINED)
        if element.tag in _LAYOUTS and element.tag not in ("msqrt", "mtd"):
            return Tag(element.tag, tuple(children), attributes=attributes)
        name = element.tag if element.tag in _LAYOUTS else "mrow"
        return Tag(name, tuple(_spaced(children)), attributes=attributes)

    def _leaf(self, name: str, text: str, attributes: str) -> Tag:
        if name == "mtext":
            text = re.sub(r"\\(?=\W)", "", text)
        elif text in FUNCTIONS:
            return operator(text, 'lspace="0.17em" rspace="0.1em"')
        elif text in _TIGHT_SIGNS:
            return operator(text, f"{attributes} {TIGHT}")
        elif text == "&":
            return row()
        if name == "mn" and (start := self._text.find(text, self._position, self._end)) >= 0:
            self._position = start + len(text)
            return Tag(name, text=text, attributes=attributes, span=Span(start, self._position))
        return Tag(name, text=text, attributes=attributes)


def _spaced(tags: list[Tag]) -> Iterator[Tag]:
    """Tells a negative number from a subtraction, and a thousands comma from a list."""
    for before, tag, after in zip([None, *tags], tags, [*tags[1:], row()], strict=False):
        if tag.text in ("−", "+", "±") and (before is None or before.text in _OPENS_OPERAND):
            yield operator(tag.text, 'form="prefix"')
        elif tag.text == "," and before and before.name == "mn" and _THOUSANDS.fullmatch(after.text):
            yield operator(",", 'rspace="0"') if after.span.start == before.span.end + 1 else tag
        else:
            yield tag
