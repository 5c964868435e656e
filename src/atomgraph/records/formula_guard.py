"""The leading apostrophe that keeps a spreadsheet from running text as a formula."""

import re
from typing import Any

# Text that has the apostrophe already gets another, so that reading it back is exact.
_FORMULA = re.compile(r"'*(?![-+]?\d*[.,]?\d+\Z)(\s*[-=+@]|[\t\r])")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: Any) -> Any:
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell) else cell
