import pytest

from atomgraph.maths.evaluation import value_of
from atomgraph.maths.parser import read
from atomgraph.maths.readings import readings
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Unread
from atomgraph.maths.values import show


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r"\frac12 + \tfrac{1}{4}", "0.75"),
        (r"2^37^2", "392"),
        (r"4 \cdot \frac{\sqrt{9}}2", "6"),
        (r"\log_232 + \log_{10} 1000", "8"),
        (r"\binom52 + {6 \choose 2} + C(4, 2)", "31"),
        (r"\gcd(126,294)", "42"),
        (r"\text{lcm}(4, 6)", "12"),
        (r"2{,}016 + 1,\!000 + 10,000", "13016"),
        (r"121_5", "36"),
        (r"0.1\overline{6}", "1/6"),
        (r"\sum_{i=1}^{12} i^2", "650"),
        (r"\left| 3 - |4 - 9| \right|", "2"),
        (r"(5+2i)(3-4i)", "23 - 14i"),
        (r"\sqrt[3]{-27} + (-8)^{1/3}", "-5"),
        (r"\lfloor \sqrt{150} \rfloor + \lceil 2.1 \rceil", "15"),
        (r"\sin^2 30^\circ", "about 0.25"),
        (r"2\frac12", "2.5"),
        (r"17 \bmod 5", "2"),
        ("2½ × 4²", "40"),
        ("√3/2", "about 0.866025"),
        (r"\frac{5!}{2!\,3!}", "10"),
        (r"45 \text{ cm}^2", "45"),
    ],
)
def test_value(text, value):
    assert show(value_of(read(text))) == value


def test_each_notation_gives_the_same_tree():
    assert (
        read(r"\left(x+5\right)^{2} \cdot \pi") == read("(x + 5)² · π") == read("(x+5)**2 * pi", is_tex=False)
    )


def test_spans_point_into_the_text():
    text = r"y = \frac{x + 1}{2} - 3"
    fraction = read(text).sides[1].args[0]
    assert fraction.span.of(text) == r"\frac{x + 1}{2}"


def test_one_unread_side_leaves_the_others():
    sides = read(r"3 \star 4 = 3 + 4 = 7").sides
    assert [isinstance(side, Unread) for side in sides] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2/3 ÷ 4/5", {"1/30", "5/6"}),
        ("12/2(3)", {"2", "18"}),
        ("7!/3!*4!", {"20160", "35"}),
        ("2^35", {"34359738368", "40"}),
        (r"\log 8", {"about 0.90309", "3"}),
        (r"25\%", {"0.25", "25"}),
    ],
)
def test_ambiguous_notation_keeps_each_reading(text, values):
    assert values <= {show(value_of(reading)) for reading in readings(read(text))}


@pytest.mark.parametrize(
    "text",
    [
        r"9^{9^{9^9}}",
        "5000!",
        r"\sum_{k=1}^{10^6} k",
        r"\sum_{j=1}^{99} \sum_{k=1}^{99} jk",
        r"\binom{10^9}{10^8}",
        r"\frac{1}{0}",
        r"\tan 90^\circ",
        r"\log(-1)",
        "0^0",
        "1100_0",
        "(" * 100 + "1" + ")" * 100,
        "1+" * 1000 + "1",
        "9" * 200,
    ],
    ids=lambda text: text[:30],
)
def test_what_is_undefined_or_past_a_limit_has_no_value(text):
    assert value_of(read(text)) is None


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        (r"\frac{\sqrt{3}}{2} \cdot 2", "√3/2 × 2"),
        (r"\frac{a+b}{2c} - (x-1)^{10}", "(a + b)/(2c) - (x - 1)¹⁰"),
        (r"58 \equiv 4 \pmod{9}", "58 ≡ 4 (mod 9)"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "[1, 2; 3, 4]"),
        (r"a_{n+1} = 3a_1 \pm \log_2 x", "a_(n + 1) = 3a₁ ± log₂(x)"),
    ],
)
def test_spelling(text, spelled):
    assert spell(read(text)) == spelled
