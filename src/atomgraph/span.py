"""Places in the user's text."""

from typing import NamedTuple


class Span(NamedTuple):
    """Character offsets into unchanged text: `text[start:end]`."""

    start: int
    end: int

    def of(self, text: str) -> str:
        """The characters that this span covers."""
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        """Whether the two have a character in common."""
        return self.start < other.end and other.start < self.end
