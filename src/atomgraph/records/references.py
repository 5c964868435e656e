"""A column of references, as a spreadsheet may have respelled it. A wrong guess would refute right work."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from atomgraph.errors import InputError
from atomgraph.records import cells
from atomgraph.sample import Solution

_AMOUNT = r"[$€£]?\d[\d., ]{0,30}[$€£%]?"
_PLAIN, _MINUS_LAST = re.compile(_AMOUNT), re.compile(f"({_AMOUNT})-")
_BRACKETED = re.compile(rf"\(({_AMOUNT})\)")
_POINT = re.compile(r"\(\d+, ?(?!\d{3}\b)\d.*")
_DATE = re.compile(r"\d\d?([-/.])\d\d?\1(19|20)\d\d|\d\d?/\d\d?/\d\d|(19|20)\d\d-\d\d-\d\d")


@dataclass(frozen=True)
class ReferenceColumn:
    """What a column's first cells show of how it writes numbers.

    Attributes:
        may_bracket_negatives: It has plain numbers, and none with a minus sign.
    """

    decimal_mark: str | None = None
    may_bracket_negatives: bool = False

    @classmethod
    def of(cls, column: Iterable[Any]) -> Self:
        column = [*column]
        texts = [str(cell).strip() for cell in column]
        has_minus = any(re.match(r"[-−]\d", text) for text in texts)
        return cls(cells.decimal_mark_of(column), any(map(_PLAIN.fullmatch, texts)) and not has_minus)

    def read(self, cell: Any) -> Solution:
        return cells.as_reference(cell, decimal_mark=self.decimal_mark)

    def read_from_sheet(self, cell: Any) -> Solution:
        """As `read`, but raises `InputError` where a cell's format may have changed its meaning."""
        text = str(cell).strip()
        if isinstance(cell, date) or _DATE.fullmatch(text):
            raise InputError(
                f"is the date {text[:10]}, which a spreadsheet makes of a fraction such as 3/4. "
                "Format the column as text, and type it again"
            )
        is_point = self.decimal_mark != "," and _POINT.fullmatch(text)
        if self.may_bracket_negatives and not is_point and (amount := _BRACKETED.fullmatch(text)):
            raise InputError(
                f"is {text}, which may be {amount[1]} or -{amount[1]}. Write it without brackets"
            )
        amount = _MINUS_LAST.fullmatch(text)
        return self.read(f"-{amount[1]}" if amount else cell)
