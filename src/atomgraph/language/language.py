"""What a language is made of. Its words are put into English, so that the logic needs only one set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from atomgraph.language.answer_words import AnswerWords

UNREAD = "⁇"  # the gloss of a word that works on a number in a way that the readers cannot follow
# The letters of words. Greek ones are left out, as they are mathematics.
FOREIGN_LETTERS = "À-ÖØ-öø-ɏ\u0400-\u1cff\u1e00-\u1eff\u3005\u3041-\u30fa\u30fc-\u9fff\uac00-\ud7af"
LETTER = f"[A-Za-z{FOREIGN_LETTERS}]"


class Rewrite(NamedTuple):
    """A notation and its plain form: a template for the whole match, or a replacement for each group."""

    pattern: str
    plain: str | tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Language:
    """`glossary` has a line for each English phrase: the phrase, "=", and its foreign phrases with commas.

    A foreign word that ends in * is a stem. A # at either end of a phrase is a number that must stand there.
    Those with no English only look as if they held a shorter phrase, and stay as they are.
    """

    name: str
    common_words: frozenset[str] = frozenset()  # that tell it from other languages in Latin letters
    accents: str = ""  # letters that do
    script: str = ""  # a pattern for its letters, if they are not Latin
    is_spaced: bool = True  # whether spaces part its words
    decimal_comma: bool = False
    reads_roles: bool = True  # without them, a supposition looks like an assertion
    glossary: str = ""
    answers: AnswerWords = field(default_factory=AnswerWords)  # the finder of answers reads raw text
    notation: tuple[Rewrite, ...] = ()  # the first that matches wins
    numerals: Mapping[str, int] = field(default_factory=dict)
    numeral_joiner: str = ""  # a pattern for what may stand inside a number, beside a space or a hyphen
    counters: str = ""  # a pattern for what must follow a number in words


def notation(*rules: tuple[str, str | tuple[str, ...]]) -> tuple[Rewrite, ...]:
    return tuple(Rewrite(*rule) for rule in rules)
