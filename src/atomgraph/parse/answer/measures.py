"""The unit of a stated answer."""

from fractions import Fraction
from typing import NamedTuple

from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.tree import Call, Expr, Words, bare, call
from atomgraph.parse.prose.nouns import DIMENSION, SIZES, singular
from atomgraph.parse.prose.numbers import MAGNITUDES

_POWERS = {"2": 2, "square": 2, "squared": 2, "sq": 2, "3": 3, "cubic": 3, "cubed": 3}
_SPELLED_OUT = {
    "mph": "mile / hour",
    "kph": "kilometer / hour",
    "cc": "cubic cm",
    "deg": "degree",
    "in": "inch",
}


class Unit(NamedTuple):
    """`name` and `per` are measures that convert, or empty: "apples" is no measure."""

    name: str = ""
    power: int = 1
    per: str = ""
    magnitude: int = 1  # 1,000,000 in "million dollars"

    def size_in(self, other: "Unit") -> Fraction | None:
        """How many of the other unit make one of this, magnitudes aside. None if they do not convert."""
        above, below = _ratio(self.name, other.name), _ratio(self.per, other.per)
        return above**self.power / below if above and below and self.power == other.power else None

    def alternatives(self) -> list["Unit"]:
        """The units that it converts to."""
        return [self._replace(name=name) for name in SIZES.get(DIMENSION.get(self.name, ""), ())]


def _ratio(a: str, b: str) -> Fraction | None:
    sizes = SIZES.get(DIMENSION.get(a, ""), {})
    return Fraction(1) if a == b else sizes[a] / sizes[b] if b in sizes else None


@cache_short_texts(4_096)
def read_unit(words: str) -> Unit:
    words = _SPELLED_OUT.get(words, words).lower().replace("per cent", "percent")
    above, _, below = words.replace(" per ", " / ").partition("/")
    nouns = [singular(word) for word in above.split()]
    return Unit(
        next((noun for noun in nouns if noun in DIMENSION or noun == "degree"), ""),
        next((_POWERS[noun] for noun in nouns if noun in _POWERS), 1),
        next((noun for noun in map(singular, below.split()) if noun in DIMENSION), ""),
        next((MAGNITUDES[noun] for noun in nouns if noun in MAGNITUDES), 1),
    )


def without_unit(expr: Expr) -> tuple[Expr, Unit]:
    """Percent and degree signs count as units."""
    match bare(expr):
        case Call("unit", (amount, Words(words))):
            amount, sign = without_unit(amount)
            return amount, sign if sign.name else read_unit(words)
        case Call("%" | "°" as name, (amount,)):
            return amount, Unit("%" if name == "%" else "degree")
        case Call("-", (inside,)):
            amount, unit = without_unit(inside)
            return call("-", amount), unit
    return expr, Unit()
