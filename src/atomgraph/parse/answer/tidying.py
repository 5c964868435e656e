"""An answer as people type it, respelled in the notation that `maths` reads."""

import re

from atomgraph.maths.numerals import exact
from atomgraph.parse.prose.lexer import prose_tokens
from atomgraph.parse.prose.numbers import NUMBER_WORDS
from atomgraph.parse.prose.syntax import Form
from atomgraph.parse.text.characters import CURRENCIES, VisibleText
from atomgraph.parse.text.conventions import uses_decimal_comma
from atomgraph.span import Span

PRECISION = r"(?:\(|\s)(?:to\s)?[0-9]\s?(?:d\.?p\b|s\.?f\b|decimal\splaces?|sig[a-z.]{0,8}\sfig[a-z]*)\.?\)?"
_NUMBER = r"[0-9](?:[0-9.]|,(?:\\!)?[0-9]|\{,\})*(?<!\.)"
_STYLE = r"\\(?:text[a-z]{0,6}|math(?:rm|bf|it|sf)|mbox|boldsymbol|underline|emph) ?"
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # TeX that went through JSON without its backslashes doubled.
        (r"\t(?=ext|imes)", r"\\t"),
        (r"\f(?=rac)", r"\\f"),
        # Markup.
        (r"<sup>(.{1,20}?)</sup>", r"^{\1}"),
        (r"(?<!\\)\\[()\[\]]|`|(?<![\w)])\*\*(?! )|\*\*(?![\w(]| [\w(])|\\(?:left|right)\b\.?", ""),
        (r"(?:(?<!\\)\\[ ;:]|(?<![0-9])\\,|\\,(?![0-9])|[~\s])+", " "),
        (r"\b[A-Z][a-z]{2,}(?: [0-9])?: ", ""),
        (r"(?<=[0-9])\^?\{?(?:\\[a-z]{4,6}\{ ?)?(?:st|nd|rd|th)\b(?:\}\}?| ([a-z ]+)\})?", r" \1"),
        (_STYLE + r"\{ ?([ei]|[^{}]*[^A-Za-z {}][^{}]*)\}", r" \1 "),
        (r"\((or [^()]*)\)", r"\1"),
        (r"\b([a-z])1( ?=.*)\b\1 ?2(?= ?=)", r"\1_1\2\1_2"),
        # Numbers.
        (rf"(?<=[0-9a-z]) ?{PRECISION} *$", ""),
        (r"(\$[0-9.]+)[kK]\b", r"\1 thousand"),
        (r"(\$[0-9.]+)M\b", r"\1 million"),
        (rf"\\\$ ?({_NUMBER})", r"\1 dollars "),
        (rf"^([^$]*)\$({_NUMBER})([^$]*)$", r"\1\2 dollars \3"),
        (r"(?<=[0-9]),(?=0[0-9]\b(?!,))|(?<=[0-9]),(?=[0-9]{2} ?€)", "."),
        (rf"\\?\$|[{CURRENCIES}]|\\(?:euro|pounds)\b", ""),
        (r"¢", " cents"),
        (r"(?<=[0-9])[ \u2009\u202f](?=[0-9]{3}\b(?!/))", ""),
        (r"(?<=[0-9])[eE]\+?(-?[0-9]{1,3})\b(?<![eE]-[0-9](?=\}))", r"\\times10^{\1}"),
        (r"(?<![0-9./^])([0-9]+) (?:and )?([0-9]+)/([0-9]+)", r"\1\\frac{\2}{\3}"),
        (r"(?i)\b(?:negative|minus) (?=[0-9])", "-"),
        (r"(?i)(?<!\\)\b(?:infinity|inf|oo)\b", "∞"),
        (r"(?:°|\^\{?\\circ\}?) ?(?:\\[a-z]{4,6}\{ ?[CF]\}|[CF]\b)", " degrees"),
        # Sets.
        (r"(?<=[)\]]) ?(?:U|\\(?:cupdot|sqcup|bigcup)) ?(?=[(\[\\])", "∪"),
        (r"^ *\\?\{ ?[a-z] ?(?:\\in ?\\mathbb\{R\} ?)?(?:\||\\mid|:)(.*?)\\?\} *$", r"\1"),
        (r"^ *(?:\\mathbb\{R\}|ℝ) ?(?:\\setminus|\\backslash|-|\\) ?\\?\{([^,]*?)\\?\} *$", r"x ≠ \1"),
        (r"^ *\{([^{}]*,[^{}]*)\} *$", r"\\{\1\\}"),
        # What an answer holds for is no part of its value.
        (r",? *(?:\\text\{ ?)?\b(?:for (?:all|any|every|some|integer)|where)\b.*", ""),
        (r"(?:,|\\quad|\() *[kmn] ?(?:\\in|∈) ?(?:\\mathbb\{Z\}|[Zℤ])\)?", ""),
        (r"^ *\(a\)(.*?)[,;]? \(b\)(.*?)[,;]? \(c\)", r"a = \1, b = \2, c = "),
        (r"^ *\(a\)(.*?)[,;]? \(b\)", r"a = \1, b = "),
    )
]
_WORD = re.compile("[a-z]+")
_LAST_LETTER = re.compile(r"(?<=[0-9]) ?(?=([a-z])(?:\^\{?[23]\}?|[²³])?$)")
_ONE_NUMBER = re.compile(r"[^0-9]*[0-9]+(?:\.[0-9]{3})*(?:,[0-9]+)?[^0-9]*")


def as_the_problem_means(answer: str, problem: str) -> str:
    """1.200,5 as 1200.5 where the problem is written that way, and 2m as a product where it has an m."""
    if _ONE_NUMBER.fullmatch(answer) and uses_decimal_comma(answer, problem):
        return answer.replace(".", "").replace(",", ".")
    if (last := _LAST_LETTER.search(answer)) and re.search(
        rf"(?:[$(=+-] ?|\bof ){last[1]}\b(?![/^²])", problem
    ):
        return f"{answer[: last.start()]}*{answer[last.end() :]}"
    return answer


def tidied(answer: str) -> str:
    text = _in_digits(VisibleText(answer).text.strip())
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return text.strip(" .,;:。")


def _in_digits(text: str) -> str:
    if NUMBER_WORDS.isdisjoint(_WORD.findall(text.lower())):
        return text
    for token in reversed(prose_tokens(text, Span(0, len(text)))[0]):
        if token.quantity and token.quantity.form is Form.WORDS:
            percent = "%" if token.quantity.unit == "%" else ""
            text = text[: token.start] + exact(token.quantity.value) + percent + text[token.end :]
    return text
