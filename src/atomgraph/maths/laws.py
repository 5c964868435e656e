"""The laws of school science that are products of powers, and what each makes of some amounts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import prod
from typing import NamedTuple

from atomgraph.maths.building import written
from atomgraph.maths.tree import Expr, call, number
from atomgraph.maths.units import Dimensions, read_unit

# Each law, and then the units of its letters: the first is the product of the rest. A star raises one.
_LAWS = """
s = vt | m | m/s | s
v = at | m/s | m/s^2 | s
v² = 2as | m/s*2 | 2 | m/s^2 | m
s = ½at² | m | 1/2 | m/s^2 | s*2
F = ma | N | kg | m/s^2
F = kx | N | N/m | m
W = Fs | J | N | m
E = Pt | J | W | s
P = Fv | W | N | m/s
E = ½mv² | J | 1/2 | kg | m/s*2
E = mgh | J | kg | m/s^2 | m
E = ½kx² | J | 1/2 | N/m | m*2
p = mv | kg m/s | kg | m/s
m = ρV | kg | kg/m^3 | m^3
F = pA | N | Pa | m^2
p = ρgh | Pa | kg/m^3 | m/s^2 | m
V = IR | V | A | Ω
P = IV | W | A | V
P = I²R | W | A*2 | Ω
V² = PR | V*2 | W | Ω
Q = It | C | A | s
E = QV | J | C | V
E = IVt | J | A | V | s
v = fλ | m/s | Hz | m
f = 1/T | Hz | s*-1
E = hf | J | J s | Hz
Q = mcΔT | J | kg | J/kg K | K
Q = mL | J | kg | J/kg
m = nM | kg | mol | kg/mol
n = cV | mol | mol/m^3 | m^3
m = cVM | kg | mol/m^3 | m^3 | kg/mol
pV = nRT | Pa | mol | J/mol K | K | m^3*-1
A = lw | m^2 | m | m
V = lwh | m^3 | m | m | m
"""


class Measured(NamedTuple):
    """A size in SI units. One with no `dimensions` was given as a bare number, and may be of anything."""

    size: Fraction
    dimensions: Dimensions | None


class _Law(NamedTuple):
    """`factor` times each letter to its power is 1."""

    name: str
    factor: Fraction
    letters: tuple[tuple[Dimensions, int], ...]


@cache
def _laws() -> list[_Law]:
    laws = []
    for row in _LAWS.strip().splitlines():
        name, *cells = map(str.strip, row.split("|"))
        powers = [(read_unit(text), int(power or 1)) for text, _, power in (c.partition("*") for c in cells)]
        (first, power), *rest = ((unit.dimensions, power) for unit, power in powers if unit)
        factor = prod((Fraction(cell) for cell in cells if cell[0].isdigit()), start=Fraction(1))
        laws.append(_Law(name, factor, ((first, -power), *rest)))
    return laws


def by_a_law(wanted: Dimensions, amounts: Sequence[Measured]) -> Iterator[tuple[str, Expr]]:
    """Each law that has just these amounts and the one that is wanted, with the size of that in SI units."""
    for name, factor, letters in _laws():
        place = next((n for n, (dimensions, _) in enumerate(letters) if dimensions == wanted), None)
        if place is None or len(letters) != len(amounts) + 1 or not all(each.size > 0 for each in amounts):
            continue
        others = letters[:place] + letters[place + 1 :]
        for order in permutations(amounts):
            pairs = [*zip(order, others, strict=True)]
            if all(amount.dimensions in (None, dimensions) for amount, (dimensions, _) in pairs):
                known = factor * prod(amount.size**power for amount, (_, power) in pairs)
                yield name, call("^", number(known), written(Fraction(-1, letters[place][1])))
