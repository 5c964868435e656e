from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atomgraph import AtomGraphError, same_answer
from atomgraph.answers.classes import answer_classes

# One pair a line.
EQUAL = r"""
1,250 ~ 1250.00
1 250 000 ~ 1{,}250{,}000
\$18.50 ~ 18.5
-$25 ~ −25
twenty-one ~ 21
two thirds ~ \frac23
2.5e5 ~ 250000
3 \times 10^{-4} ~ 0.0003
1 1/2 ~ 1.5
4½ ~ \dfrac92
0.\overline{3} ~ 1/3
0.30000000000000004 ~ 0.3
3.33 ~ 10/3
16.7 ~ \frac{50}{3}
7.071 ~ 5\sqrt2
113.1 ~ 36π
\frac{1}{\sqrt{2}} ~ sqrt(2)/2
2^{10} ~ 1024
3 + 4i ~ i(4 - 3i)
1011_2 ~ 1011
5th ~ 5^{\text{th}}
25% ~ 0.25
25\% ~ 25 percent
33.3% ~ 1/3
45^\circ ~ 45 degrees
45° ~ \pi/4
-5°C ~ -5
12 million ~ 12,000,000
1 inch ~ 2.54 cm
1.2 billion ~ 1200 million
$5k ~ 5000
45 cm² ~ 45
45\text{ cm}^2 ~ 45 square centimetres
1.5 m ~ 150 cm
16m ~ 16
567m^2 ~ 567 square metres
252m long ~ 252
2m + 1 ~ 1 + m + m
1 m^2 ~ 10000 cm^2
36 km/h ~ 10 m/s
75 cents ~ $0.75
2 hours and 15 minutes ~ 135 minutes
5 feet 3 inches ~ 63 inches
18 eggs ~ 18
3 times ~ 3
about 12 ~ 12
3/4 or 75% ~ 0.75
(x+1)^2 ~ x² + 2x + 1
\frac{n(n+1)}{2} ~ \binom{n+1}{2}
\sin 2x ~ 2\sin x\cos x
x = 5 ~ 5
m + n = 33 ~ 33
f(t) = 3t ~ f(x) = 3x
y = 2x + 3 ~ 2x - y + 3 = 0
x^2 + y^2 = 4 ~ 2y^2 = 8 - 2x^2
k\pi ~ n\pi, n \in \mathbb{Z}
(1, \frac12) ~ \left( 1.0, 0.5 \right)
x = 1, y = 3 ~ y = 3 \text{ and } x = 1
x = 1, y = 3 ~ (1, 3)
(x, y) = (1, 3) ~ (1,3)
x = 2 or x = -3 ~ -3, 2
x_1 = 2, x_2 = 3 ~ 3; 2
\pm 4 ~ \{4, -4\}
\{1, 2, 2\} ~ \{2, 1\}
(1,2), (3,4) ~ \{(3,4), (1,2)\}
\boxed{2} and \boxed{5} ~ 5, 2
(a) 5 (b) 7 ~ 5, 7
x \ge 3 ~ [3, \infty)
3 < x ~ x > 3
2x < 6 ~ x < 3
x < 1 or x > 4 ~ (-inf, 1) U (4, inf)
x > 1 and x \le 4 ~ (1, 4]
x \ne 2 ~ \mathbb{R} \setminus \{2\}
\{x \mid 0 \le x < 1\} ~ [0,1)
[0, 1] \cup [1, 2] ~ [0, 2]
all real numbers ~ (-\infty, \infty)
no solution ~ \emptyset
\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ~ [[1, 2], [3, 4]]
\begin{bmatrix} 1/2 \\ 3 \end{bmatrix} ~ \langle 0.5, 3 \rangle
4:6 ~ 2 : 3
1:2:3 ~ 2:4:6
3:4 ~ \frac34
4:30 pm ~ 16:30
4:30 \text{ p.m.} ~ 4:30
3 PM ~ 15:00
\text{(B)} ~ B
b ~ (B)
\textbf{(C) } 17 ~ 17
C. 17 ~ C
\text{A, C} ~ C and A
\text{Tuesday} ~ tuesday.
Yes ~ true
\infty ~ infinity
She pays 3 * 4 = 12 dollars. The answer is 12. ~ #### 12
"""
DIFFERENT = r"""
9 ~ 9\pi
7 ~ (3, 7)
2 ~ 45 cm²
5 ~ -5
3 ~ 10/3
0.35 ~ 1/3
12.34 ~ 12.35
1000000 ~ 1000001
10^{30} ~ 10^{30} + 1
2500 ~ 25
25% ~ 0.25%
5 m ~ 5 cm
5 feet ~ 5 metres
3 million ~ 3 billion
\infty ~ -\infty
\infty ~ 5
87 or 112 ~ 87
x + 1 ~ x - 1
x^2 ~ 2x
a + 2b ~ 2a + b
y = 2x + 3 ~ 2x + y = 3
x = 1, y = 3 ~ x = 3, y = 1
(1, 3) ~ (3, 1)
(1, 3) ~ (1, 3, 0)
2, 3 ~ 3
2, 3 ~ 2, 3, 4
\pm 4 ~ 4
[1, 2] ~ (1, 2)
[1, 2) ~ [1, 2]
x > 3 ~ x \ge 3
x > 3 ~ x < 3
x > 3 ~ 3
x < 1 or x > 4 ~ (1, 4)
no solution ~ 0
\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ~ \begin{pmatrix} 1 & 3 \\ 2 & 4 \end{pmatrix}
2:3 ~ 3:2
10:50 ~ 10:05
4:30 am ~ 16:30
B ~ C
A, B ~ A
Monday ~ Sunday
even ~ odd
yes ~ No, it is not
"""
UNSURE = r"""
#DIV/0! ~ 5
NaN ~ NaN
3.3 ~ 10/3
0.66 ~ 2/3
113.04 ~ 36\pi
2 hours ~ 120
$12 million ~ 12
7.07 ~ 5\sqrt2
0.33 ~ 1/3
1.00 ~ 2023/2024
28 cm ~ 28 cm^2
4,8 ~ 4.8
1.200 ~ 1200
1/2x ~ x/2
\sqrt{x^2} ~ x
x + 1 ~ y + 1
x = 3 ~ y = 3
x = 1, y = 3 ~ 3, 1
1, 1, 2 ~ 1, 2
B ~ 36
Tuesday ~ 3
the larger one ~ the second box
\clubsuit ~ 5
9^{9^{9^9}} ~ 5
\sum_{k=1}^{1999} k^x ~ 5
2^{100000} ~ 2^{100000} + 1
"""
CASES = [
    (*line.split(" ~ "), expected)
    for table, expected in ((EQUAL, True), (DIFFERENT, False), (UNSURE, None))
    for line in table.strip().splitlines()
]
PIECES = r"""1 2.5 x y = < , ( ) [ ] { } \{ \} ^ / - \pm \frac \sqrt \cup \infty % ° : or and cm pm $
\text{ \boxed{ B !"""
noise = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=10).map("".join)


@pytest.mark.parametrize(("a", "b", "expected"), CASES)
def test_pairs_in_either_order(a, b, expected):
    assert same_answer(a, b) is expected
    assert same_answer(b, a) is expected


def test_the_problem_gives_choices_their_values():
    problem = (
        r"What is $12 \times 3$? $\textbf{(A) }15 \qquad \textbf{(B) }36 \qquad \textbf{(C) }\frac{1}{4}$"
    )
    assert same_answer("B", "36", problem=problem) is True
    assert same_answer("0.25", "(C)", problem=problem) is True
    assert same_answer("A", "36", problem=problem) is False


def test_the_problem_tells_a_decimal_comma_and_a_letter_from_a_unit():
    assert same_answer("2m^2", "2", problem="Double the square of $m$.") is False
    assert same_answer("4,8", "4.8", problem="Ein Heft kostet 1,20 €. Was kosten die vier Hefte?") is True


def test_numbers_are_answers_and_other_types_are_refused():
    assert all(same_answer(number, "1/2") for number in (0.5, Fraction(1, 2), Decimal("0.50")))
    assert same_answer(1e-7, "0.0000001") is True
    with pytest.raises(AtomGraphError, match="text, a number or a list"):
        same_answer({"answer": "1"}, "1")


@given(noise, noise)
def test_any_texts_compare_alike_in_either_order(a, b):
    assert same_answer(a, b) is same_answer(b, a)


def test_classes_do_not_depend_on_order_or_on_how_many_there_are():
    answers = [*map(str, range(100, 140)), "0.5", r"\frac12", "50%", "x = 7, y = 2", "(7, 2)", "(2, 7)"]
    names = dict(zip(answers, answer_classes(answers), strict=True))
    assert names == dict(zip(answers[::-1], answer_classes(answers[::-1]), strict=True))
    assert names["0.5"] == names[r"\frac12"] == names["50%"]
    assert names["x = 7, y = 2"] == names["(7, 2)"] != names["(2, 7)"]
    assert len({*names.values()}) == 43
