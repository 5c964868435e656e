"""An answer as people type it, respelled in the notation that `maths` reads."""

import re
from collections.abc import Callable
from functools import cache

from atomgraph.language.cues import Cue
from atomgraph.maths.units import read_unit
from atomgraph.parse.answer.measures import read_measure
from atomgraph.parse.answer.spelled import in_digits
from atomgraph.parse.answer.words import WORDS
from atomgraph.parse.text.characters import CURRENCIES, VisibleText

PRECISION = rf"(?:\(|\s)(?:to\s)?[0-9]\s?{WORDS.precision}\.?\)?"
STYLE = r"\\(?:text[a-z]{0,6}|math(?:rm|bf|it|sf)|mbox|bm|boldsymbol|underline|emph) ?"
_NUMBER = r"[0-9](?:[0-9.]|,(?:\\!)?[0-9]|\{,\})*(?<!\.)"
_TEXT = r"\\text\{ ?"
_AMOUNT = rf"(?:{_NUMBER}|\.[0-9]+)(?: (?:[mb]illion|thousand))?"
_CURRENCY_NAMES = {"€": "euros", r"\euro": "euros", "£": "gbp", r"\pounds": "gbp", "¥": "yen", "₹": "rupees"}
_SMALL_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)
_NAMED_PART = r"[a-z]{3,} (?:[-0-9\\][^ ,;]*|\([^()]*\))"
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?|-?\\[dt]?frac\{-?[0-9]{1,9}\}\{[0-9]{1,9}\}")

_UNIT_TAIL = Cue(
    rf"""(?<=[0-9}})π]) (?P<gap>\ ?)
    (?P<unit> (?: (?-x:{STYLE})\{{(?:[^{{}}]|\{{[^{{}}]{{0,8}}\}}){{1,40}}\}}
                | \\(?:mu|Omega|cdot|AA)\b | [^\W\d_²³] | (?<![0-9}}])[/·] | (?<=\}})[/·](?=\ ?\\)
                | (?<=[^\W\d_]|\}})\^(?:-?[1-4]|\{{-?[1-4]\}}) | [⁻¹²³] | (?<=[ckm]m)[23]
                | \ (?![0-9]|and\b|or\b) ){{1,40}}+ )
    (?= \ ?(?:$|[,;=≈)]|and\b|or\b|[0-9]) )""",
    flags="x",
)
_UNIT_MARKUP = re.compile(rf"{STYLE}|[{{}}]")
_UNIT_SIGNS = {r"\mu ": "μ", r"\mu": "μ", r"\Omega": "Ω", r"\cdot": "·", r"\AA": "Å"}
_LETTER_IN_VALUE = re.compile(r"(?<![\\A-Za-z])[A-Za-z][^,;=≈]*$")
_TOUCHING_UNIT = re.compile(
    r"[ghlLmsp](?:$|[\^/²³]| [a-z]{3})|[kcmMGμn][A-Za-zΩ]|Ω|[A-Za-z]{3}|Hz|Pa|eV|ft|lb|hr|oz"
)


def _unit_in_text(tail: re.Match[str]) -> str:
    """A unit such as `k\\Omega` or `\\mathrm{m}/\\mathrm{s}^2` as one piece of text. `2m + 1` has none."""
    written = tail["unit"]
    for command, sign in _UNIT_SIGNS.items():
        written = written.replace(command, sign)
    plain = " ".join(_UNIT_MARKUP.sub("", written).split()).replace("μ ", "μ")
    plain = re.sub(r"\b([kM]) Ω", r"\1Ω", plain)
    plain = re.sub(r"\b(min|sec)\b", r"\1s", plain)  # or they would be read as functions
    before = tail.string[: tail.start()]
    if not re.search(STYLE, written):
        stands_apart = tail["gap"] or (
            before[-1].isdigit() and "frac" not in before and _TOUCHING_UNIT.match(plain)
        )
        if not stands_apart or _LETTER_IN_VALUE.search(before) or re.search(r"\b[a-z] [a-z]\b(?!\^)", plain):
            return tail[0]
    return (
        rf" \text{{{plain}}} " if read_measure(plain).unit and (read_unit(plain) or " " in plain) else tail[0]
    )


def unstyled(styled: re.Match[str]) -> str:
    """What a command such as `\\text` holds, unless that is a unit."""
    return styled[0] if "(" not in styled[1][:2] and read_unit(styled[1]) else f" {styled[1]} "


def _diagonal(entries: re.Match[str]) -> str:
    cells = entries[1].split(",")
    rows = ("&".join(cell if i == j else "0" for j in range(len(cells))) for i, cell in enumerate(cells))
    return r"\begin{pmatrix}" + r"\\".join(rows) + r"\end{pmatrix}"


def _typed_matrix(rows: re.Match[str]) -> str:
    cells = ("&".join(row.replace(",", " ").split()) for row in rows[1].split(";"))
    return r"\begin{pmatrix}" + r"\\".join(cells) + r"\end{pmatrix}"


def _counted_out(run: re.Match[str]) -> str:
    """The numbers that 1, 2, …, 6 stands for, if they are few."""
    first, second, last = map(int, run.groups())
    numbers = range(first, last + 1, max(1, second - first))
    return (
        ", ".join(map(str, numbers))
        if second in numbers and last in numbers and len(numbers) < 30
        else run[0]
    )


def _bounded_size(bound: re.Match[str]) -> str:
    """|x| < 2 without its bars."""
    letter, sign, size = bound[1], "≤" if bound[2] in ("≤", "≥") or "e" in bound[2] else "<", bound[3]
    is_small = bound[2] in ("<", "≤") or "l" in bound[2]
    return (
        f"-{size} {sign} {letter} {sign} {size}"
        if is_small
        else f"{letter} {sign} -{size} or {size} {sign} {letter}"
    )


def _hyperbolic(function: re.Match[str]) -> str:
    power = function[2] or function[3]
    return rf"\frac{{e^{{{power}}} {'-' if function[1] == 'sin' else '+'} e^{{-({power})}}}}{{2}}"


def _barred(values: re.Match[str]) -> str:
    return ", ".join(f"x ≠ {value}" for value in re.split(f",|{WORDS.both}", values[1]))


def _money(amount: re.Match[str]) -> str:
    return f"{amount['amount']} {_CURRENCY_NAMES.get(amount['sign'], 'dollars')} "


def _base_in_digits(base: re.Match[str]) -> str:
    return f"_{{{in_digits(base[1] or base[2])}}}"


_Replacement = str | Callable[[re.Match[str]], str]
_MARKUP: tuple[tuple[str, _Replacement], ...] = (
    # TeX that went through JSON without its backslashes doubled.
    (r"\t(?=ext|imes)", r"\\t"),
    (r"\f(?=rac)", r"\\f"),
    (r"&nbsp;", " "),
    (r"(?<=[0-9])\\text\{,\}", "{,}"),
    (r"\b([0-9]+)(?:°|\^\{?\\circ\}?) ?([0-9]+)['′]$", r"(\1 + \2/60)°"),
    (r"^([0-9]+)['′] ?([0-9.]+)(?:[\"″]|'')$", r"\1 feet \2 inches"),
    (
        rf"(?<=[0-9])(?:\\?[ ,;]|\\quad|{_TEXT}){{0,4}}\((?:{_TEXT})?{WORDS.giving_a_reason}[^()]*\)\}}? *$",
        "",
    ),
    (r"^(?:\{\})?[_^]?\{?([0-9]{1,4})\}? ?([CP])_\{?([0-9]{1,4})\}?$", r"\1\2\3"),
    (r"^([0-9]{1,3})P([0-9]{1,3})$", r"\\frac{\1!}{(\1-\2)!}"),
    (r"\b([0-9]+) ?([kmn])°", r"\1°*\2"),
    (r"<sup>(.{1,20}?)</sup>", r"^{\1}"),
    (r"(?<!\\)\\[()\[\]]|`|(?<![\w)])\*\*(?! )|\*\*(?![\w(]| [\w(])|\\(?:left|right)\b\.?", ""),
    (r"(?<=\\mathbf\{)[0-9]( [0-9])+", lambda digits: digits[0].replace(" ", "")),
    (
        r"\\(?:boxed|displaystyle|[bB]igg?[lr]?|[lL]arge|LARGE|[hH]uge|(?:text)?color ?\{[a-z]+\})(?![a-z])",
        "",
    ),
    (r"\\[ns][a-z]{0,3}frac\b", r"\\frac"),
    (r"\^\{?\\(?:top|intercal|math(?:rm|sf) ?\{T\})\}?", "^T"),
    (rf"^ *{STYLE}\{{ ?({WORDS.choosing} \(?[A-J]\)?) ?\}}", r"\1"),
    (r"smallmatrix", "matrix"),
    (r"\\([ij])math\b", r"\1"),
    (r"\\(ln|log|sin|cos|tan)(?=[a-gi-z]\b)", r"\\\1 "),
    (r"(?<=[A-Za-z])_([0-9](?=[A-Za-z])|[A-Z](?=[A-Z]))", r"_{\1}*"),
    (r"(?<=[0-9])(?:\\? )+\{([a-z]{1,3})\}", r" \1"),
    (r"\\?\b(sin|cos)h ?(?:\(([^()]{1,20})\)|([0-9]*[a-z])\b)", _hyperbolic),
    (r"\\(d?dot|bar|tilde) ?\{([A-Za-z])\}(?!_)", r"{\2_{\1}}"),
    (r"^ *\[((?:[-0-9./]+,? +)+[-0-9./]+(?: *; *(?:[-0-9./]+,? +)+[-0-9./]+)+)\] *$", _typed_matrix),
    (r"(?<=,)\\! ?|(?<!\\)\\!", ""),
    (r"(?:(?<!\\)\\[ ;:]|(?<![0-9])\\,|\\,(?![0-9])|[~\s])+", " "),
    (r"(?<=,) (?=[0-9]{3}\b)(?<=[0-9], )(?=0)", ""),
    (r"^ *\[([^\[\],;]*)\] *$", r"\1"),
    (
        r"[(\[] ?\\begin\{(?:array\}\{[lcr| ]*|matrix)\}(.*?)\\end\{\w+\} ?[)\]]",
        r"\\begin{pmatrix}\1\\end{pmatrix}",
    ),
    (r"\\(?:begin|end)\{(?:align(?:ed)?|gather(?:ed)?|cases)\*?\}|\\begin\{array\}\{l+\}(?=.*=)", "⊳"),
    (r"⊳.*", lambda rows: re.sub(r"⊳|&|\\end\{array\}", "", rows[0]).replace("\\\\", ";")),
    (r"(?:\\operatorname\{diag\}|\\(?:text|mathrm)\{diag\}|\bdiag) ?\(([^()]{1,60})\)", _diagonal),
    (
        r"\\(?:hat|vec|mathbf|boldsymbol|bm) ?(?:\{ ?(?:\\[a-z]{3,6} ?\{?)?([ijk])\}? ?\}(?<!\}\})"
        r"| ([ijk])\b)",
        r" \1\2",
    ),
    (r"(?<=[0-9])\^?\{?(?:\\[a-z]{4,6}\{ ?)?(?:st|nd|rd|th)\b(?:\}\}?| ([a-z ]+)\})?", r" \1"),
    (r"(?:°|\^ ?\{? ?\\circ ?\}?|\\degree) ?(?:\\[a-z]{4,6} ?\{ ?([CF]) ?\}|([CF])\b)", r" \\text{deg \1\2}"),
    (
        rf"(?<=[0-9])(?:_\{{(?:{STYLE}\{{)? ?([a-z]{{3,8}}) ?\}}{{1,2}}| \(?(?:in )?base[ -](\w+)\)?)",
        _base_in_digits,
    ),
)
_NUMBERS: tuple[tuple[str, _Replacement], ...] = (
    (rf"(?<=[0-9a-z]) ?{PRECISION} *$", ""),
    (rf"(?<=[0-9]) {WORDS.point} (?=[0-9]+$)", "."),
    (r"(\$[0-9.]+)[kK]\b", r"\1 thousand"),
    (r"(\$[0-9.]+)M\b", r"\1 million"),
    (r"(?<=[0-9])\{,\}(?![0-9]{3}\b)|(?<=\b0)\{,\}", "."),
    (r"(?<=[0-9]),(?=0[0-9]\b(?!,))|(?<=[0-9]),(?=[0-9]{2} ?€)", "."),
    (r"(?<=[0-9])[ \u2009\u202f'_](?=[0-9]{3}(?![0-9/]))", ""),
    (r"^[0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3}$", lambda lakhs: lakhs[0].replace(",", "")),
    (r"[⁰¹²³⁴-⁹]+/[₀-₉]+", lambda fraction: " " + fraction[0].translate(_SMALL_DIGITS)),
    (r"(?:[0-9]\u0305)+", lambda digits: rf"\overline{{{digits[0][::2]}}}"),
    (r"(?<=[0-9])\\(?:text|mathrm)\{([eE][-+]?)\}", r"\1"),
    (rf"(?P<sign>\\\$|[€£¥₹]|\\(?:euro|pounds)\b) ?(?P<amount>{_AMOUNT})", _money),
    (rf"^([^$]*)\$({_AMOUNT})([^$]*)$", r"\1\2 dollars \3"),
    (rf"(?P<amount>[0-9]) ?(?P<sign>[{CURRENCIES}])", _money),
    (rf"\\?\$|[{CURRENCIES}]|\\(?:euro|pounds)\b", ""),
    (r"¢", " cents"),
    (r"(?<=[0-9])[eE]\+?(-?[0-9]{1,3})\b(?<![eE]-[0-9](?=\}))", r"\\times10^{\1}"),
    (r"(?<=[0-9]) ?[xX] ?(?=10 ?[\^⁻⁰-⁹¹²³])", r"\\times"),
    (r"(?<![0-9./^])([0-9]+) (?:and )?([0-9]+)/([0-9]+)", r"\1\\frac{\2}{\3}"),
    (r"(?<=[0-9.])\\dot ?\{?([0-9])\}?(?:([0-9]*)\\dot ?\{?([0-9])\}?)?", r"\\overline{\1\2\3}"),
    (r"(?<=[0-9])(\.[0-9]*)\(([0-9]+)\)(?![0-9(])", r"\1\\overline{\2}"),
    (r"(\.[0-9]{0,6}?)([0-9]{1,6}?)\2{2,} ?(?:\.\.\.|…|\\[lc]?dots\b)", r"\1\\overline{\2}"),
    (rf"(\.[0-9]{{0,6}}?)([0-9])\2* \(?{WORDS.recurring}\)?", r"\1\\overline{\2}"),
)
_NOTATION: tuple[tuple[str, _Replacement], ...] = (
    (STYLE + r"\{ ?([ei]|[^{}]*[^A-Za-z {}][^{}]*)\}", unstyled),
    (r"^ *([0-9]) ([0-9])(?: ([0-9]))? *$", r"\1\2\3"),
    (r"\b[A-Z][a-z]{2,}(?: [0-9])?: ", ""),
    (rf"\(({WORDS.either} [^()]*)\)", r"\1"),
    (r"\b([a-z])1( ?=.*)\b\1 ?2(?= ?=)", r"\1_1\2\1_2"),
    (r"(?<=[-+] )([ij])(?=[0-9])([0-9.]+)", r"\2\1"),
    (r"\b(?:Pi|PI)\b", "π"),
    (rf"{WORDS.plus_or_minus} ", "±"),
    (rf"{WORDS.minus} (?=[0-9\\∞]|{WORDS.infinity})", "-"),
    (rf"^ *{STYLE}\{{ ?{WORDS.infinity} ?\}} *$|(?<!\\){WORDS.infinity}", "∞"),
    (rf"{WORDS.square_root} (?=[0-9])", "√"),
    (rf"(?<=[0-9]) {WORDS.squared}", "^2"),
    (rf"^ *([0-9]+) ?(?:\\text\{{ ?)?{WORDS.remainder}(?: ?\}})? ?([0-9]+) *$", r"(\1, \2)"),
    (rf"(?<=\+) ?{WORDS.a_constant}$", "C"),
    (r"(?<=[0-9}]) ?(?:\\angle|∠) ?([-0-9].*)", r" \\operatorname{cis}(\1)"),
    (r"^ *(?:C ?\(([0-9]{1,4}), ?([0-9]{1,4})\)|([0-9]{1,4})C([0-9]{1,4})) *$", r"\\binom{\1\3}{\2\4}"),
    (r"^ *(?:\\ell|[lLC])(?:_[0-9])? ?: ?(?=.*=)|^ *[A-Z] ?(?=\([^()]*,[^()]*\) *$)", ""),
    (rf"^{_NAMED_PART}(?:[,;] {_NAMED_PART})+$", lambda parts: re.sub(r"([a-z]) ", r"\1 = ", parts[0])),
    (r"^ *([0-9]+) \(\1\) *$", r"\1"),  # 9 (nine)
    (r"\\cbrt\b|\bcbrt(?=\()", "∛"),
    # Sets.
    (
        r"\b([0-9]{1,3}), ?([0-9]{1,3}),(?: ?[0-9]{1,3},)? ?(?:\\[lc]?dots|\.\.\.|…) ?, ?([0-9]{1,3})\b",
        _counted_out,
    ),
    (r"(?:^|(?<=[ ∈=])|(?<=\\in))\] ?(?=[-+0-9\\∞][^][]*[,;])", "("),
    (r"(?<=[0-9∞y}]) ?\[(?= *(?:$|∪|\\cup))", ")"),
    (r"^ *\|([a-z])\| ?([<>≤≥]|\\[lg]eq?) ?([0-9.]+|\\\w+(?:\{[0-9]+\})+) *$", _bounded_size),
    (rf"^ *(?:{WORDS.positive_reals}|(?:\\mathbb ?\{{?R\}}?|ℝ)[_^]\{{?(?:\+|> ?0)\}}?) *$", "(0, ∞)"),
    (r"^ *\\\{([^:|]{2,}?)(?::|\||\\mid) ?([a-z] ?(?:\\in|∈) ?(?:\\mathbb ?\{?Z\}?|ℤ)) ?\\\} *$", r"\1, \2"),
    (r"(?<=[)\]]) ?(?:U|\\(?:cupdot|sqcup|bigcup)) ?(?=[(\[\\])", "∪"),
    (r"(?<=[0-9∞y]) ?; ?(?=[-+]? ?(?:[0-9.]+|∞|\\infty) ?[)\]])", ", "),
    (r"^ *\\?\{ ?[a-z] ?(?:(?:\\in|∈) ?(?:\\mathbb\{R\}|ℝ) ?)?(?:\||\\mid|:)(.*?)\\?\} *$", r"\1"),
    (
        r"^ *(?:[a-z] ?(?:\\in|∈) ?)?(?:\\mathbb\{R\}|ℝ|R) ?(?:\\setminus|\\backslash|[-∖]"
        r"|\\) ?\\?\{(.*?)\\?\} *$",
        _barred,
    ),
    (rf"^ *{WORDS.all_reals},? (?:{WORDS.made_from}|{WORDS.contrast}) (?:[a-z] ?= ?)?(.*)", _barred),
    (r"^ *\{([^{}]*,[^{}]*| *)\} *$", r"\\{\1\\}"),
    (r"^ *\\(?:phi|Phi) *$|^ *[Øø] *$", "∅"),
    (r"^ *<([^<>]*,[^<>]*)> *$", r"⟨\1⟩"),
    (rf"^ *{WORDS.congruent} ", "x ≡ "),
    (r"(?<=[0-9] )modulo\b", "mod"),
)


@cache
def _compiled(table: tuple[tuple[str, _Replacement], ...]) -> list[tuple[re.Pattern[str], _Replacement]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in table]


def _respelled(text: str, table: tuple[tuple[str, _Replacement], ...]) -> str:
    for pattern, replacement in _compiled(table):
        text = pattern.sub(replacement, text)
    return text


def tidied(answer: str) -> str:
    if _PLAIN.fullmatch(answer):
        return answer
    text = _respelled(VisibleText(answer).text.strip(), _MARKUP)
    text = _UNIT_TAIL.regex.sub(_unit_in_text, _respelled(in_digits(text), _NUMBERS).rstrip(" ."))
    return _respelled(text, _NOTATION).rstrip(" .,;:。").lstrip(" ,;:")
