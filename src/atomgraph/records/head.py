"""The first records of a file, from which the meaning of its columns is worked out."""

import re
from collections.abc import Callable, Sequence, Set
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records import cells
from atomgraph.records.cells import EACH, Address, name_key, quoted
from atomgraph.records.row import OWN_COLUMNS

_PROSE = re.compile(r"=|\S\s+\S+\s+\S")
# A sum, an equation that follows from another, or words in a row. One formula, however long, is none of them.
_WORKING = re.compile(
    r"(?<![\w^])\d[\d.,]*+\s*+(?:[-+*/x×÷·:−]|\\(?:times|cdot|div))\s*+\d[\d.,]*+\s*+="
    r"|=(?:(?!\b(?:and|or)\b)[^=,;])*+="
    r"|\A(?!\W*+[a-z]\w*+\s*+=)[^=]*+=[^=]*+="  # two equations, but not x = 1, y = 2
    r"|(?:(?<![\\\w])[^\W\d]{2,}+ ){2}"
)
_SENTENCE = re.compile(r"(?:\b[^\W\d]{2,}+ ){5}")


class Head:
    """A file's first records. `addresses` has every column, and the keys of the objects in them."""

    def __init__(self, records: Sequence[dict[str, Any]]) -> None:
        self.records = records
        found: dict[Address, None] = {}
        for record in records:
            for name, cell in record.items():
                found[name,] = None
                if name not in OWN_COLUMNS and isinstance(inner := cells.deserialised(cell), dict):
                    found |= {(name, str(key)): None for key in inner}
        self.addresses = [address for address in found if address[0] not in OWN_COLUMNS]

    def has(self, *names: str) -> bool:
        return all(self.named({name}) for name in names)

    def named(self, names: Set[str], depth: int = 1) -> list[Address]:
        return [at for at in self.addresses if len(at) == depth and name_key(at[-1]) in names]

    def address(self, name: str) -> Address:
        """The column that a user means by `name`, whose dots may be its own or lead into nested data."""
        nested = tuple(re.sub(r"\[(\d+|\*)\]", r".\1", name.replace("[]", "[*]")).split("."))
        for address in (name,), nested:
            if address in self.addresses:
                return address
        known = {tuple(map(name_key, address)): address for address in self.addresses}
        for address in [nested] if EACH in nested else [nested, (name,)]:
            if (key := tuple(map(name_key, address))) in known or self.filled(address):
                return known.get(key, address)
        raise InputError(f"it has no column '{name}'. {self.listing()}")

    def filled(self, address: Address) -> list[Any]:
        found = (cells.get(record, at) for record in self.records for at in cells.expand(record, address))
        return [cell for cell in found if not cells.is_blank(cell)]

    def texts(self, address: Address, read: Callable[[Any], Any] = cells.as_solution) -> list[str]:
        """Each record's text there with its spacing evened out, or nothing where it has none."""

        def text(record: dict[str, Any]) -> str:
            try:
                found = read(cells.get(record, address))
            except InputError:
                return ""
            return " ".join((found if isinstance(found, str) else " ".join(found)).split())

        return [*map(text, self.records)]

    def holds_prose(self, address: Address) -> bool:
        """Whether a column holds sentences or sums, and not just ids, labels or bare answers."""
        return any(map(_PROSE.search, self.texts(address)))

    def holds_bare_answers(self, address: Address) -> bool:
        """Whether it has no sentence, and mostly no working either. A few answers look like some."""
        texts = [text for text in self.texts(address) if text]
        looks_worked = sum(bool(_WORKING.search(text)) for text in texts)
        return 2 * looks_worked < len(texts) and not any(map(_SENTENCE.search, texts))

    def listing(self) -> str:
        return f"Its columns are {quoted(address for address in self.addresses if len(address) == 1)}."
