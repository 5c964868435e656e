from fractions import Fraction

import pytest

from atomgraph.maths.units import read_unit, units_like


@pytest.mark.parametrize(
    ("large", "small", "factor"),
    [
        ("km", "metres", 1000),
        ("kΩ", "ohms", 1000),
        ("MA", "mA", 10**9),
        ("mF", "µF", 1000),
        ("m²", "square centimetres", 10_000),
        ("cm3", "mL", 1),
        ("m/s", "km per hour", Fraction(18, 5)),
        ("m s^-2", "metres per second squared", 1),
        ("kg·m/s^{2}", "N", 1),
        ("kWh", "MJ", Fraction(18, 5)),
        ("J/(kg K)", "J kg^-1 K^-1", 1),
        ("inch", "cm", Fraction(254, 100)),
        ("sq. ft", "in^2", 144),
        ("Hours", "mins", 60),
        ("£", "p", 100),
        ("degrees Celsius", "°C", 1),
    ],
)
def test_conversions_are_exact(large, small, factor):
    assert read_unit(large).size_in(read_unit(small)) == factor


@pytest.mark.parametrize(("a", "b"), [("m", "m^2"), ("kg", "N"), ("°C", "K"), ("month", "day"), ("°", "rad")])
def test_units_that_no_factor_joins(a, b):
    assert read_unit(a).size_in(read_unit(b)) is None


@pytest.mark.parametrize("text", ["", "apples", "m long", "square", "m/", "x", "5 m", "m + s", "m " * 100])
def test_what_is_no_unit(text):
    assert read_unit(text) is None


def test_units_of_one_dimension():
    assert read_unit("minute") in units_like(read_unit("h"))
    assert read_unit("metre") not in units_like(read_unit("h"))
