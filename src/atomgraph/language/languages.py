"""The languages that can be read, and which of them a text is in."""

import re
from collections.abc import Callable, Set
from functools import lru_cache
from itertools import permutations

from atomgraph.language.chinese import CHINESE
from atomgraph.language.cues import Cue, word_set
from atomgraph.language.english import English
from atomgraph.language.french import FRENCH
from atomgraph.language.german import GERMAN
from atomgraph.language.glossary import glossary_of
from atomgraph.language.japanese import JAPANESE
from atomgraph.language.language import LETTER, Language
from atomgraph.language.notations import CONTINENTAL
from atomgraph.language.russian import RUSSIAN
from atomgraph.language.spanish import SPANISH

ENGLISH = Language("English", English.function_words - word_set("a i x"), answers=English.answers)
LANGUAGES = (ENGLISH, JAPANESE, CHINESE, RUSSIAN, GERMAN, FRENCH, SPANISH)

# Any other. Those in Latin letters are known by common words of Portuguese, Italian, Dutch, Polish, Swedish,
# Turkish, Indonesian and Vietnamese, or by having no English in them.
_OTHER_WORDS = (
    word_set(
        """quanto quantos quantas qual é um uma com não são então da em ao resposta equação temos logo
    quanti quante di che della è sono quindi il per allora risolvi calcola risposta abbiamo gli
    hoeveel een het van dus zijn voor niet antwoord bereken ile jest się na więc oblicz rozwiąż odpowiedź
    hur många mycket och är alltså kaç bir ve için berapa dan yang adalah jadi của và là có"""
    )
    - ENGLISH.common_words
)
_CONTINENTAL = Language(
    "another language",
    _OTHER_WORDS,
    accents="ãõáéíóúâêàçèùòìåäöüąęłśżźćńğış",
    script="[іїєґўјљњћџ]",
    decimal_comma=True,
    reads_roles=False,
    notation=CONTINENTAL,
)
_OTHER = Language("another language", script="[\u0530-\u1cff\uac00-\ud7af]", reads_roles=False)

_WORD = re.compile(rf"(?<![\\_])\b{LETTER}{{2,}}")
_IN_A_SCRIPT = Cue("[\u0400-\u1cff\uac00-\ud7af]{2,}|[\u3041-\u9fff]{1,2}")  # about a word
_WIDE_PUNCTUATION = re.compile("[。？，（]|……")
_SHARES_LETTERS_WITH = {CHINESE: JAPANESE, RUSSIAN: _CONTINENTAL}
# Short working in the second of each pair can pass for the first.
_LOOK_ALIKE = {(CHINESE, JAPANESE), *permutations((GERMAN, FRENCH, SPANISH, _CONTINENTAL), 2)}
_SAMPLE = 1_500  # characters that decide the language
_LEAST_LETTERS = 2  # of a script
_SPECIAL_LETTERS = 30  # a script's own letters are at least one in so many of those it shares with another
_WORDS_WITHOUT_ENGLISH = 16
_TELLING_LENGTH = 5  # of a word that shows the language alone


@lru_cache(maxsize=64)
def language_of(text: str) -> Language | None:
    """The language of most of its opening, or None if that has too few words to tell."""
    sample = text[:_SAMPLE].lower()
    words = {*_WORD.findall(sample)}
    english = len(words & ENGLISH.common_words)
    latin, signs = _likeliest(words, lambda each: each.common_words)
    if (script := _by_script(sample)) and len(_IN_A_SCRIPT.regex.findall(sample)) >= max(english, len(signs)):
        return script
    if english < 2 and len(signs) < 2:  # a short task, or bare working
        long_words = {word for word in words if len(word) >= _TELLING_LENGTH} | signs
        latin, signs = _likeliest(long_words, lambda each: each.common_words | glossary_of(each).own_words)
    is_telling = len(signs) > 1 or any(
        len(word) >= _TELLING_LENGTH or not word.isascii() for word in signs & latin.common_words
    )
    if len(signs) > english and is_telling:
        return latin
    if not words and _WIDE_PUNCTUATION.search(sample):
        return CHINESE
    return ENGLISH if english else _CONTINENTAL if len(words) >= _WORDS_WITHOUT_ENGLISH else None


def _likeliest(words: Set[str], known: Callable[[Language], Set[str]]) -> tuple[Language, Set[str]]:
    """The language in Latin letters that knows most of the words, and those that it knows."""
    accented = [word for word in words if not word.isascii()]
    shares = (
        (each, words & known(each) | {word for word in accented if not {*word}.isdisjoint(each.accents)})
        for each in (GERMAN, FRENCH, SPANISH, _CONTINENTAL)
    )
    return max(shares, key=lambda share: len(share[1]))


def _by_script(text: str) -> Language | None:
    """The language that its letters show, however few they are."""
    if text.isascii():
        return None
    scripts = (JAPANESE, CHINESE, _CONTINENTAL, RUSSIAN, _OTHER)
    letters = {each: len(re.findall(each.script, text)) for each in scripts}
    likeliest = max(scripts, key=letters.__getitem__)
    relative = _SHARES_LETTERS_WITH.get(likeliest, likeliest)
    if letters[likeliest] < _LEAST_LETTERS:
        return None
    return relative if letters[relative] * _SPECIAL_LETTERS > letters[likeliest] else likeliest


def solution_language(text: str, problem: str) -> Language:
    """A solution in English may turn to its problem's language, or slip into another script."""
    own, posed = language_of(text), language_of(problem)
    if posed and (own, posed) in _LOOK_ALIKE:
        return posed
    if own not in (None, ENGLISH):
        return own or ENGLISH
    if posed not in (None, ENGLISH) and (own is None or (posed and posed.reads_roles)):
        return posed or ENGLISH
    slipped_into = _by_script(text)
    return slipped_into if slipped_into and slipped_into.reads_roles else ENGLISH
