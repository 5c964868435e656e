"""The forms in which a language lists its words."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TypeVar

Phrases = Mapping[tuple[str, ...], str]
_Meaning = TypeVar("_Meaning")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Cue:
    """Regular expressions that all mean one thing. Most texts need few, so each is compiled on first use."""

    def __init__(self, *patterns: str, flags: str = "", needs: str = "") -> None:
        """`flags` are inline ones, such as "ix". Each match holds one of the stems in `needs`, if any."""
        self.source = f"(?{flags}:{'|'.join(patterns)})"
        self._needs = needs.split()

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)

    @cached_property
    def search(self) -> Callable[..., re.Match[str] | None]:
        """The compiled pattern's own method, which saves a call."""
        return self.regex.search

    @cached_property
    def match(self) -> Callable[..., re.Match[str] | None]:
        return self.regex.match

    def find_all(self, text: str) -> Iterable[re.Match[str]]:
        """In a long text, looking for the stems first is far quicker."""
        may_match = not self._needs or any(stem in text for stem in self._needs)
        return self.regex.finditer(text) if may_match else ()


def any_of(*patterns: str, needs: str = "") -> Cue:
    """Finds any of the patterns at the start of a word."""
    return Cue(rf"\b(?:{'|'.join(patterns)})", needs=needs)


def after(words: str) -> str:
    """A pattern that holds just past a mark that follows one of the words."""
    return "|".join(rf"(?<=\b{word} .)" for word in words.split())


def phrases(spellings: Mapping[str, str]) -> Phrases:
    """From each meaning's phrases, parted by commas, to each phrase's meaning."""
    return {tuple(phrase.split()): key for key, listed in spellings.items() for phrase in listed.split(",")}


def by_word(spellings: Mapping[_Meaning, str]) -> dict[str, _Meaning]:
    """From each meaning's words to each word's meaning."""
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


def counting(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * index for index, word in enumerate(words.split())}
