"""Numbers that need no source: other forms of a quantity, and numbers that everyone knows."""

from collections.abc import Iterator, Set

from atomgraph.language.english import English
from atomgraph.parse.prose.syntax import Form, Quantity

_CUES = {
    value: frozenset(
        cue for cues, values in English.known_numbers.items() if value in values for cue in cues.split()
    )
    for values in English.known_numbers.values()
    for value in values
}
_RESTATED_BY = {"cent": 0.01, "dollar": 100, "minute": 1 / 60, "hour": 60, "week": 7, "year": 12, "foot": 12}


def is_common(value: float, *contexts: Set[str]) -> bool:
    """Whether `value` is common knowledge among these words, as 7 is near "week"."""
    return value in (0, 1) or (
        value in _CUES and any(not _CUES[value].isdisjoint(words) for words in contexts)
    )


def other_forms(quantity: Quantity) -> Iterator[tuple[float, bool]]:
    """Numbers that may stand for a quantity, each with whether it is the very same amount."""
    value = quantity.approx
    if quantity.unit == "%":
        yield value / 100, True
        yield from (
            (changed, False) for sign in (1, -1) for changed in (100 + sign * value, 1 + sign * value / 100)
        )
    elif quantity.parts:
        whole, top, bottom = quantity.parts
        yield from ((part, not whole) for part in (top, bottom))
        if quantity.form is not Form.LABEL:
            yield from ((other, False) for other in (100 * value, abs(1 - value), 1 + value, round(value, 2)))
    elif quantity.magnitude > 1:
        yield from ((value / quantity.magnitude, True), (quantity.magnitude, False))
    elif quantity.unit in _RESTATED_BY:
        yield value * _RESTATED_BY[quantity.unit], False
