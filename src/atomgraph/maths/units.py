"""Units of measure: their symbols and names, SI prefixes, dimensions and exact conversions.

A unit converts only by a factor. So the three scales of temperature are three dimensions, and so are
degrees and radians, whose factor is no fraction. All currencies share one dimension, in which only the
step from a coin to its whole counts.
"""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from atomgraph.maths.caching import cache_short_texts

Dimensions = tuple[tuple[str, int], ...]


class Unit(NamedTuple):
    """`size` is in the base units of its `dimensions`, which are sorted pairs such as ("length", 2)."""

    size: Fraction = Fraction(1)
    dimensions: Dimensions = ()

    def times(self, other: "Unit") -> "Unit":
        powers = Counter(dict(self.dimensions))
        powers.update(dict(other.dimensions))
        return Unit(self.size * other.size, tuple(sorted(pair for pair in powers.items() if pair[1])))

    def raised(self, power: int) -> "Unit":
        return Unit(self.size**power, tuple((name, each * power) for name, each in self.dimensions if power))

    def size_in(self, other: "Unit") -> Fraction | None:
        """How many of the other unit make one of this, or None if they measure different things."""
        return self.size / other.size if self.dimensions == other.dimensions else None


_PREFIXES = {
    "T tera": 12,
    "G giga": 9,
    "M mega": 6,
    "k kilo": 3,
    "h hecto": 2,
    "d deci": -1,
    "c centi": -2,
    "m milli": -3,
    "μ micro": -6,
    "n nano": -9,
    "p pico": -12,
    "f femto": -15,
}
_RARE_PREFIXES = {"h": ("Pa", "L", "l"), "d": ("m", "L", "l"), "c": ("m", "L", "l", "g"), "f": ("m", "s")}

# Each row has symbols, in which case counts, then names, then a definition by the rows above it.
# A definition in square brackets is the base unit of a new dimension.
_METRIC = """
m | metre meter | [length]
g | gram gramme | [mass]
s | second | [time]
A | ampere amp | [current]
K | kelvin | [temperature]
mol | mole | [amount]
rad | radian | [radians]
L l | litre liter | 1/1000 m^3
Hz | hertz | 1 s^-1
| dioptre diopter | 1 m^-1
N | newton | 1 kg m s^-2
J | joule | 1 N m
W | watt | 1 J/s
Pa | pascal | 1 N/m^2
C | coulomb | 1 A s
V | volt | 1 W/A
Ω | ohm | 1 V/A
F | farad | 1 C/V
Wb | weber | 1 V s
T | tesla | 1 Wb/m^2
H | henry | 1 Wb/A
eV | electronvolt | 1.602176634e-19 J
Wh | | 3600 J
cal | calorie | 4.184 J
bar | | 100000 Pa
"""
_OTHERS = """
| sec | 1 s
min | minute min | 60 s
h | hour hr | 60 min
| day | 24 h
| week wk | 7 day
| month | [calendar]
| year yr | 12 month
| decade | 10 year
| century centuries | 100 year
in | inch inches | 0.0254 m
ft | foot feet | 12 in
yd | yard yd | 3 ft
mi | mile | 1760 yd
Å | angstrom | 1e-10 m
ha | hectare | 10000 m^2
| acre | 43560 ft^2
cc | | 1 cm^3
| gallon gal | 231 in^3
qt | quart | 1/4 gallon
| pint | 1/2 quart
| cup | 1/2 pint
| tablespoon tbsp | 1/16 cup
| teaspoon tsp | 1/3 tbsp
| kilo kg | 1 kg
| tonne | 1000 kg
| pound lb | 0.45359237 kg
oz | ounce | 1/16 lb
| ton | 2000 lb
| mph | 1 mi/h
| kph kmph kmh | 1 km/h
| rpm | 1 min^-1
Nm | | 1 N m
Ns | | 1 N s
atm | atmosphere | 101325 Pa
° | degree deg | [degrees]
°C ℃ | celsius | [celsius]
°F ℉ | fahrenheit | [fahrenheit]
$ € £ ¥ ₹ | dollar usd euro eur gbp rupee rs yuan yen | [money]
¢ p | cent penny pennies pence paise | 1/100 $
| nickel | 5 cent
| dime | 10 cent
| quarter | 25 cent
"""
_POWERS_BEFORE = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
_POWERS_AFTER = {"squared": 2, "cubed": 3}
_DIVIDING = ("/", "per")
_PLAIN_SIGNS = str.maketrans("⁻¹²³⁴µΩ−", "-1234μΩ-")
_SCALE = re.compile(r"(?:°|\bdeg(?:ree)?s?) ?(?:([CF])\b|(?=[Cc]elsius|[Ff]ahrenheit))")
_PIECE = re.compile(r"(?P<word>°[CF]?|[$€£¥₹¢℃℉]|[^\W\d_]+)(?: ?\^ ?)?(?P<power>-?[1-4])?|[/()]|[^ .*·⋅-]")


class _Table:
    """The units that one word stands for."""

    def __init__(self) -> None:
        self._symbols: dict[str, Unit] = {}
        self._names: dict[str, Unit] = {}
        for symbols, names, unit in self._rows(_METRIC):
            self._add(symbols, names, unit)
            for prefix, power in _PREFIXES.items():
                letter, word = prefix.split()
                takers = [letter + s for s in symbols if s in _RARE_PREFIXES.get(letter, symbols)]
                self._add(takers, [word + name for name in names], unit.times(Unit(Fraction(10) ** power)))
        for row in self._rows(_OTHERS):
            self._add(*row)

    def _rows(self, table: str) -> Iterator[tuple[list[str], list[str], Unit]]:
        for row in table.strip().splitlines():
            symbols, names, definition = (cell.strip() for cell in row.split("|"))
            size, _, others = definition.partition(" ")
            if size.startswith("["):
                unit = Unit(dimensions=((size.strip("[]"), 1),))
            else:
                unit = Unit(Fraction(size)).times(self.product(others) or Unit())
            yield symbols.split(), names.split(), unit

    def _add(self, symbols: list[str], names: list[str], unit: Unit) -> None:
        self._symbols |= dict.fromkeys(symbols, unit)
        self._names |= dict.fromkeys(names, unit)
        for symbol in symbols:  # Mhz, gev. The larger prefix comes first, and keeps its place
            if len(symbol) > 2 and not symbol.islower():
                self._names.setdefault(symbol.lower(), unit)

    def word(self, word: str) -> Unit | None:
        name = word.lower()
        return self._symbols.get(word) or self._names.get(name) or self._names.get(name.removesuffix("s"))

    def product(self, text: str) -> Unit | None:
        """All that follows a slash is below it, as in J/kg K."""
        factors: list[Unit] = []
        sign, power = 1, 1
        for piece in _PIECE.finditer(text):
            word = piece["word"] or piece[0]
            if word in _DIVIDING:
                sign = -1
            elif word.lower() in _POWERS_BEFORE:
                power = _POWERS_BEFORE[word.lower()]
            elif word in _POWERS_AFTER and factors:
                factors[-1] = factors[-1].raised(_POWERS_AFTER[word])
            elif unit := self.word(word):
                factors.append(unit.raised(sign * power * int(piece["power"] or 1)))
                power = 1
            elif word not in "()":
                return None
        if not factors or power != 1 or text.rstrip().endswith(("/", " per")):
            return None
        whole = Unit()
        for factor in factors:
            whole = whole.times(factor)
        return whole

    def like(self, unit: Unit) -> set[Unit]:
        return {other for other in self._names.values() if other.dimensions == unit.dimensions}


_table = cache(_Table)
_LONGEST = 60  # characters


@cache_short_texts(4_096)
def read_unit(text: str) -> Unit | None:
    """The unit that plain text such as "kΩ", "kg·m/s²" or "square feet" is, or None if any of it is none."""
    if len(text) > _LONGEST:
        return None
    plain = text.translate(_PLAIN_SIGNS).replace("{", "").replace("}", "")
    return _table().product(_SCALE.sub(lambda scale: f"°{scale[1]}" if scale[1] else "", plain))


def units_like(unit: Unit) -> set[Unit]:
    """The named units that measure the same thing."""
    return _table().like(unit)
