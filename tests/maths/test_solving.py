import pytest

from atomgraph.maths.congruences import residue
from atomgraph.maths.crossings import crossings
from atomgraph.maths.evaluation import show_point
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.parser import read
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.solving import solve
from atomgraph.maths.tree import Symbol
from atomgraph.maths.values import show


def solved(*equations):
    ring = Ring()
    return solve(ring, [ring.difference(*read(equation).sides) for equation in equations])


@pytest.mark.parametrize(
    ("equations", "points"),
    [
        (["x^2 - 11x + 24 = 0"], {"x = 3", "x = 8"}),
        (["x + y = 19", "x - y = 5"], {"x = 12, y = 7"}),
        (["xy = 6", "x + y = 5"], {"x = 2, y = 3", "x = 3, y = 2"}),
        ([r"\pi r^2 = 9\pi"], {"r = 3", "r = -3"}),
        (["x^2 = -4"], {"x = 2i", "x = -2i"}),
        (["x + y = 1", "2x + 2y = 3"], set()),
    ],
)
def test_solutions(equations, points):
    assert {show_point(solution.values) for solution in solved(*equations)} == points


def test_a_free_unknown_makes_a_sample_of_each_family():
    solutions = solved("xy = 0")
    assert [solution.is_sample for solution in solutions] == [True, True]
    assert [sum(value == 0 for value in solution.values.values()) for solution in solutions] == [1, 1]


@pytest.mark.parametrize("equation", ["(x + 1)^{15} (x + 2)^{15} = 1", "(a + b + c + d + k)^9 = 1"])
def test_past_the_limits_it_is_unread(equation):
    with pytest.raises(UnreadError):
        solved(equation)


def test_a_crossing_is_enclosed_and_a_pole_is_none():
    assert [show(ball) for ball in crossings(read("2^x - 5"), Symbol("x"), {})] == ["about 2.32193"]
    assert not [*crossings(read(r"\frac{2^x}{x - 1}"), Symbol("x"), {})]


def test_remainders_of_great_powers_and_of_inverses():
    assert residue(read("7^{2024} + 1"), 100) == 2
    assert residue(read("3^{-1}"), 7) == 5
