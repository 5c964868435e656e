"""Finds the phrases and the numbers of a language among the words of a line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from atomgraph.language.english import English
from atomgraph.language.language import FOREIGN_LETTERS, LETTER, Language

Gloss = tuple[int, int, str]
"""The start and end of some text, and what stands for it."""

_SPACED_WORD = rf"(?<![\\_^])(?<!{LETTER}){LETTER}+(?:['’](?={LETTER}))?"
_NUMBER_BEFORE = re.compile(r"(?:[0-9)²³%/]\$?|\\text ?\{) ?\Z")
_NUMBER_AFTER = re.compile(r" ?\$?[-−]?[0-9(]")
# Next to these, one or two letters are mathematics.
_SIGN_BEFORE = re.compile(r"(?:[^\s][-−] ?|[+*·×/÷=<>≤≥^] ?|[-−0-9)])\Z(?<!\*\*)(?<!\*\* )")
_SIGN_AFTER = re.compile(r" ?(?:[+·×/÷=<>≤≥^∈]|\*(?!\*))| [-−] |[-−0-9(_²³₀-₉]")
_WORD_AFTER = re.compile(r" +[^\s:]")
_IN_ENGLISH = {value: word for word, value in English.cardinals.items()}
_LOOK_BACK = 8  # characters


class Glossary:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.word = re.compile(_SPACED_WORD if language.is_spaced else f"[{FOREIGN_LETTERS}]")
        entry = re.compile(r"#|[^\s']+'?" if language.is_spaced else r"\S")
        lines = (line.split("=") for line in language.glossary.strip().splitlines() if line)
        self._phrases = {
            tuple(entry.findall(phrase)): english.strip()
            for english, phrases in lines
            for phrase in phrases.split(",")
        }
        self._beginnings = {phrase[:end] for phrase in self._phrases for end in range(1, len(phrase) + 1)}
        self._stems = {word for phrase in self._phrases for word in phrase if word.endswith("*")}
        part = "|".join(sorted(language.numerals, key=len, reverse=True)) or "(?!)"
        between = f"(?:{language.numeral_joiner or '(?!)'}|[ -])?" if language.is_spaced else ""
        after = f"(?= ?(?:{language.counters}))" if language.counters else f"(?!{LETTER})"
        self._part = re.compile(part, re.I)
        self._numeral = re.compile(f"(?:{part})(?:{between}(?:{part})){{0,12}}{after}", re.I)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Its whole words, without those that it shares with English."""
        english = " ".join(self._phrases.values()).split()
        return frozenset(word for phrase in self._phrases for word in phrase) - {*english}

    def knows(self, word: str) -> bool:
        return any((key,) in self._beginnings for key in self._keys(word))

    def glosses(self, text: str, start: int, end: int) -> Iterator[Gloss]:
        """The longest phrase or number at each word."""
        words, index, number_end = [*self.word.finditer(text, start, end)], 0, -2
        while index < len(words):
            first = words[index].start()
            is_counted = first - number_end < 2 or _before(_NUMBER_BEFORE, text, first)
            last, english = self._phrase(text, words, index, is_counted)
            if not is_counted and (number := self._number(text, first)) and number[0] >= last:
                last, english = number
                number_end = last
            if english and not self._is_mathematics(text, first, last):
                yield first, last, english[:1].upper() + english[1:] if text[first].isupper() else english
            index += 1
            while index < len(words) and words[index].start() < last:
                index += 1

    def _keys(self, word: str) -> list[str]:
        word = word.lower().replace("’", "'").replace("ё", "е")
        stems = (f"{word[:length]}*" for length in range(min(len(word), 20), 2, -1)) if self._stems else ()
        return [word, *(stem for stem in stems if stem in self._stems)]

    def _phrase(
        self, text: str, words: Sequence[re.Match[str]], index: int, is_counted: bool
    ) -> tuple[int, str]:
        """Where the longest phrase at a word ends, and its English."""
        begun: list[tuple[str, ...]] = [("#",), ()] if is_counted else [()]
        end = words[index].start()
        found = end, ""
        while begun and index < len(words) and text[end : words[index].start()] in ("", " ", "-"):
            keys, end = self._keys(words[index][0]), words[index].end()
            begun = [longer for each in begun for key in keys if (longer := (*each, key)) in self._beginnings]
            endings = [("#",), ()] if begun and self._number_follows(text, end) else [()]
            whole = (each + ending for ending in endings for each in begun)
            found = next(((end, self._phrases[each]) for each in whole if each in self._phrases), found)
            index += 1
        return found

    def _number_follows(self, text: str, end: int) -> bool:
        return bool(_NUMBER_AFTER.match(text, end) or self._number(text, end + text.startswith(" ", end)))

    def _number(self, text: str, start: int) -> tuple[int, str] | None:
        if not (found := self._numeral.match(text, start)):
            return None
        values = [self._language.numerals.get(part.lower(), 0) for part in self._part.findall(found[0])]
        # Alone, "one" is mostly an article, and a Chinese "thousand" a prefix.
        is_word = values == [1] if self._language.is_spaced else values[0] >= 100
        value = None if is_word else _composed(values)
        return None if value is None else (found.end(), _IN_ENGLISH.get(value, str(value)))

    def _is_mathematics(self, text: str, start: int, end: int) -> bool:
        """Whether what looks like a short word is a letter or a product, as the Spanish "y" may be."""
        word = text[start:end]
        if len(word) > 2 or not word.isascii() or not word.isalpha():
            return False
        is_operand = _before(_SIGN_BEFORE, text, start) or _SIGN_AFTER.match(text, end)
        return bool(word.isupper() or is_operand or (len(word) == 1 and not _WORD_AFTER.match(text, end)))


def _before(pattern: re.Pattern[str], text: str, position: int) -> bool:
    return bool(pattern.search(text, max(0, position - _LOOK_BACK), position))


def _composed(values: Sequence[int]) -> int | None:
    """The number that its parts make, as 3, 100, 20 and 5 make 325. None if they are several numbers."""
    terms: list[int] = []
    for value in filter(None, values):
        is_scale = value in (10, 100) or value >= 1000
        smaller = [term for term in terms if term < value] if is_scale else []
        is_teen = value < 20 and terms[-1:] in ([60], [80])  # soixante-dix
        if not smaller and terms and len(str(terms[-1])) == len(str(value)) and not is_teen:
            return None
        terms = [*terms[: len(terms) - len(smaller)], (sum(smaller) or 1) * value]
    return sum(terms)


glossary_of = cache(Glossary)
