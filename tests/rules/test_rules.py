"""Each rule refutes a slip, with its witness, and lets the same work pass once the slip is mended."""

import re

import pytest

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify
ANY = "Find the value of $x^2 + y$ in the figure."

# The problem, the work with «wrong|right» in it, and the reason.
SLIPS = {
    "closed": (ANY, r"$\sqrt{8} = 2\sqrt{«3|2»}$", "√8 is about 2.82843, but 2√3 is about 3.4641."),
    "binomial": (ANY, r"$\binom{5}{2} = «11|10»$", "C(5, 2) is 10, not 11."),
    "degrees": (ANY, r"\(180^\circ - 75^\circ = «115|105»^\circ\)", "180° - 75° is 105°, not 115°."),
    "order": (ANY, r"We have $«13|12» < \sqrt{150}$.", "13 < √150 is false: √150 is about 12.2474."),
    "congruence": (ANY, r"$7^{2024} \equiv «3|1» \pmod{5}$", "7²⁰²⁴ leaves 1 when divided by 5, not 3."),
    "base": ("Write 36 in base 5.", "$«122|121»_5 = 36$", "122₅ is 37, not 36."),
    "aligned": (
        ANY,
        r"\begin{align*} S &= 2^3 + 1 \\ &\quad + 4 \\ &= «14|13» \end{align*}",
        "2³ + 1 + 4 is 13, not 14.",
    ),
    "identity": (
        "Expand (x + 5)^2.",
        "(x + 5)^2 = x^2 + «|10x + »25",
        "(x + 5)² is not x² + 25: at x = 1 they are 36 and 26.",
    ),
    "identity in a chain": (
        ANY,
        r"$A = \frac{a}{2} + \frac{a}{3} = \frac{«2|5»a}{6}$",
        "a/2 + a/3 is not 2a/6: at a = 1 they are 5/6 and 1/3.",
    ),
    "identity in words": (
        ANY,
        "We can factor $t^2 - 9$ as $(t - 3)(t «-|+» 3)$.",
        "t² - 9 is not (t - 3)(t - 3): at t = 1 they are -8 and 4.",
    ),
    "the problem's own equation": (
        "Solve 4(x + 3) = 32.",
        "4x + «3|12» = 32",
        "4x + 3 = 32 does not follow from 4(x + 3) = 32: x = 7.25 fits the new line, but not the old.",
    ),
    "rewrite in two unknowns": (
        ANY,
        "We have $a + 2b = 7$. Subtracting $a$ from both sides gives $2b = 7 «+|-» a$.",
        "2b = 7 + a does not follow from a + 2b = 7: at a = 1, b = 3 that holds and this does not.",
    ),
    "a root kept, and another changed": (
        ANY,
        "\\[ 4t^2 + t^3 = -2t^3 - 2t^2 \\]\n\\[ «5|3»t^3 + 6t^2 = 0 \\]",
        "5t³ + 6t² = 0 does not follow from 4t² + t³ = -2t³ - 2t², which gives t = -2 or t = 0.",
    ),
    "implied at once": (
        ANY,
        r"Here $2 + p + q = -k \implies p + q = «k|-k» - 2$.",
        "p + q = k - 2 does not follow from 2 + p + q = -k: "
        "at k = 1, p = 2, q = -5 that holds and this does not.",
    ),
    "congruence on the next line": (
        ANY,
        "\\[ 10 - 2n \\equiv 0 \\pmod{7} \\]\n\\[ 2n \\equiv «0|3» \\pmod{7} \\]",
        "2n ≡ 0 (mod 7) does not follow from 10 - 2n ≡ 0 (mod 7), which n = 5 fits.",
    ),
    "a function within a formula": (
        "Let $u(x) = 7 - v(x)$ and $v(x) = x^2$. What is $u(3)$ doubled?",
        "Given that $v(x) = x^2$, we go on. $u(3) = «4|-2»$",
        "With u(x) = 7 - v(x), u(3) is -2, not 4.",
    ),
    "vectors in letters": (
        ANY,
        r"$w = (1, 2, 3) + 2(a, b, 1) = (1 + 2a, 2 + «|2»b, 5)$",
        "An entry of (1, 2, 3) + 2(a, b, 1) is not 2 + b: at b = 1 they are 4 and 3.",
    ),
    "substitution": (
        ANY,
        "Here $a = 7$. Substituting it into $b = 4a - 9$ gives $b = «21|19»$.",
        "b = 21 does not follow from a = 7 and b = 4a - 9, which give b = 19.",
    ),
    "values put in": (
        "If $a = 3$ and $b = -2$, what is $a^2 - b^2$ halved?",
        "$a^2 - b^2 = 9 «+|-» 4$",
        "With a = 3 and b = -2, a² - b² is 5, not 9 + 4.",
    ),
    "carried on from the problem": (
        "Simplify 3(2a - 4).",
        "= 6a - «4|12»",
        "3(2a - 4) is not 6a - 4: at a = 1 they are -6 and 2.",
    ),
    "one of two roots": (
        "Solve x^2 - 5x + 6 = 0.",
        "x = 2 or x = «4|3»",
        "x = 4 does not fit x² - 5x + 6 = 0.",
    ),
    "composed": (
        "Let $g(x) = 2x + 1$ and $f(x) = x^2$. Where do they meet?",
        "$f(g(x)) = 4x^2 + «|4x + »1$",
        "f(g(x)) is not 4x² + 1: at x = 1 they are 9 and 5.",
    ),
    "slope of a curve": ("Differentiate y = x^3.", "dy/dx = 3x«|^2»", "dy/dx is 3x², not 3x."),
    "prime factors": (ANY, "84 = 2^2 × 3 × «5|7»", "2^2 × 3 × 5 is 60, not 84."),
    "quotient and remainder": (
        ANY,
        r"$100 \div 7 = 14 \text{ R } «3|2»$.",
        "100/7 is 14 remainder 2, not 14 remainder 3.",
    ),
    "digit sum": (ANY, "The sum of the digits of 2736 is «17|18».", "The digit sum of 2736 is 18, not 17."),
    "divisor count": (
        ANY,
        "72 has «10|12» positive divisors.",
        "The number of divisors of 72 is 12, not 10.",
    ),
    "list of primes": (ANY, "The primes below 12 are 2, 3, 5, «9|7», 11.", "9 is not a prime from 1 to 12."),
    "list of multiples": (
        ANY,
        "The multiples of 8 between 10 and 45 are 16, 24, «|32, »40.",
        "The list leaves out 32, which is a multiple of 8.",
    ),
    "several subjects": (ANY, "So 13 and «51|53» are both prime.", "51 is not prime: it is 3 × 17."),
    "a candidate that is turned down": (
        ANY,
        r"For $n = 3$: $3^2 + 3 + 2 = «15|14»$, which is not prime.",
        "3² + 3 + 2 is 14, not 15.",
    ),
    "an identity by its form": (
        ANY,
        r"\[ t^3 - 1 = (t - 1)(t^2 «-|+» t + 1) \]",
        "t³ - 1 is not (t - 1)(t² - t + 1): at t = 2 they are 7 and 3.",
    ),
    "a system": (
        ANY,
        "\\[ 2a + 3b = 12 \\]\n\\[ a - b = 1 \\]\nSolving this system, we find $a = «4|3»$.",
        "a = 4 does not follow from 2a + 3b = 12 and a - b = 1, which give a = 3.",
    ),
    "side rewritten": (ANY, "\\[ S = 3 \\cdot 4 + 1 \\]\n\\[ S = «15|13» \\]", "3 × 4 + 1 is 13, not 15."),
    "wrong solution": (ANY, "We have $2^n = 32$, so $n = «6|5»$.", "n = 6 does not fit 2ⁿ = 32."),
    "lost crossing": (
        ANY,
        r"We have $\ln t + \ln(t + 1) = 1$. This simplifies to $\ln(«2t + 1|t^2 + t») = 1$.",
        "ln(2t + 1) = 1 does not follow from ln(t) + ln(t + 1) = 1: at t ≈ 1.22287 that holds and this does"
        " not.",
    ),
    "inequality": (
        "Solve -3x + 2 > 14.",
        "-3x > 12\nx «>|<» -4",
        "x > -4 does not follow from -3x > 12: x = -3 fits the new line, but not the old.",
    ),
    "bound": (
        ANY,
        r"Then $t + \frac{25}{t} \ge «25|10»$ for every $t > 0$.",
        "t + 25/t ≥ 25 is false at t = 2: its sides are 14.5 and 25.",
    ),
    "derived congruence": (
        ANY,
        r"We have $3n \equiv 2 \pmod 7$, so $n \equiv «4|3» \pmod 7$.",
        "n ≡ 4 (mod 7) does not follow from 3n ≡ 2 (mod 7), which n = 3 fits.",
    ),
    "divisible": (ANY, "«1358|1352» is divisible by 8.", "1358 is not divisible by 8: it leaves 6."),
    "prime": (ANY, "Note that «91|97» is prime.", "91 is not prime: it is 7 × 13."),
    "square": (
        ANY,
        "So «150|144» is a perfect square.",
        "150 is not a perfect square: it lies between 12² and 13².",
    ),
    "remainder": (ANY, "The remainder when 58 is divided by 9 is «5|4».", "58 mod 9 is 4, not 5."),
    "lcm": (ANY, "The LCM of 98 and 4 is «392|196».", "lcm(98, 4) is 196, not 392."),
    "divisors": (
        ANY,
        "The divisors of 18 are 1, 2, 3, 6, «|9, »18.",
        "The list of the divisors of 18 leaves out 9.",
    ),
    "count": (ANY, "They are 2, 3, 5, 7, 11, so there are «6|5» of them.", "The list has 5 numbers, not 6."),
    "roots in words": (
        ANY,
        "Consider $t^2 - 5t + 6 = 0$. The roots are $2$ and $«4|3»$.",
        "4 is not a root of t² - 5t + 6 = 0.",
    ),
    "function": (
        "Let $f(x) = 3x^2 - 5$. What is the area?",
        "$f(-2) = «-17|7»$",
        "With f(x) = 3x² - 5, f(-2) is 7, not -17.",
    ),
    "recurrence": (
        "A sequence has $a_1 = 5$ and $a_{n+1} = 3a_n - 4$. What is its limit?",
        "$a_2 = «12|11»$",
        "With a_(n + 1) = 3a_n - 4, a₂ is 11, not 12.",
    ),
    "dots": (ANY, r"$1 + 3 + 5 + \cdots + 29 = «215|225»$", "1 + 3 + 5 + … + 29 is 225, not 215."),
    "integral": (ANY, r"$\int_1^3 6t^2\,dt = «54|52»$", "∫(1 to 3) 6t² dt is 52, not 54."),
    "antiderivative": (
        ANY,
        r"$\int 6t\,dt = «6|3»t^2 + C$",
        "The derivative of 6t² + C is 12t, not 6t.",
    ),
    "derivative": (
        "Let $f(x) = x^3 - 2x$. Where is it least?",
        "$f'(x) = 3x^2«| - 2»$",
        "f'(x) is 3x² - 2, not 3x².",
    ),
    "determinant": (
        ANY,
        r"$\begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} = «2|-2»$",
        "det([1, 2; 3, 4]) is -2, not 2.",
    ),
    "cross product": (
        ANY,
        r"$(1, 0, 0) \times (0, 1, 0) = (0, 0, «-1|1»)$",
        "An entry of (1, 0, 0) × (0, 1, 0) is 1, not -1.",
    ),
    "irreducible": (
        ANY,
        "The factor $t^4 + «4|1»$ is irreducible.",
        "t⁴ + 4 does factor: t² - 2t + 2 divides it.",
    ),
    "answer fails the equation": (
        "Solve for $x$: $2^{x+1} + 2^x = 96$.",
        r"The answer is $\boxed{«6|5»}$.",
        "x = 6 does not fit 2^(x + 1) + 2^x = 96.",
    ),
    "answer is not the value": (
        r"Evaluate $\sqrt{12} \cdot \sqrt{3}$.",
        r"The answer is $\boxed{«36|6»}$.",
        "√12 × √3 is 6, not 36.",
    ),
    "a remainder worked out in a trial": (
        ANY,
        r"Try $t = 8$: $8^2 + 3 = 67 \equiv «2|1» \not\equiv 0 \pmod{11}$.",
        "67 leaves 1 when divided by 11, not 2.",
    ),
    "an equation that no modulus in play excuses": (
        "Find the remainder when $k$ is divided by 5.",
        "\\[ 3k + 2 = 23 \\]\n\\[ k = «8|7» \\]",
        "k = 8 does not follow from 3k + 2 = 23, which gives k = 7.",
    ),
    "one of two solutions": (
        ANY,
        "$3t(t - 12) = 0$. This gives two solutions: $t = 0$ or $t = «4|12»$.",
        "t = 4 does not follow from 3t(t - 12) = 0, which gives t = 0 or t = 12.",
    ),
    "an identity under another": (
        ANY,
        "\\[ n^2 + \\frac{1}{3} = \\frac{3n^2 + 1}{3} \\]\n"
        "\\[ n^3 + \\frac{1}{3} = \\frac{«9|3»n^3 + 1}{3} \\]",
        "n³ + 1/3 is not (9n³ + 1)/3: at n = 1 they are 4/3 and 10/3.",
    ),
    "working after a series": (
        ANY,
        r"$\sum_{k=n}^\infty \frac{1}{3^k} = \frac{3}{2 \cdot 3^n} = \frac{1}{2 \cdot 3^{n «+|-» 1}}$",
        "3/(2 × 3ⁿ) is not 1/(2 × 3^(n + 1)): at n = 1 they are 0.5 and 1/18.",
    ),
    "a cross product as a determinant": (
        ANY,
        r"$n = \begin{vmatrix} \vec{i} & \vec{j} & \vec{k} \\ 1 & 0 & 2 \\ 0 & 3 & 1 \end{vmatrix}"
        " = (-6, «1|-1», 3)$",
        "An entry of det([→i, →j, →k; 1, 0, 2; 0, 3, 1]) is -1, not 1.",
    ),
    "a factoring that a known root would bear out": (
        ANY,
        "As $t = 2$ is a root, we factor: $t^3 - 4t^2 + t + 6 = (t - 2)(t^2 - 2t «+|-» 3)$.",
        "t³ - 4t² + t + 6 is not (t - 2)(t² - 2t + 3): at t = 1 they are 4 and -2.",
    ),
    "the first link of a long calculation": (
        ANY,
        r"$\frac{(t + 2t)^2}{t^2} = \frac{«3|9»t^2}{t^2} = \frac{«3|9»t}{t} = «3|9»$",
        "(t + 2t)²/t² is not 3t²/t²: at t = 1 they are 9 and 3.",
    ),
    "roots of an equation in the sentence": (
        ANY,
        "The roots of $t^2 - 7t + 10 = 0$ are $2$ and $«4|5»$, so we go on.",
        "4 is not a root of t² - 7t + 10 = 0.",
    ),
    "a value recalled": (
        ANY,
        "$f(1) = f(0) + 2 = 4$. So $f(3) = f(1) = «5|4»$.",
        "f(1) was found to be 4, not 5.",
    ),
    "a conversion": (
        "Convert $45$ to base 4.",
        r"It is $\boxed{«213|231»}$.",
        "The problem asks for 45 in base 4, which is 231₄, not 213.",
    ),
    "answer fails the system": (
        "If $a + b = 7$ and $a - b = 1$, find $ab$.",
        r"The answer is $\boxed{«10|12»}$.",
        "By the problem's equations ab is 12, not 10.",
    ),
}


def written(work, choice):
    return re.sub("«(.*?)»", lambda options: options[1].split("|")[choice], work)


@pytest.mark.parametrize(("problem", "work", "reason"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_refuted(problem, work, reason):
    report = verify(problem, written(work, 0))
    assert (report.verdict, report.reason) == ("refuted", reason)


@pytest.mark.parametrize(("problem", "work", "_"), SLIPS.values(), ids=SLIPS)
def test_the_mended_work_is_not(problem, work, _):
    assert verify(problem, written(work, 1)).verdict != "refuted"


@pytest.mark.parametrize(
    "line",
    [
        "✅ 3x = 21 ✅",
        "3x = 2\u200b1",
        "b) 3x = 21",
        "**3x = 21**",
        "３x ＝ 21",
        "3x = 21 (2)",
        "- 3x = 21 🎉",
    ],
)
def test_dress_does_not_hide_a_slip(line):
    assert verify("Solve 3x + 1 = 19.", [line]).reason.startswith("3x = 21 does not follow")
