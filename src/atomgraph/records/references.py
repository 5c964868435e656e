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
_FLOAT_INFINITY = re.compile(r"[-+]?(?:inf|Inf|INF|Infinity)")
_DATE = re.compile(r"\d\d?([-/.])\d\d?\1(19|20)\d\d|\d\d?/\d\d?/\d\d|(19|20)\d\d-\d\d-\d\d")


@dataclass(frozen=True)
class ReferenceColumn:
    """What a column's first cells show of how it writes numbers.

    Attributes:
        may_bracket_negatives: It has plain numbers, and none with a minus sign.
        is_numeric: It has plain numbers and nothing else, so a program may have worked them out.
    """

    decimal_mark: str | None = None
    may_bracket_negatives: bool = False
    is_numeric: bool = False

    @classmethod
    def of(cls, column: Iterable[Any]) -> Self:
        column = [*column]
        texts = [str(cell).strip() for cell in column]
        has_minus = any(re.match(r"[-−]\d", text) for text in texts)
        finite = [text.lstrip("-−") for text in texts if not _FLOAT_INFINITY.fullmatch(text)]
        return cls(
            cells.decimal_mark_of(column),
            may_bracket_negatives=any(map(_PLAIN.fullmatch, texts)) and not has_minus,
            is_numeric=bool(finite) and all(map(_PLAIN.fullmatch, finite)),
        )

    def read(self, cell: Any) -> Solution:
        """The reference. Raises `InputError` for a cell that may be a failed calculation's."""
        if self.is_numeric and _FLOAT_INFINITY.fullmatch(text := str(cell).strip()):
            raise InputError(
                f"is {text}, as a program writes after dividing by zero. If infinity is meant, write \\infty"
            )
        return cells.as_reference(cell, decimal_mark=self.decimal_mark)

    def read_from_sheet(self, cell: Any) -> Solution:
        """As `read`, and also raises where a cell's format may have changed its meaning."""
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
