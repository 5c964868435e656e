"""Text to tokens. Markdown and LaTeX markup makes no tokens."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from atomgraph.language.english import English
from atomgraph.parse.prose import numbers
from atomgraph.parse.prose.decorations import kind_of_decoration
from atomgraph.parse.prose.nouns import DIMENSION, singular
from atomgraph.parse.prose.numbers import NUMBER_WORDS, Numeral
from atomgraph.parse.prose.rates import rate_before
from atomgraph.parse.prose.syntax import Form, Kind, Token
from atomgraph.parse.text.characters import CURRENCIES, DECORATION
from atomgraph.parse.text.conventions import AMBIGUOUS
from atomgraph.parse.text.glossing import GlossedText
from atomgraph.parse.text.labels import LINE_OPENING, LIST_MARKER, OPERAND_AHEAD, ends_in_heading, item_length
from atomgraph.parse.text.tex import tex_openings
from atomgraph.span import Span

_SUBSCRIPT = r"(?:_\{(?:[^{}\n]|\{[^{}\n]{0,40}\}){0,40}\}|_[A-Za-z0-9]+|[₀-₉]+)"
_MARKUP = (
    r"\*\*+ | __+ | </?[a-z]{1,12}> | \s",
    r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|boxed)\b | \\[,;:!\ ]",
    r"""\\?[$"“”'‘’`~\#]""",
    r"&(?=\ ?(?:=|\\approx|\+|\\times|\\quad)) | (?<![\w)}])(?<![\w)}]\ )&",  # aligning, not parting cells
    r"(?<=\w)-(?=[A-Za-z]{2})",  # 10-hour
    r"(?:(?<=\.[0-9])|(?<=[0-9]{2})) (?:\.\.\.|…|\\ldots|\\dots)",  # 3.33...
)
_CURRENCY_CODES = r"Rs\.?|USD|EUR|GBP|INR"
_CURRENCY = rf"(?P<currency>(?:R|US|AU|CA|NZ|HK)?\\?\$|[{CURRENCIES}]|{_CURRENCY_CODES})?\ ? (?=\.?[0-9])"
# The first that matches wins. `_READERS` has a method for each, except for words, signs and markup.
_PATTERNS = {
    # The commonest symbols that mean the same everywhere.
    "sign": r"[(+,] | =(?![=>]) | \^(?!\{?\\circ) | /(?!/) | \\(?:cdot|times)(?![A-Za-z])",
    "brace": "[{}]",
    "word": rf"(?!(?:{_CURRENCY_CODES}|(?:US|AU|CA|NZ|HK)\$)\ ?[0-9])"
    r"[^\W\d_²³¹½⅓⅔¼¾⁰-₉⅕-⅞①-⓿❶-➓]{2,}+ (?:['’][a-z]+)? (?!_[\w{])"
    r"| [A-Za-z]['’][a-z]+ | [ap]\.m\b | [à-öø-ÿ\u0400-\u04ff\u3040-\ud7af]",
    "stop": r"\) | \.(?![0-9.])",  # the commonest symbols whose meaning depends on their place
    "clock": r"[0-9]{1,2}:[0-5][0-9](?![0-9])",
    "unclear": r"[0-9]++,(?:[0-9]{1,2}|[0-9]{4,}+)(?![0-9,]) | [0-9]++ (?:\.[0-9]++)?"
    + _SUBSCRIPT,  # 2,5 11_2
    "note": r"(?:\\?\$)? <<[^<>\n]{0,400}>>",
    "number": rf"{_CURRENCY} (?P<digits>{numbers.DIGITS})",
    "fraction": rf"\\[dt]?frac | [{numbers.GLYPHS}]",
    "name": rf"[A-Za-z]++{_SUBSCRIPT} | [A-Za-z]",
    "line": r"[\r\n\u2028] | \\\\(?![a-z]) | \\[\[\]] | \$\$ | \\(?:begin|end)\{[a-z*]{1,20}\}",
    "styling": r"\\(?:text[a-z]*|math[a-z]*|boxed|fbox|mbox|(?<!\^\{\\)underline|emph)\ ?\{",
    "power": r"(?<=[0-9)])\*\*(?=[0-9(]) | (?<=[0-9)]\ )\*\*(?=\ [0-9(])",
    "degree": r"° | \^\\circ | \^\{\\circ\}?",
    "markup": "|".join(_MARKUP),
    "superscript": r"[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}",
    "decoration": DECORATION,
    "symbol": r"\\[A-Za-z]+ | \\. | [=-]> | [<>!=]= | // | \.\.\. | .",
}
_ANY_PATTERN = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items())
_TOKEN = re.compile(rf"(?:[ \t]|\\[()])*+(?:{_ANY_PATTERN})", re.VERBOSE | re.DOTALL)
_SYMBOLS = {
    spelling: (kind, text)
    for kind, text, spellings in (
        (Kind.OPERATOR, "+", "+"),
        (Kind.OPERATOR, "-", "- − –"),
        (Kind.OPERATOR, "*", r"* × · ⋅ ∗ ✕ ⨯ ⨉ \times \cdot \*"),
        (Kind.OPERATOR, "/", "/ // ∕"),
        (Kind.OPERATOR, "÷", r"÷ \div"),
        (Kind.OPERATOR, "^", "^"),
        (Kind.RELATION, "=", "= =="),
        (Kind.RELATION, "≈", r"≈ ≃ ≅ \approx \simeq"),
        (Kind.OPEN, "(", "( ["),
        (Kind.CLOSE, ")", ") ]"),
        (Kind.COMMAND, "sqrt", r"√ \sqrt"),
        (Kind.WORD, "cents", "¢"),
        (Kind.WORD, "money", " ".join(CURRENCIES)),
        (
            Kind.PAUSE,
            ",",
            r", ; — • \quad \qquad => -> → ⇒ ⟶ ⟹ ⇨ ↳ \Rightarrow \rightarrow \implies \therefore ∴",
        ),
        (Kind.PAUSE, "compare", r"< > <= >= ≤ ≥ \le \leq \ge \geq \lt \gt"),
        (Kind.PAUSE, "≠", r"≠ != \ne \neq"),
        (Kind.STOP, "?", "?"),
        (Kind.STOP, ".", "。"),
    )
    for spelling in spellings.split()
}
_SUPERSCRIPT_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_OPEN_EXPRESSION = re.compile(r"(?:^[\s$€£0-9.,]*|[0-9)]\s?[-+*×/÷x]\s?[$€£(]*[0-9.,]*)[0-9)]\s*$")
_NUMBERED = re.compile(LIST_MARKER)
_LONE_LETTER = re.compile(r"(?<![\w'’/\\.])(?<![0-9] )([A-Za-z])(?![\w'’.])")
_ORDINAL = re.compile(rf"(?:{English.ordinal_endings})\b|\s?(?:{English.times_of_day})\b")
_RATIO = re.compile(r"(?<= ): |:[\w(\\]")
_DIVISION = re.compile(r"(?<= ): [0-9][0-9.,]{0,20}(?: ?[^\W\d]{1,12}| ?€)? ?= ?(?![0-9.,]{0,20}+ ?:)")
_DASH = re.compile(rf"(?<=\s)(?:--?|–)(?= {OPERAND_AHEAD.pattern})")
_WORD_AHEAD = re.compile(rf" (?!(?:x|{English.after_a_variable})\b)[A-Za-z$0-9]")
_NEW_SENTENCE = re.compile(r"\s+[A-Z]|\s*$|[ \t]*[\r\n]")
_SPECIAL_WORDS = NUMBER_WORDS | English.unread_functions
_NO_TOKEN = Token(Kind.BREAK, "", -1, -1)
_OPERANDS = (Kind.NUMBER, Kind.CLOSE, Kind.VARIABLE)


def prose_tokens(seen: GlossedText, region: Span) -> tuple[list[Token], list[Span]]:
    """The tokens of a region, and the spans of its calculator notes, which make no tokens."""
    lexer = _Lexer(seen, seen.from_original(region))
    tokens = lexer.run()
    if not seen.is_shifted:
        return tokens, lexer.notes

    def restored(span: Span) -> Span:
        return Span(*(min(position, region.end) for position in seen.to_original(span)))

    position = region.start
    for token in tokens:
        token.is_set_apart = seen.text.startswith(" ", token.end)
        start, token.end = restored(Span(token.start, token.end))
        # The words of one gloss have one source, and the first of them takes all its room.
        token.start, position = max(start, position) if token.kind is Kind.WORD else start, token.end
        token.quantity = token.quantity and token.quantity._replace(span=restored(token.quantity.span))
    return tokens, [*map(restored, lexer.notes)]


class _Lexer:
    def __init__(self, seen: GlossedText, region: Span) -> None:
        self.text, self._seen = seen.text, seen
        self.start, self.limit = region
        self.tokens: list[Token] = []
        self.notes: list[Span] = []
        self._braces: list[bool] = []  # for each open brace, whether it groups or is only markup
        self._currency = ""  # a sign that stood before a note: $<<2*9=18>>18

    def run(self) -> list[Token]:
        text, limit, tokens, find = self.text, self.limit, self.tokens, _TOKEN.match
        position, plain = self._open_line(self.start), Kind.WORD
        while match := find(text, position, limit):
            group = match.lastgroup or ""
            start, position = match.span(group)
            if group == "word":
                word = match[group].lower()
                if word in _SPECIAL_WORDS or text[start - 1].isdigit():
                    position = self._special_word(word, start, position)
                else:
                    tokens.append(Token(plain, word, start, position))
            elif group == "sign":
                kind, name = _SYMBOLS[match[group]]
                tokens.append(Token(kind, name, start, position))
            elif group != "markup":
                position = _READERS[group](self, match, start, position) or position
        return tokens

    def _add(self, kind: Kind, text: str, start: int, end: int) -> None:
        self.tokens.append(Token(kind, text, start, end))

    def _last(self, back: int = 1) -> Token:
        return self.tokens[-back] if len(self.tokens) >= back else _NO_TOKEN

    def _add_number(self, numeral: Numeral, start: int, end: int, currency: str = "") -> int:
        last = self._last()
        before = last.text if last.kind is Kind.WORD else ""
        quantity = numbers.quantity_at(numeral, self.text, start, end, self.limit, before, currency)
        if quantity.per in ("", "each") and (per := rate_before(self.tokens, quantity.per == "each")):
            quantity = quantity._replace(per=per)
        word = self.text[start:end].lower() if numeral.form is Form.MULTIPLIER else "#"
        self.tokens.append(Token(Kind.NUMBER, word, start, quantity.span.end, quantity))
        return quantity.span.end

    def _special_word(self, word: str, start: int, end: int) -> int:
        last = self._last()
        if word in NUMBER_WORDS and (
            found := numbers.read_spelled(word, self.text, end, self.limit, last.text)
        ):
            return self._add_number(found[0], start, found[1])
        # "5km" has a unit, while "2pq" has two variables.
        is_unit = (
            singular(word) in DIMENSION
            or word in English.run_on_units
            or (len(word) > 3 and word.endswith(English.plural))
        )
        are_variables = last.end == start and not is_unit and word.isascii()
        is_mathematics = word in English.unread_functions or are_variables
        self._add(Kind.OPAQUE if is_mathematics else Kind.WORD, word, start, end)
        return end

    def _number(self, match: re.Match[str], start: int, end: int) -> int:
        sign, self._currency = match["currency"] or self._currency, ""
        if match["currency"] == "$" and start in tex_openings(self.text):
            sign, start = "", match.start("digits")
        currency = sign and ("$" if sign.endswith("$") else sign.lower().rstrip("."))
        # After these, "3/4" may be read in two ways, and so stays three tokens.
        if self._last().text not in ("/", "÷", "^") and (
            fraction := numbers.read_fraction(self.text, match.start("digits"), self.limit)
        ):
            return self._add_number(fraction[0], start, fraction[1], currency)
        if self._seen.has_two_conventions and AMBIGUOUS.fullmatch(match["digits"]):
            numeral = numbers.read_ambiguous(match["digits"], self._seen.decimal_comma)
        else:
            numeral = numbers.read_digits(match["digits"])
        if suffix := _ORDINAL.match(self.text, end, self.limit):
            return self._add_number(numeral._replace(form=Form.LABEL), start, suffix.end())
        if self._follows_number_sign(start) or (not currency and self._follows_label_word(start)):
            numeral = numeral._replace(form=Form.LABEL)
        return self._add_number(numeral, start, end, currency)

    def _follows_number_sign(self, start: int) -> bool:
        return self.text[start - 1 : start] == "#" and self.text[start - 2 : start] != "##"

    def _follows_label_word(self, start: int) -> bool:
        """Whether the number at `start` is a name, as in "Day 3" or "on day 3"."""
        word = self._last()
        if word.text not in English.labels or word.end != start - 1:
            return False
        return self.text[word.start].isupper() or self._last(2).text in English.before_labels

    def _clock(self, match: re.Match[str], start: int, end: int) -> int:
        hour, minute = map(int, match["clock"].split(":"))
        suffix = _ORDINAL.match(self.text, end, self.limit)
        numeral = Numeral(hour + Fraction(minute, 60), Form.LABEL, 0, (0, hour, minute))
        return self._add_number(numeral, start, suffix.end() if suffix else end)

    def _fraction(self, match: re.Match[str], start: int, end: int) -> int:
        if fraction := numbers.read_fraction(self.text, start, self.limit):
            return self._add_number(fraction[0], start, fraction[1])
        self._add(Kind.COMMAND, "frac", start, end)
        # TeX takes one digit for an argument without braces: \frac32.
        for _ in range(2):
            if end < self.limit and self.text[end] in "0123456789":
                self._add_number(numbers.read_digits(self.text[end]), end, end + 1)
                end += 1
        return end

    def _name(self, match: re.Match[str], start: int, end: int) -> None:
        name, last = match["name"], self._last()
        if name in "xX" and self._means_times(last, start, end):
            self._add(Kind.OPERATOR, "*", start, end)
        elif self._is_word(name, last, start, end):
            self._add(Kind.WORD, name.lower(), start, end)
        else:
            self._add(Kind.VARIABLE, name, start, end)

    def _means_times(self, last: Token, start: int, end: int) -> bool:
        if last.kind not in (Kind.NUMBER, Kind.CLOSE, Kind.WORD):
            return False
        spaced = last.end < start
        if ahead := OPERAND_AHEAD.match(self.text, end, self.limit):
            return (
                ahead[0][-1].isdigit()
                if "-" not in ahead[0] and not spaced
                else spaced and ahead[0][0] != "-"
            )
        return spaced and last.kind is not Kind.WORD and bool(_WORD_AHEAD.match(self.text, end, self.limit))

    def _is_word(self, letter: str, last: Token, start: int, end: int) -> bool:
        """Whether a letter is an article, a pronoun or a unit, and so no variable."""
        if letter in English.one_letter_words and last.kind is not Kind.OPERATOR and last.end < start:
            return bool(_WORD_AHEAD.match(self.text, end, self.limit))
        is_unit = singular(letter.lower()) in DIMENSION and (last.kind is Kind.NUMBER or last.text == "/")
        return is_unit and letter not in _lone_letters(self.text)

    def _line(self, match: re.Match[str], start: int, end: int) -> int:
        self._add(Kind.BREAK, "display" if match["line"].startswith(("\\[", "\\b", "$")) else "", start, end)
        return self._open_line(end) if match["line"] in "\r\n" else end

    def _open_line(self, start: int) -> int:
        """Skip a bullet or list number, unless it is a sign that carries on the line above."""
        opening = LINE_OPENING.match(self.text, start, self.limit)
        if not opening:
            return start
        if opening["bullet"] and self._continues_line_above(opening):
            self._add(Kind.BREAK, "continued", start, start)
            return opening.start("bullet")
        return opening.end()

    def _continues_line_above(self, opening: re.Match[str]) -> bool:
        if not OPERAND_AHEAD.match(self.text, opening.end(), self.limit):
            return False
        start = opening.start()
        above = (
            self.text[max(self.start, start - 80) : start].removesuffix("\n").rstrip("\r").rpartition("\n")[2]
        )
        is_continued = len(self.tokens) > 3 and any(t.text == "continued" for t in self.tokens[-12:])
        is_list = above.lstrip()[:2] == opening["bullet"] + " " and not is_continued
        is_under_an_item = opening.start("bullet") > start and _NUMBERED.match(above)
        return bool(_OPEN_EXPRESSION.search(above)) and not is_list and not is_under_an_item

    def _decoration(self, match: re.Match[str], start: int, end: int) -> int:
        if kind := kind_of_decoration(match, self._last(), self._last(2)):
            self._add(kind, match["decoration"], start, end)
        return end if kind or self._last().kind is not Kind.BREAK else self._open_line(end)

    def _styling(self, match: re.Match[str], start: int, end: int) -> None:
        self._braces.append(False)

    def _note(self, match: re.Match[str], start: int, end: int) -> None:
        opening = self.text.index("<<", start)
        self._currency = "$" if opening > start else ""
        self.notes.append(Span(opening, end))

    def _unclear(self, match: re.Match[str], start: int, end: int) -> None:
        self._add(Kind.OPAQUE, "", start, end)

    def _power(self, match: re.Match[str], start: int, end: int) -> None:
        self._add(Kind.OPERATOR, "^", start, end)

    def _degree(self, match: re.Match[str], start: int, end: int) -> None:
        self._add(Kind.WORD, "degrees", start, end)

    def _superscript(self, match: re.Match[str], start: int, end: int) -> None:
        numeral = numbers.read_digits(match["superscript"].translate(_SUPERSCRIPT_DIGITS))
        is_of_a_unit = self._last().kind is Kind.WORD  # cm²
        self._add(Kind.OPERATOR, "^", start, start)
        self._add_number(numeral._replace(form=Form.LABEL) if is_of_a_unit else numeral, start, end)

    def _symbol(self, match: re.Match[str], start: int, end: int) -> int:
        symbol = self.text[start:end]
        if (
            symbol in "-–"
            and (dash := _DASH.match(self.text, start, self.limit))
            and self._ends_a_remark(start)
        ):
            self._add(Kind.PAUSE, "dash", *dash.span())
            return dash.end()
        if symbol == ")" and (length := item_length(self.tokens, self.text, end)):
            del self.tokens[-length:]
            if self._last().kind in _OPERANDS:
                self._add(Kind.PAUSE, ",", start, end)
        elif symbol == ":" and self._divides(start):
            self._add(Kind.OPERATOR, "÷", start, end)
        elif symbol in _SYMBOLS:
            self._add(*_SYMBOLS[symbol], start, end)
        elif symbol == ".":
            self._period(start, end)
        else:
            self._add(self._kind_in_context(symbol, start, end), symbol, start, end)
        return end

    def _ends_a_remark(self, dash: int) -> bool:
        """Whether a dash follows a quotation or a heading, and so is punctuation."""
        is_quotation = self._last().kind is Kind.WORD and self.text[dash - 2 : dash - 1] in ('"', "”")
        return is_quotation or ends_in_heading(self.tokens)

    def _divides(self, colon: int) -> bool:
        """Whether it is the colon of "12 : 4 = 3", and not of a ratio or a heading."""
        last, is_part_of_ratio = self._last(), self._last(2).text == ":"
        is_dividend = last.kind is Kind.CLOSE or (last.quantity is not None and not last.quantity.is_label)
        return is_dividend and not is_part_of_ratio and bool(_DIVISION.match(self.text, colon, self.limit))

    def _brace(self, match: re.Match[str], start: int, end: int) -> None:
        if match["brace"] == "{":
            self._braces.append(True)
            self._add(Kind.OPEN, "{", start, end)
        else:
            self._close_brace(start, end)

    def _close_brace(self, start: int, end: int) -> None:
        if self._braces and self._braces.pop():
            self._add(Kind.CLOSE, "}", start, end)

    def _period(self, start: int, end: int) -> None:
        word = self._last().text
        shortened = word in English.abbreviations or (
            self._last().end == start and self.text[start - 2 : start] == ".m"
        )
        if word not in English.titles and (not shortened or _NEW_SENTENCE.match(self.text, end, self.limit)):
            self._add(Kind.OPAQUE if self.text[end : end + 1].isdigit() else Kind.STOP, ".", start, end)

    def _kind_in_context(self, symbol: str, start: int, end: int) -> Kind:
        last = self._last()
        touches = last.end == start and last.kind in _OPERANDS
        if symbol == "!":
            exclaims = self._last(2).text == "=" and last.quantity and last.quantity.approx > 20
            return Kind.OPAQUE if touches and not exclaims else Kind.STOP
        if symbol == ":":  # "3:5" and "12 : 4" are mathematics, while "Day 1: 5" is not
            is_ratio = last.kind in _OPERANDS and _RATIO.match(self.text, start)
            return Kind.OPAQUE if is_ratio else Kind.PAUSE
        if symbol == "|":
            return Kind.OPAQUE if touches or self.text[end : end + 1].strip() else Kind.PAUSE
        return Kind.OPAQUE


# Each adds tokens for a match, and may return where to go on from.
_READERS: dict[str, Callable[[_Lexer, re.Match[str], int, int], int | None]] = {
    "brace": _Lexer._brace,
    "clock": _Lexer._clock,
    "unclear": _Lexer._unclear,
    "note": _Lexer._note,
    "number": _Lexer._number,
    "fraction": _Lexer._fraction,
    "name": _Lexer._name,
    "line": _Lexer._line,
    "styling": _Lexer._styling,
    "power": _Lexer._power,
    "degree": _Lexer._degree,
    "superscript": _Lexer._superscript,
    "decoration": _Lexer._decoration,
    "stop": _Lexer._symbol,
    "symbol": _Lexer._symbol,
}


@lru_cache(maxsize=4)
def _lone_letters(text: str) -> set[str]:
    """Letters that stand alone somewhere, and so are variables in "5m" too."""
    return set(_LONE_LETTER.findall(text))
