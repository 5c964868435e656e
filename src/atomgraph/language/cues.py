"""The forms in which a language lists its words."""

import re
from functools import cached_property


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Cue:
    """Regular expressions that all mean one thing. Most texts need few, so each is compiled on first use."""

    def __init__(self, *patterns: str, flags: str = "") -> None:
        """`flags` are inline ones, such as "ix"."""
        self.source = f"(?{flags}:{'|'.join(patterns)})"

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def search(self, text: str) -> re.Match[str] | None:
        return self.regex.search(text)

    def match(self, text: str) -> re.Match[str] | None:
        return self.regex.match(text)


def any_of(*patterns: str) -> Cue:
    """Finds any of the patterns at the start of a word."""
    return Cue(rf"\b(?:{'|'.join(patterns)})")


def after(words: str) -> str:
    """A pattern that holds just past a mark that follows one of the words."""
    return "|".join(rf"(?<=\b{word} .)" for word in words.split())
