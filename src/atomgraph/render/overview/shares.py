"""A share of some rows, with its interval."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Proportion(NamedTuple):
    part: float
    whole: float

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. It stays between 0 and 1, and has width even where no row or every row counts."""
        weight = self.whole + _Z**2
        centre = (self.part + _Z**2 / 2) / weight
        reach = _Z * sqrt(self.part * (1 - self.value) + _Z**2 / 4) / weight
        return max(0.0, centre - reach), min(1.0, centre + reach)
