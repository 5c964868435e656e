"""Numbers that need no source: other forms of a quantity, and numbers that everyone knows."""

from collections.abc import Iterator, Set

from atomgraph.parse.prose.syntax import Form, Quantity

_KNOWN_FROM: dict[str, tuple[float, ...]] = {
    "week weekly": (7,),
    "weekday weekend": (5, 2),
    "pair both couple round back perimeter twin": (2,),
    "hour minute second hourly": (60, 3600),
    "day daily": (24,),
    "month monthly year yearly annual annually dozen inch foot noon": (12,),
    "year yearly annual annually": (52, 365),
    "month monthly": (4, 30, 31),
    "quarter quarterly": (4, 25, 0.25),
    "leg wheel tire square": (4, 2),
    "% percentage cent centimeter century probability": (100,),
    "dime decade": (10, 0.1),
    "nickel": (5, 0.05),
    "cent": (0.01,),
    "kilogram kilometer liter gram milliliter": (1000,),
    "ounce": (16,),
    "yard triangle tricycle": (3,),
}
_CUES = {
    value: frozenset(cue for cues, values in _KNOWN_FROM.items() if value in values for cue in cues.split())
    for values in _KNOWN_FROM.values()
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
