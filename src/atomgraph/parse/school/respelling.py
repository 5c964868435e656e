"""What pupils type, respelled as the TeX that the grammar reads in only one way."""

import re
import unicodedata
from collections.abc import Callable
from itertools import accumulate

from atomgraph.language.school import TaskWords, WorkingWords
from atomgraph.maths.tokens import DOT_FOR_TIMES
from atomgraph.maths.units import read_unit

UNIT_MARK = "·"  # opens the text of a unit, so that "min" is no function
_Respelling = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_FUNCTION = "(?:arc)?(?:sin|cos|tan)|sec|cot|ln|log"
_ARROW = r" ?(?:→|->|\\to|\\rightarrow) ?"
_POINT = r"[-+−]?(?:\\?infty|infinity|inf|∞|[0-9.]*(?:\\?pi|π)(?:/[0-9]+)?|[0-9]+(?:[./][0-9]+)?|e\b)"


def _script(sign: str) -> Callable[[re.Match[str]], str]:
    return lambda found: f"{sign}{{{unicodedata.normalize('NFKC', found[0]).replace('−', '-')}}}"


def _with_comma(found: re.Match[str]) -> str:
    """2,5 is one number in a calculation or before a unit. Alone it may be two, and is left unread."""
    before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
    is_one = before.endswith((*"+×·*÷/",)) or after.startswith((*"+-×·*÷/%=",)) or _unit_at(after, 0)
    return f"{found[1]}{'.' if is_one else '⁇'}{found[2]}"


def _table(*rows: tuple[str, str | Callable[[re.Match[str]], str]]) -> list[_Respelling]:
    return [(re.compile(pattern), plain) for pattern, plain in rows]


_MARKUP = _table(
    (
        r"\\?\$|\\[()\[\]]|[£€✓✔`]|(?<![\w)])\*\*|\*\*(?![\w(])|\\(?:left|right|[bB]igg?|displaystyle|limits)\b",
        "",
    ),
    (rf"\\boxed ?({_GROUP})", lambda found: f" {found[1][1:-1]}"),
    (r"\\(?:text[a-z]{0,4}|mathrm) ?\{((?:[^{}]|\{[^{}]*\})*)\}", r" \1"),
    (r",\\!\ ?|\{,\}", ","),
    (r"\\q?quad\b|\t", "   "),
    (r"(?:\\[,;: ]|[~\u2009\u202f]) *", " "),
    (r" ?\^ ?(?:\\circ|\{\\circ\}) ?", "°"),
    (r"\\Omega\b", "Ω"),
    (r"\\Delta ?", "Δ"),
    ("[−–]", "-"),
    ("[’′]", "'"),
    ("″", "''"),
)
_NOTATION = _table(
    ("[⁻⁺⁽⁾⁰¹²³⁴-⁹ⁿˣᵗʸ]+", _script("^")),
    ("[₀-₉₋ₙ]+", _script("_")),
    (r"(?<![0-9.,/^])[0-9]{1,3}(?: [0-9]{3})+(?![0-9/])", lambda found: found[0].replace(" ", "")),
    (r"(?<![0-9,(\[{])(?<![(\[{]-)([0-9]+),([0-9]{1,2}|[0-9]{4,})(?![0-9]|,[0-9])", _with_comma),
    (DOT_FOR_TIMES, "·"),
    (r"(?<![A-Za-z])e\^(-?[0-9.]*[a-z])(?![a-z])", r"e^{\1}"),
    (r"\^(-?[0-9]+(?:\.[0-9]+)?+)(?!/[0-9])", r"^{\1}"),
    (r"(?<![\w\\])([A-Za-z])_?([0-9]{1,3}|∞)(?= ?=)", r"\1_{\2}"),
    (r"\b(?:log)([0-9]+)(?= [0-9a-z])", r"log_{\1}"),
    (rf"(?<![A-Za-z\\])([a-z]??)({_FUNCTION})([xtθ])(?=({_FUNCTION})|\b)", r"\1 \2 \3 "),
    (rf"(?<![A-Za-z\\])([xt])({_FUNCTION}|sqrt)\b", r"\1 \2"),
    (r"\bcosec\b", "csc"),
    (r"\bIn(?= ?[|(]| ?x\b)", "ln"),  # they look alike in most fonts
    (r"(?:(?<==)|(?<== ))\+-|(?<= )\+-(?=[ √])", "±"),
    (r"^(=? ?[0-9]+)·(?=[0-9]+$)", r"\1⁇"),  # a product, or a raised decimal point
    (rf"([÷/] ?([0-9]+) ?= ?)([0-9]+) ?{WorkingWords.remainder} ?([0-9]+)\b", r"\1\3 + \4/\2"),
    (r" & |∧|\\(?:land|wedge)\b", f" {WorkingWords.both} "),
    (r"∨|\\(?:lor|vee)\b", f" {WorkingWords.either} "),
    (r"^(([a-z]) ?= ?-?[0-9.]+) (?=\2 ?= ?-?[0-9.]+$)", r"\1, "),
    *WorkingWords.abbreviations.items(),
    (r"(?<=[0-9)]) : (?=[-0-9(])", " ⁇ "),  # a division, a ratio or a heading
    (r"(?<=[0-9)}]) [xX] (?=[0-9(])", " × "),
    (r"(?<![0-9.])[0-9]+e[-+][0-9]\b", "⁇"),  # 2e-1 may be twice Euler's number, less 1
    (r"(?<=[0-9])[eE]([-+]?[0-9]{1,3})\b(?![\^(]|\.[0-9])", r" × 10^{\1}"),
    (r"\b0\.([0-9]*?)([0-9]{1,3}?)\2+(?:\.\.\.|…)", r"0.\1\\overline{\2}"),
    (r"d\^\{2\} ?([a-z]) ?/ ?d[a-z]\^\{2\}|\\frac\{d\^\{2\} ?([a-z])\}\{d[a-z]\^\{2\}\}", r"\1\2''"),
    (r"\bd([A-Za-zθ]) ?/ ?d([a-zθ])\b", r"\\frac{d\1}{d\2}"),
    (r"\(d/d([a-z])\)|\bd/d([a-z])\b", r"\\frac{d}{d\1\2}"),
    (rf"\\?\blim ?_? ?[({{\[]? ?([a-z]){_ARROW}({_POINT}) ?[)}}\]]?(?: of\b)?", r"\\lim_{\1 \\to \2} "),
    (rf"(?<=[-+ ]){TaskWords.infinity}\b|(?<=\\to )inf\b", "∞"),
    (rf"\] ?{WorkingWords.between}", r"]_{\1}^{\2}"),
    (rf"∫ ?{WorkingWords.between}(?: of)?", r"∫_{\1}^{\2}"),
    (r"(∫|\\int|\]) ?(\^(?:\{[^{}]*\}|\w))(_(?:\{[^{}]*\}|\w))", r"\1\3\2"),
    (r"(?<=[∫\]])_(-[0-9]+)", r"_{\1}"),
    (r"(?<![\w./^√)}])([0-9]+) ([0-9]+)/([0-9]+)(?![\w.]*[0-9]|[/^])", r"{\1+\\frac{\2}{\3}}"),
    (r"(?<![\w./^√)}])([0-9]+) ?([¼-¾⅐-⅞]|\\frac\{[0-9]\}\{[0-9]+\})(?! ?[a-z(\\])", r"{\1+\2}"),
    (
        r"(?<![\w./^√)}])(?<!/ )(?<!log )(?<!ln )(?<!sin |cos |tan )([0-9]+)/([0-9]+)(?![\w/^(√°!]|\.[0-9])",
        r"\\frac{\1}{\2}",
    ),
    (rf"(%|\\frac\{{[0-9]+\}}\{{[0-9]+\}}|[¼-¾⅐-⅞]) {TaskWords.of} (?=[0-9(\\{{])", r"\1 × "),
)
_SETS = re.compile(rf"(?:(?<=[=∈:] )|(?<=[=∈])|(?<=is )|^){_GROUP}(?=[ .]*$)")
_UNIT_WORD = r"(?:°? ?[CF]\b|[A-Za-zμµΩΩ]+)(?:\^\{-?[1-4]\})?"
_UNIT_WORDS = re.compile(rf"(?:^|[/·]| ?/ ?| )\(?{_UNIT_WORD}\)??")
_AFTER_A_NUMBER = re.compile(r"(?:(?<=[0-9}¼-¾])|(?<=\))(?= ))(?P<gap> *)(?=[A-Za-zμµΩΩ°])")
_AFTER_A_WORD = re.compile(rf"\b(?:{TaskWords.before_a_unit})(?P<gap> )(?=[A-Za-zμµΩΩ])")
_IS_AN_OPERAND = re.compile(r"[(\w']| [b-z]\b| (?:sin|cos|tan)")
_UNIT = rf"\\text\{{{UNIT_MARK}([^{{}}]*)\}}"
_TWO_AMOUNTS = re.compile(rf"(?<![0-9.])[0-9]+ {_UNIT},? (?:{WorkingWords.both} )?[0-9.]+ {_UNIT}")
_RAISED = str.maketrans("-1234", "⁻¹²³⁴")
_MAX_UNIT_WORDS = 5


def without_markup(text: str) -> str:
    return _applied(_MARKUP, text)


def respelled(line: str) -> str:
    """For a line without markup. Its units are left for `with_units`."""
    line = _SETS.sub(lambda found: rf"\{{{found[0][1:-1]}\}}".replace(";", ","), line)
    return _applied(_NOTATION, line)


def _applied(table: list[_Respelling], text: str) -> str:
    for pattern, plain in table:
        text = pattern.sub(plain, text)
    return text


def has_amounts(text: str) -> bool:
    """Whether some number in it plainly has a unit, as the 4m of 4m + 8 has not."""
    units = ((found["gap"], _unit_at(text, found.end())) for found in _AFTER_A_NUMBER.finditer(text))
    return any(unit and (gap or unit[1:2].isalpha() or unit[1:2] == "/") for gap, unit in units)


def with_units(line: str, also_alone: bool = False) -> str:
    """With each unit after a number marked as text and, if asked, each that follows a word such as "into"."""
    for opening in (_AFTER_A_NUMBER, *[_AFTER_A_WORD] * also_alone):
        position = 0
        while found := opening.search(line, position):
            position = found.end() + 1
            if unit := _unit_at(line, found.end()):
                text = re.sub("[{}^]", "", unit).translate(_RAISED) if "^" in unit else unit
                marked = rf"{line[: found.start('gap')]} \text{{{UNIT_MARK}{text}}}"
                line, position = marked + line[found.end() + len(unit) :], len(marked) + 1
    return _TWO_AMOUNTS.sub(_added, line)


def _unit_at(text: str, start: int) -> str:
    """The longest unit that starts there."""
    rest, words = text[start:], list[str]()
    while len(words) < _MAX_UNIT_WORDS and (word := _UNIT_WORDS.match(rest, sum(map(len, words)))):
        words.append(word[0])
    for unit in reversed([*accumulate(words)]):
        unit += ")" * ("(" in unit and rest[len(unit) :].startswith(")"))
        is_named = WorkingWords.not_units.isdisjoint(unit.split()) and unit.count("(") == unit.count(")")
        if is_named and read_unit(unit) and not _IS_AN_OPERAND.match(rest, len(unit)):
            return unit
    return ""


def _added(amounts: re.Match[str]) -> str:
    """3 h 25 min is a sum."""
    large, small = map(read_unit, amounts.groups())
    if not (large and small and (large.size_in(small) or 0) > 1):
        return amounts[0]
    cut = amounts.end(1) + 1 - amounts.start()
    return f"{{{amounts[0][:cut]} + {amounts[0][cut:].lstrip(' ,' + WorkingWords.both)}}}"
