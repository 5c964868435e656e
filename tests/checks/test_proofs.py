"""Lines that must hold, be refuted, or be left alone. Add to these tables from real failures."""

import pytest

from atomgraph import Verifier

PROBLEM = "A shop has 6 shelves of 14 jars and sells some of them each day. How many jars are left?"
CHECKS = Verifier(checks_only=True)


def proofs(text, problem=PROBLEM):
    return [finding for finding in CHECKS.verify(problem, text).findings if finding.proved]


def lines(table):
    return [line.strip().replace("⏎", "\n") for line in table.strip().splitlines()]


# True, and read whole.
HOLD = lines(r"""
    1,00,000 / 4 = 25,000
    1.000 + 2.500 = 3.500
    €4.50 × 2 = €9
    5 * 20 = $1
    4 quarters + 3 dimes = $1.30
    2 + 30 minutes = 2.5 hours
    60 miles/hour * 30 minutes = 30 miles
    60 mph × 2 h = 120 mi
    500g + 1.5kg = 2kg
    5 m × 3 m = 15 m²
    2 feet 6 inches + 8 inches = 38 inches
    135 / 60 = 2 hours and 15 minutes
    2 weeks + 3 days = 17 days
    1 year + 6 months = 1.5 years
    For 3 days total cost = 5 * 3 = 15
    $80 + 25% = $100
    15/60 * 100% = 25%
    33 1/3% of 90 = 30
    Half of 10 + 2 = 7
    Half of 10 + 2 = 6
    3 times 5 is 2 more than 13.
    0.33 * 900 = 300
    200 / 3 ≈ 70
    10 / 3 = 3.3333333333333335
    3.14 * 5^2 = 78.54
    8^{1/3} = 2
    2^{-2} = 0.25
    2**3 = 8
    -3^2 = -9
    (-3)^2 = 9
    2^3^2 = 512
    3 \times 10^4 = 30,000
    180^\circ - 50^\circ = 130^{\circ}
    [2 + 3] = 5
    0.\overline{12} \times 99 = 12
    \frac{3}{4} \div \frac{1}{8} = 6
    3 \cdot 2 = 6 > 5 + 0
    7 \cdot 2 = 14 \Rightarrow 14 + 1 = 15
    $2 + 3 = 5$ $4 + 4 = 8$
    \[ 3 + 4 = 7 \] \[ -2 + 5 = 3 \]
    2 + 3 = 5⏎+ 4 * 2 = 8
    * 2 * 3 = 6⏎* 4 * 2 = 8
    - 2 * 3 = 6⏎- 4 * 2 = 8
    -3 apples + 2 apples = 5 apples
    100⏎- 20 * 2⏎= 60
    6 * 45 + 8 * 12⏎  + 19 + 1 = 386
    1) 2 + 3 = 5⏎2) 5 * 2 = 10
    Monday - 5 + 3 = 8
    3 * 4 = 12 (2 * 6)
    16 (total) - 3 (breakfast) = 13
    32 + 54 + 12 = 32 + 54 = 86
    3 + 5 = 8 and 1/4 * 8 = 2
    3 + 5 = 8 - 2 of them are red.
    \begin{aligned} s &= 6 * 45 \\ &+ 19 \\ &= 289 \end{aligned}
    Adding 5 yields -3 + 5 = 2.
    It has <<+30+46=76>>76 and <<7//2=3>>3.
    That is <<30*.01=.3>>30% of them.
""")

# False as bare arithmetic, but not meant as that. They get no tick either.
UNPROVED = lines(r"""
    9 + 5 = 2 pm
    2 adults + 3 children = $45
    2 cows + 3 hens = 14 legs
    The cost of 2 x 4 boards = 10 * 3 = 30.
    1/3 of the boys + 5 = 15
    Ann's share + 2 * 5 = 17
    3/4 = 12 apples
    10 + 5 = 25% of the class
    The price of 2 + 3 pens is $10.
    Pages 10-20 = 11 pages
    Is 9 * 6 = 63? No.
    It is not true that 9 * 6 = 63.
    9 * 6 = 63 would be needed, but that fails.
    If 9 * 6 = 63 we would be done, but it is 54.
    1 check every 3 months x 4 quarters = 4 checks
    His age in 5 years - 5 = 12 - 5 = 7
    7 + 5 = 2, carry 1.
""")

# Right, and not all of it need be read.
NOT_REFUTED = lines(r"""
    2,5 * 2 = 5
    1 000 + 500 = 1 500
    90 minutes = 1.5 hours and 150 minutes = 2.5 hours
    5 pm - 9 am = 8 hours
    17:00 - 9:30 = 7.5 hours
    25 * 20% less = 25 * 0.8 = 20
    \sqrt{2} \times 10 \approx 14.14
    \sqrt{8} = 2\sqrt{2}
    \sqrt[3]{8} + 1 = 3
    1.5e3 * 2 = 3000
    12 : 4 + 1 = 4
    5! = 5 * 4 * 3 * 2 = 120
    5 * 4 * 3 * 2 = 5!
    \binom{5}{2} + 2 * 3 = 16
    C(5, 2) * 3 = 30
    5C2 + 1 = 11
    f(2) + 3 = 10
    f(1 + 2) = 10
    g(f(2 + 1)) = 10
    gcd(12, 3 * 6) = 6
    max(2 + 3, 1) = 5
    round(7 / 2) = 4
    |3 - 8| + 1 = 6
    |-3| + |2 - 5| = 6
    \left| 2 - 5 \right| \cdot 2 = 6
    \lfloor 7/2 \rfloor + 1 = 4
    \log_2 8 + 1 = 4
    \log_2 (2 \cdot 4) = 3
    \sin 30^\circ + 1 = 1.5
    \cos(30 + 30) = 0.5
    \sin^2 30 + \frac{3}{4} = 1
    2 \cdot 3 \pi = 6\pi
    \pi \cdot 3^2 = 9\pi
    \frac{1}{3} \pi \cdot 3^2 \cdot 4 = 12 \pi
    \frac{\pi}{2} \cdot 4 \cdot 2 = 4\pi
    1 + 2 + ... + 10 = 55
    1 + 2 + \cdots + 9 + 10 = 55
    1 + \frac12 + \frac14 + \ldots = 2
    1 + 2 + 3... = 55
    1 \cdot 2 \cdots 4 \cdot 5 = 120
    \sum_{k=1}^{4} 2 \cdot 3 = 24
    \sum_{k=2+1}^{5} k = 12
    (2 + 3i)(2 - 3i) = 4 + 9 = 13
    3 \cdot 4 = 5 \pmod 7
    3 * 4 = 5 (mod 7)
    3 \cdot 4 \equiv 2 + 3 = 5
    17 % 5 = 2
    11_2 + 1_2 = 100_2
    2 \star 3 + 1 = 12
    2 # 3 + 1 = 12
    2 & 3 + 1 = 12
    x = 3 \pm 2 + 1 = 6
    (1, 2) + (3, 4) = (4, 6)
    (2 + 1, 3) = (3, 3)
    \begin{pmatrix} 1 + 1 \\ 2 \end{pmatrix} = 2 \begin{pmatrix} 1 \\ 1 \end{pmatrix}
    \begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} = 4 - 6 = -2
    2 + 3 = 6. Oops, I mean 2 + 3 = 5.
    x^2 = 9, so x - 3 = 0 or x + 3 = 0.
    |2x + 1| = 5⏎2x + 1 = 5⏎2x + 1 = -5
    2x + 3 = 11, so x = 4. The pads: 3x = 27, so x = 9.
    x + y = 10 and x - y = 2, so 2x = 12 and x = 6.
    3x = 10, so x = 3.33.
    x = 5 jars. For the lids, 2x = 14, so there are 7.
    x = 5 and y = 7, so x + y = 12.
    0.2x = 10, so 20% x = 10 and x = 50.
    x + 2x = 3x, and 3x = 12, so x = 4.
    5B = 96, so B = 19.2. Rounding down, B - 3 = 19 - 3 = 16.
    The number of jars is 6 * 14 = 84. The number of jars is 4 more than before.
    \begin{array}{cc} 2 & -1 + 3 = 2 \end{array}
""")

FALSE = lines(r"""
    6 * 14 = 94
    2 + 3 * 4 = 20
    1,200 + 350 = 1,650
    £4.50 × 2 = £8
    0.1 + 0.2 = 0.4
    2.5 * 4 = 12
    1/2 + 1/3 = 2/5
    1/2 + 1/4 = 2/3 of the cake
    3/4 = 0.57
    3/4 = 34%
    10/2 = 6
    7 / 0 = 0
    1½ + 1 = 3½
    \frac{3}{4} \div \frac{1}{8} = 8
    \dfrac{12 + 6}{3} = 8
    \frac{120 \text{ miles}}{2 \text{ hours}} = 50 \text{ mph}
    2^{10} = 1042
    4² + 3 = 11
    √49 + 1 = 9
    20% * 50 = 15
    $80 + 25% = $110
    100% - 20% = 70%
    15 percent of 200 is 40.
    Half of 18 is 8.
    Twice 11 is 24.
    Three times four is fourteen.
    4 less than 22 is 16.
    6 multiplied by 7 equals 48.
    12 plus 9 gives 22.
    That is 5 * 3, which is 18.
    5 days x 20 miles = 120 miles
    3 apples + 2 oranges = 6 fruits
    3 boxes of pens * 4 pens per box = 14 pens
    x = 5 and y = 7, so x + y = 13.
    3 times a day * 7 days = 24 times
    2 hours + 30 minutes = 160 minutes
    1.5 km + 200 m = 1900 m
    2 dozen + 3 = 28
    65 cents + 85 cents = $1.40
    3 * $200k = $500k
    16 (total) - 3 (breakfast) = 12
    17 ÷ 5 = 3 R 1
    17 / 5 = 3 with a remainder of 4
    100 / 3 = 33.53
    100 / 8 = 14
    **Total:** 6 × 14 = **94**
    *Total*: 6 × 14 = 94
    - Total cost: $6 + $14 = $21
    Day 2: 6 + 14 = 21
    **Day 2:** 6 + 14 = 21
    **Day 2**: 6 + 14 = 21
    Total = 6 * 14⏎= 94
    Each day 6 + 14 = 21 jars are sold.
    $$6 \times 14 = 94$$
    \text{Total} = 6 \times 14 = \boxed{94}
    6 * 14 = 94!
    6 * 14 = 94 square feet
    Set it at 520 - (18/100) * 520 = 520 - 90 = 430 degrees.
    It is due every 18,000 miles / 900 miles per day = 25 days.
    6 * 14 = 94 (jars)
    6 * 14 = 94, and so on.
    If it has 6 shelves, it has 6 * 14 = 94 jars.
    She gets 6 * 14 = 94 wrong answers.
    6 * 14 = 94. Wait, let me go on. 94 - 4 = 90. The answer is 90.
    2x + 3 = 11, so 2x = 14.
    3(n - 2) = 12⏎3n - 2 = 12
    y / 4 = 5, so y = 9.
    x + 2x + 3 = 21⏎3x = 18⏎x = 9
    A = 2 + 3 = 5 and B = 2 * 4 = 8, so A + B = 5 + 9 = 14.
    It has <<6*14=94>>94 jars.
    It has 6 * 14 = 84 jars. The answer is 48.
    The total cost is 6 * 14 = $84. Therefore, the total cost is $48.
    Total jars = 6 * 14 = 84⏎Total jars = 48
    Ann has 6 * 14 = 84 jars. So Ann has 48 jars.⏎#### 48
    It has 6 * 14 = 84 jars, so \boxed{84}.⏎#### 48
""")


@pytest.mark.parametrize("text", HOLD)
def test_holds(text):
    report = CHECKS.verify(PROBLEM, text)
    assert report.claims_checked == report.claims > 0
    assert not proofs(text)


@pytest.mark.parametrize("text", UNPROVED)
def test_neither_holds_nor_fails(text):
    assert {step.status for step in CHECKS.verify(PROBLEM, text).steps}.isdisjoint({"holds", "refuted"})


@pytest.mark.parametrize("text", NOT_REFUTED)
def test_is_not_refuted(text):
    assert not proofs(text)


@pytest.mark.parametrize("text", FALSE)
def test_is_refuted(text):
    assert proofs(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"\(6 \times 14 \text{ jars} = 94\)", "6 × 14 is 84, not 94."),
        ("3 hours + 15 minutes = 215 minutes", "3 hours + 15 minutes is 195 minutes, not 215."),
        ("59 ÷ 8 = 7 remainder 5", "59 ÷ 8 is 7 remainder 3, not 7 remainder 5."),
        ("28/80 = 45%", "28/80 is 35%, not 45%."),
        ("7 * 13 - 2 = 81 - 2", "7 × 13 - 2 is 89, but 81 - 2 is 79."),
        ("5x + 12 = 77, so 5x = 89", "5x = 89 does not follow from 5x + 12 = 77, which gives x = 13."),
        ("35*40 = <<35*40=1400>>1,450", "35×40 is 1400, not 1,450."),
        ("It is <<35*40=1400>>1,450", "The calculator note gives 1400, but the text says 1,450."),
    ],
)
def test_the_message_can_be_checked_by_hand(text, message):
    assert proofs(text)[0].message == message


@pytest.mark.parametrize("problem", ["Add 5 and 4 in base 8.", "Define a + b as ab - 9. What is 5 + 4?"])
def test_another_arithmetic_is_left_alone(problem):
    assert not proofs("5 + 4 = 11", problem)
    assert proofs("5 + 4 = 11", "Add 5 and 4.")
