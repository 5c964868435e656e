"""Short quotations of the user's mathematics, without its markup."""

import re
from functools import lru_cache

from atomgraph.maths.parser import read
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Relation, is_read, walk
from atomgraph.parse.text.tex import find_regions

_MAX_QUOTE = 90
_PLAIN = re.compile(r"[^\\*<{}\n\r&]*")
_ANNOTATION_OR_BOLD = re.compile(r"<<[^<>]*>>|<<|>>|\*\*|\\[()\[\]]")
# Markup that has no structure. Taking it off directly keeps the writer's dollar signs, units and commas.
_SIGNS = {r"\times": "×", r"\cdot": "×", "*": "×", r"\div": "÷", r"\approx": "≈", r"\$": "$", r"\%": "%"}
_SIMPLE = re.compile(
    r"\\(?:times|cdot|div|approx)(?![a-z])|\\[$%]|\*|&|\\[\\,; ]|\\!"
    r"|(?:\\(?:text[a-z]*|mathrm|boxed) ?\{|\{(?=,))(?P<inside>[^{}]*)(?:\}|$)"
)


def without_markup(text: str) -> str:
    """For labels and messages only. TeX that cannot be read stays as written, for a page to typeset."""
    return _without_markup(text[: 6 * _MAX_QUOTE])


@lru_cache(maxsize=1024)  # each sample of a problem has its question and givens
def _without_markup(text: str) -> str:
    text = text.replace(" * ", " × ")
    if _PLAIN.fullmatch(text):
        return shortened(text)
    if text.startswith("<<") and text.endswith(">>"):
        text = text[2:-2]
    parts, position = [], 0
    for region in find_regions(text):
        parts += [_spelled(text[position : region.outer.start]), _spelled(region.inner.of(text), is_tex=True)]
        position = region.outer.end
    return shortened(" ".join("".join([*parts, _spelled(text[position:])]).split()))


def _spelled(text: str, is_tex: bool = False) -> str:
    text = _ANNOTATION_OR_BOLD.sub("", text)
    # A span may begin or end inside a box.
    unclosed = text.count("{") - text.count("}")
    text = text + "}" * unclosed if unclosed >= 0 else "".join(text.rsplit("}", -unclosed))
    simple = _SIMPLE.sub(_simplified, _SIMPLE.sub(_simplified, text))
    if not re.search(r"[\\{]", simple):
        return simple
    tree = read(text, is_tex=is_tex)
    is_whole = is_read(tree) and not any(
        isinstance(part, Relation) and "?" in part.signs for part in walk(tree)
    )
    return text.replace(text.strip(), spell(tree)) if is_whole else text


def _simplified(markup: re.Match[str]) -> str:
    if markup["inside"] is not None:
        return markup["inside"]
    return _SIGNS.get(markup[0], "" if markup[0] in ("&", "\\!") else " ")


def shortened(text: str) -> str:
    return text.strip() if len(text) <= _MAX_QUOTE else text[: _MAX_QUOTE - 1].strip() + "…"
