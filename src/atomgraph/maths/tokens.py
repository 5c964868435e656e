"""Mathematical text to tokens. Spacing, sizing and other layout is skipped, and no offset moves."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from atomgraph.language.english import English
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.notation import NESTING, SIGNS, MathKind
from atomgraph.span import Span


@dataclass(slots=True)
class MathToken:
    """`name` is the sign's name in `notation.SIGNS`, or else the text."""

    kind: MathKind
    name: str
    start: int
    end: int


INVISIBLE = "\u00ad\u200b-\u200f\u2060-\u2064\ufe0e\ufe0f\ufeff"
_DOUBLED = r"\\(?=\\(?:[dt]?frac|sqrt|pi|times|cdot|left|right|text|infty|circ|pm)\b)"  # as JSON leaves it
_LAYOUT = rf"""{_DOUBLED} | [~{INVISIBLE}✅✓✔☑]+ | \Z | \\[,;:!\ ] | \\?\$ | \\(?:left|right)\.
  | \\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|limits|boxed|fbox
      |nonumber|notag|checkmark|allowbreak)(?![A-Za-z])
  | \\(?:tag\*?|label|[hv]space|[hv]?phantom)\{{[^{{}}]{{0,40}}\}}"""
_THOUSANDS = r"(?:,\\!\ ?|\{,\}|\\,|,)[0-9]{3}"
_WHOLE = rf"(?<![0-9],) [1-9][0-9]{{0,2}} (?:{_THOUSANDS})++ (?![0-9]|,[0-9]) | [0-9]++"
_DECIMALS = r"\.[0-9]*+\\(?:overline|bar)(?:\{[0-9]+\}|\ ?[0-9]) | \.[0-9]++ (?:\.\.\.|…|\\l?dots\b)?"
DOT_FOR_TIMES = r"\.(?:(?<=[a-z0-9)}]\.)(?=\\?(?:sin|cos|tan|ln|log)(?![a-z]{2})|e\^)|(?<=\)\.)(?=\())"
# The first that matches wins, and the commonest come first.
_PATTERNS = {
    "line": r"\\(?=\r?\n)",  # \\ that has lost a backslash on its way through JSON
    "single": r"[(){}\[\],_] | [-+=](?![>=?/]) | \^(?![\ {]{0,3}[\\°])",
    "times": rf"x (?: (?<=[0-9)!]\ x)(?=\ [0-9(]) | (?<=[0-9]x)(?=[0-9]) ) | {DOT_FOR_TIMES}",
    "letters": r"[tx-z](?=(?:sin|cos|tan|ln)\b)|"  # 2xsin(3x)
    "[A-Za-z]+(?:['’](?:s|t|ll|ve|re|d|m)\\b)?",
    "number": rf"(?:{_WHOLE}) (?:{_DECIMALS})? | {_DECIMALS}",
    "layout": _LAYOUT,
    "named": r"\\mathop\{\\text\{(?P<function>[a-z]+)\}\}",
    "words": r"\\(?:text[a-z]{0,6}|mathrm|mbox|operatorname)\ ?\{ (?P<text>[^{}]{0,200}) \}",
    "environment": r"""\\(?P<edge>begin|end)\{(?P<name>[A-Za-z]{1,20})\*?\}
        (?:(?<=array\})\{(?:[lcr|\ ]|@\{[^{}]{0,12}\}){0,40}\})?""",
    "degree": r"\^\ ?(?:\\circ|\{\ ?\\circ\ ?\}|\{?°\}?)",
    "power": r"(?<=[\w)])\*\*(?=[\w(]) | (?<=[\w)]\ )\*\*(?=\ [\w(])",
    "digits": r"(?<=[0-9])\.(?=[a-z]|\([0-9]|\\(?:overline|underline|dot))",
    "raised": "⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]+",
    "lowered": "[₀-₉ₐ-ₜᵢⱼᵣ]+",
    "fraction": "[¼-¾⅐-⅞]",
    "sign": r"""\\mathbb\{R\} | \\not\ ?(?:=|\\equiv) | \\[A-Za-z]+ | \\\\(?:\[[0-9.]+[a-z]{2}\])? | \\.
        | <=> | \+/- | [=-]> | [<>=:?]= | =\? | (?<=\ )!= | \*\* | \.\.\. | .""",
}
_ANY_PATTERN = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items())
_TOKEN = re.compile(rf"\s*+(?:{_ANY_PATTERN})", re.X | re.S)
_MATRICES = frozenset({"matrix", "pmatrix", "bmatrix", "vmatrix"})
_ROWS = frozenset(
    {"align", "aligned", "alignat", "equation", "eqnarray", "gather", "gathered", "split", "multline"}
)
_SHORT_WORD = re.compile(
    "a[mnst]|b[ey]|[dgnst]o|eg|[hmw]e|i[efnst]|my|o[fhknr]|u[ps]|vs"
    "|[ckm]m|[km]g|m[il]|ft|hr|lb|oz|pm|sq|yd|st|nd|rd|th"
)
_OPERAND = re.compile(r"(?:(?<=[-+=−0-9])|(?<=[-+=−] ))[a-z]+ ?(?:[-+=−^²).,\n]|\Z)")
_PAIR = re.compile(r"[0-9]+(?:,[1-9][0-9]{2})+")
_MAX_PRODUCT = 3  # letters side by side; more make a word, unless they follow the alphabet


def tokenize(text: str, span: Span, is_tex: bool) -> list[MathToken]:
    """In TeX, letters side by side are a product. In plain text most are a word."""
    tokens: list[MathToken] = []
    for match in _TOKEN.finditer(text, *span):
        group = match.lastgroup or ""
        written, (start, end) = match[group], match.span(group)
        if group in ("single", "sign"):
            kind, name = SIGNS.get(written) or _sign(written)
            tokens.append(MathToken(kind, name, start, end))
        elif group == "letters":
            if len(written) == _MAX_PRODUCT and _names_a_function(written, text, end):
                tokens.append(MathToken(MathKind.LETTER, written, start, end))
            elif (whole := _ONE_TOKEN[is_tex](written)) and not _is_an_operand(written, text, start):
                tokens.append(MathToken(whole[0], whole[1], start, end))
            else:
                tokens += [
                    MathToken(MathKind.LETTER, letter, at, at + 1) for at, letter in enumerate(written, start)
                ]
        elif group == "number":
            if "," in written and _is_pair(text, start, end):
                tokens += _parts_of_pair(written, start)
            else:
                tokens.append(MathToken(MathKind.NUMBER, written, start, end))
        elif group != "layout":
            tokens += _special(match, written, start, end)
    return tokens


def _sign(written: str) -> tuple[MathKind, str]:
    spelling = "≠" if written == "!=" else written[:2] if written[:2] == "\\\\" else written.replace(" ", "")
    return SIGNS.get(spelling, (MathKind.UNKNOWN, written))


def _names_a_function(letters: str, text: str, end: int) -> bool:
    """Three letters before a bracket, as in ord(a), unless they follow the alphabet as in xyz(x + 1)."""
    return text.startswith(("(", "\\left("), end) and letters not in SIGNS and not _is_product(letters, False)


def _is_an_operand(letters: str, text: str, start: int) -> bool:
    """Whether a short word has a sign on one hand and no word on the other, as in v = u + at."""
    return letters in English.products and _OPERAND.match(text, start) is not None


def _is_pair(text: str, start: int, end: int) -> bool:
    """Whether what looks like one number is a pair in brackets: (126,294)."""
    return (
        _PAIR.fullmatch(text, start, end) is not None
        and text[max(0, start - 2) : start].rstrip("-").endswith(("(", "[", "\\{"))
        and text.startswith((")", "]", "\\}", "\\right", "^"), end)
    )


def _parts_of_pair(written: str, start: int) -> Iterator[MathToken]:
    for part in re.finditer("[0-9]+|,", written):
        kind = MathKind.SEPARATOR if part[0] == "," else MathKind.NUMBER
        yield MathToken(kind, part[0], start + part.start(), start + part.end())


def is_word(letters: str) -> bool:
    """Whether letters in plain text are no mathematics."""
    return _as_one_token(letters, False) == (MathKind.WORDS, letters)


def _as_one_token(letters: str, is_tex: bool) -> tuple[MathKind, str] | None:
    """Their kind and name, or None for a product."""
    if letters in SIGNS:
        return SIGNS[letters]
    if len(letters) == 1 or (letters.isupper() and (is_tex or letters not in English.shouted)):
        return MathKind.LETTER, letters  # a length such as AB is one name
    return None if _is_product(letters, is_tex) else (MathKind.LETTER if is_tex else MathKind.WORDS, letters)


_ONE_TOKEN = {
    is_tex: cache_short_texts(4096)(partial(_as_one_token, is_tex=is_tex)) for is_tex in (False, True)
}


def _is_product(letters: str, is_tex: bool) -> bool:
    if letters in "abcde pqrs wxyz":
        return True
    if is_tex:
        return len(letters) <= _MAX_PRODUCT and letters.isalpha()
    return len(letters) == 2 and not _SHORT_WORD.fullmatch(letters.lower())


def _are_upright_letters(text: str) -> bool:
    """Some set i and e upright, and scanned pages any letter. A run of the alphabet is no unit or word."""
    return text in "abcde i pqr xyz" and text not in ("c", "d", "cd") and text.isalpha()


def _special(match: re.Match[str], written: str, start: int, end: int) -> Iterator[MathToken]:
    match match.lastgroup:
        case "named":
            yield from _words(match["function"], start, end)
        case "words" if written.startswith("\\mathrm") and _are_upright_letters(match["text"]):
            yield from tokenize(match.string, Span(*match.span("text")), is_tex=True)
        case "words" if match["text"] in (" sec", " min"):  # units, and no functions
            yield MathToken(MathKind.WORDS, match["text"].strip(), start, end)
        case "words":
            yield from _words(match["text"].strip(), start, end)
        case "environment":
            yield from _environment(match["edge"], match["name"], start, end)
        case "digits":  # 0.abab
            yield MathToken(MathKind.UNKNOWN, written, start, end)
        case "line":
            yield MathToken(MathKind.SEPARATOR, "line", start, end)
        case "degree":
            yield MathToken(MathKind.POSTFIX, "°", start, end)
        case "times":
            yield MathToken(MathKind.OPERATOR, "×", start, end)
        case "power":
            yield MathToken(MathKind.POSTFIX, "^", start, end)
        case "raised" | "lowered":
            yield MathToken(MathKind.POSTFIX, "^" if match.lastgroup == "raised" else "_", start, start)
            yield from _spelled_out(written, start, end)
        case "fraction":
            yield MathToken(MathKind.COMMAND, "frac", start, start)
            yield from _spelled_out(written, start, end)


def _spelled_out(written: str, start: int, end: int) -> Iterator[MathToken]:
    """The tokens that ², ₁ or ½ stand for, each with the span of the whole."""
    plain = "{" + unicodedata.normalize("NFKC", written).replace("⁄", "}{") + "}"
    return (
        MathToken(token.kind, token.name, start, end) for token in tokenize(plain, Span(0, len(plain)), True)
    )


def _words(words: str, start: int, end: int) -> Iterator[MathToken]:
    if words in SIGNS:
        yield MathToken(*SIGNS[words], start, end)
    elif words.replace(" ", "") == "(mod":
        yield from (
            MathToken(MathKind.OPEN, "(", start, end),
            MathToken(MathKind.OPERATOR, "mod", start, end),
        )
    elif words:
        yield MathToken(MathKind.WORDS, " ".join(words.split()), start, end)


def _environment(edge: str, name: str, start: int, end: int) -> Iterator[MathToken]:
    if name in _ROWS:
        yield MathToken(MathKind.SEPARATOR, "line", start, end)
    else:
        name = name if name in (*_MATRICES, "cases") else "table"
        yield MathToken(MathKind.OPEN if edge == "begin" else MathKind.CLOSE, name, start, end)


def split(
    tokens: list[MathToken], kind: MathKind, name: str = ""
) -> tuple[list[list[MathToken]], list[MathToken]]:
    """The runs between tokens of one kind that stand outside all brackets, and those tokens."""
    runs, cuts, start, depth = [], [], 0, 0
    for index, token in enumerate(tokens):
        if token.kind is kind and depth <= 0 and name in ("", token.name):
            runs.append(tokens[start:index])
            cuts.append(token)
            start = index + 1
        elif token.kind in NESTING:
            depth += NESTING[token.kind]
    return [*runs, tokens[start:]], cuts
