"""Right work that a careless reading would fault, whichever reader, rule or guard spares it."""

import pytest

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify
ANY = "Find the value of $x^2 + y$ in the figure."

RIGHT = {
    "a typed inverse": "θ = cos-1(0.5) = 60°",
    "a typed inverse, rounded": "θ = tan-1(3) = 71.6°",
    "an equation to solve is no identity": "Expanding, $(t + 1)^2 = t^2 + 2t + 1 = 3t + 13$.",
    "it is solved next": "Simplifying, $2(t + 3) = 5t + 3$. So $t = 1$.",
    "true under an earlier equation": "We know $a^2 = a + 1$. Then $S = a(a + 2) = 3a + 1$.",
    "a new case": "If $t = 1$, then $2t = 2$. If $t = 4$, then $2t = 8$.",
    "a case has ended": "Let $a + b = 5$. If $a = 1$, then $b = 4$. If $b = 2$, then $a = 3$.",
    "any three vectors": r"Then $\mathbf{k} = \mathbf{i} + \mathbf{j}$.",
    "products of axes": r"$w = (\mathbf{i} + \mathbf{j}) \times \mathbf{k} = \mathbf{i} - \mathbf{j}$",
    "a value in another case": "If $c = 2$, $f(1) = f(0) + 2 = 4$. If not, then $f(3) = f(1) = 5$.",
    "a value of another function": "$f(t) = 2t$ has $f(1) = 1 + 1 = 2$. $f(t) = t$ has $f(f(1)) = f(1) = 1$.",
    "a system": "\\[ a + b = 5 \\]\n\\[ a - b = 1 \\]",
    "two lines": "\\[ v = 1 + u \\]\n\\[ v = 1 - u \\]",
    "an earlier equation again": "$(t - 2)(t - 3) = 0$\n$t - 2 = 0$\n$t - 3 = 0$",
    "the first equation": "So $2t = 6$ or $t + 1 = 9$. The first equation gives $t = 3$.",
    "one root kept": "We get $w^2 + 5w - 84 = 0$, so $w = 7$.",
    "a root of the squared equation": r"We have $\sqrt{t + 2} = t$, so $t = 2$ or $t = -1$.",
    "a value restated": "So $t = 0.25$. Thus $t = 25$.",
    "a rounded root": "We have $t^2 = 7$, so $t = 2.65$.",
    "rounded up to a whole": r"So $n = \frac{100}{7}$. Therefore $n = 15$.",
    "a whole number's bound": "We have $2n > 9$, so $n \\ge 5$.",
    "a weaker inequality": r"$3t - 1 > 14 \Rightarrow t > 5 \Rightarrow t > 2$",
    "parallel lines": "The lines are $v = 8u + 2$ and $v = 2cu - 4$. Thus $8 = 2c$.",
    "words work on the first side": "The units digit of $7^2 = 9$.",
    "words work on the last side": r"So $2 \cdot 6 = 3$ times four.",
    "a side starts in words": "The area + 2t = 3 + 2t + 1, as before.",
    "a decimal comma": "2t = 5\nt = 2,5",
    "some of the divisors": "Above 6, the divisors of 40 are 8, 10, 20, 40.",
    "letters as digits": "Its digits give $ab = 2a + 2b$. This simplifies to $8a = b$.",
    "a dash between formulas": r"Then \(b + c = 200\) – \(\binom{201}{1} = 201\) ways.",
    "a function of number theory": r"So $\varphi(12) = 4$, and thus $\varphi(8) = 4$.",
    "pi as it is taught": r"$A = 49\pi = 154$, and $900\pi = 2826$.",
    "a rounded angle": r"$\tan t = \frac34$, so $t = 37^\circ$.",
    "radians for degrees": r"$2\theta = 60^\circ$, so $\theta = \frac{\pi}{6}$.",
    "a whole turn": r"$\theta + 50^\circ = 20^\circ$, so $\theta = 330^\circ$.",
    "a rate as a percentage": "$(1 + r)^2 = 1.21$, so $r = 10$.",
    "the largest that fits": "We set $n^2 = 150$, so $n = 12$ is the largest.",
    "another unit": "60t = 30\nt = 30 minutes",
    "the letter serves again": "3t = 6, so t = 2. Then 5t = 20, so t = 4.",
    "a graph is moved": "We start with $v = u^2$. Adding 3 gives $v = u^2 + 3$.",
    "a recurring decimal": "t = 0.333...\n10t = 3.333...\n9t = 3",
    "a condition that is not met": "Take $a = 1$ and $b = 2$. The condition is $a + b = 10$.",
    "true for even n": "For even $n$, $v = (-1)^n n + 1 = n + 1$.",
    "the end of a noun phrase": r"Number of divisors of $2^3 \cdot 3 = 8$.",
    "a numbered thing": r"Term $2 = \binom{5}{2}$.",
    "a typed fractional power": "So m = 8^2/3 = 4.",
    "a list of conditions": "\\[ n + 7 > 5 \\]\n\\[ 5 + 7 > n \\]",
    "i as a letter": "Let $i$ be the cost of the ink.\n$p + i = 11$\n$p = 1 + i$",
    "the first terms first": r"\[ V = 6 \cdot 4 \cdot 5 \] Calculating this gives \[ V = 6 \cdot 4 = 24 \]",
    "a test of a known number": r"We want $t^2 + t = 30$. For $t = 4$: $16 + 4 = 30$, which does not work.",
    "a function's operand ends at a bracket": r"$S = \cos 5t (1 + t) = \cos 5t + t \cos 5t$",
    "square brackets for the floor": r"$[\pi] = 3$",
    "another reading of the premise": "1/2t = 4\nt = 8",
    "a formula for some values": "Let \\[ p(n) = n^2 \\] for $n = 1, 2$. Then $p(3) = 11$.",
    "a note in the margin": "3t + 5 = 20 | -5\n3t = 15 | :3\nt = 5",
    "a note after a gap": "3t + 5 = 20     -5\n3t = 15     /3\nt = 5",
    "a term after a gap": "3t + 5 = 20\n3t = 20    - 5\nt = 5",
    "trial and improvement": "t^2 + t = 20\nt = 3: 9 + 3 = 12, too small\nt = 4: 16 + 4 = 20",
}


@pytest.mark.parametrize("work", RIGHT.values(), ids=RIGHT)
def test_right_work_is_read_and_not_faulted(links_read, work):
    report = verify(ANY, work)
    assert links_read(ANY, work)
    assert [finding.message for finding in report.findings if finding.rule] == []


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("If $4x + 7 = 39$, what is $x$ tripled?", "24"),
        ("Solve $x^3 = 50$.", "3.68"),
        (r"Find $\frac{1}{3}$ to the nearest whole number.", "0"),
        ("Find the sum of all $x$ such that $x^2 = 3x - 2$.", "3"),
        ("Let $f(x) = x + 8$ for $x < 0$. Find $f(10)$.", "20"),
    ],
)
def test_an_answer_to_another_question_is_left_alone(problem, answer):
    report = verify(problem, rf"The answer is $\boxed{{{answer}}}$.")
    assert (report.answer_text, report.verdict) == (answer, "unchecked")


@pytest.mark.parametrize(
    ("claim", "no_claim"),
    [
        ("So 2*3 = 7;", "[asy] So 2*3 = 7; [/asy]"),
        ("$11/3 = 0$", r"\[\begin{array}{r@{}l} 11/3 &= 0 \end{array}\]"),
        ("So 2736 is a perfect square.", "The digit count of 2736 is a perfect square."),
    ],
)
def test_what_only_looks_like_a_claim_is_not_read(links_read, claim, no_claim):
    assert verify(ANY, claim).verdict == "refuted"
    assert not links_read(ANY, no_claim)


MISREAD = {
    "a first line that is the whole working": ("Find the angle.", "B = cos⁻¹(0.4) = 66.4°"),
    "a natural logarithm": (ANY, r"So $\int \frac{2}{x} dx = 2\log x + C$."),
    "the slope of one": (ANY, r"Let $f(t) = t \log t$. Then $f'(t) = 1 + \log t$."),
    "a dot for times": ("Let $f(x) = x e^x$. Differentiate it.", "f'(x) = x.e^x + e^x"),
    "values that are tried": ("Solve $3t + 1 = 22$.", "t = 5 gives 16\nt = 7 gives 22"),
    "a proportion with spaces": (ANY, "Then t : 4 = 3 : 2, so 2t = 12."),
    "a numbered list of bounds": (ANY, "We get:\n1. $(9 - t) + (9 + t) > 9$\n2. $9 + 9 + t > 9 - t$"),
    "a bullet under an item": ("Work these out.", "1) (42 / 6)\n   - 42 divided by 6 is 7"),
    "a borrowed ten": ("Take 47 from 62.", "In the ones place, 2 - 7 = 5 (with a borrow from the tens)."),
    "a denied claim": (ANY, r"It does not mean that $\sqrt{9 + 16} = 3 + 4$."),
    "a share in words": (ANY, "So 3/4 is equal to $15."),
    "a name under a slash": ("What is the resistance?", "So 1/Rtotal = 1/4 + 1/12 = 1/3."),
    "a length in capitals": ("How long is it?", r"We have that $\frac{1}{3}PQ = 4$."),
    "an upright i": ("Find the complex number $z^2$.", r"So $3\mathrm{i} \cdot 2\mathrm{i} = -6$."),
    "a sum in brackets": (ANY, r"$\pi \sum_{k=1}^{3} 2k = \pi \left( 2 \sum_{k=1}^{3} k \right)$"),
    "a huge value to three figures": ("How many?", "It is 0.002004 * 6.022 x 10^23 = 1.21 x 10^21."),
    "a tabled factor": ("Find $c^2$.", r"It is $10^3 \text{ cal} = 4186 \text{ J}$."),
    "a fraction for an exponent": ("How far?", "So the radius is 1.5 × 64^1/3 = 6 cm."),
    "a minus like a bullet": (ANY, "We get:\n- (2 + t) = 5\n-2 - t = 5"),
    "a list of cases": (ANY, "There are two cases:\n1. $3t = 6$\n2. $t = 6$"),
    "a rounded value of a power": (ANY, "$9 = 140 (1/2)^{t/50}$\n$0.0643 = (1/2)^{t/50}$"),
    "axes": ("Find $r'(t)$ for a complex path.", r"So $v = (2i + 3j - k) \times 5i = -5j - 15k$."),
    "the whole expression again": (
        ANY,
        "$\\sqrt{8} = 2\\sqrt{2}$\n\nPut this back into the expression:\n\n\\[ = 1 + 2\\sqrt{2} \\]",
    ),
    "pi counts primes": ("How many primes?", r"Let $N(k) = \pi(2k)$. Then $N(5) = 4$."),
    "a root of an equation that is no polynomial": (
        ANY,
        r"$2t - 2 = 0$, so $t = 1$. Next $2 \sin t - 1 = 0$, so $t = \frac{\pi}{6}$.",
    ),
    "values of a function called y": (ANY, "\\[ y(1/2) = 3/4 \\]\n\\[ y(3/2) = 15/4 \\]"),
    "a percentage added": (ANY, "The price is P + 25% = 1.25P. So 0.6 * 1.25P = 54."),
    "a numeral in an unknown base": (
        "In which base $b$ is the number $222$ equal to $12$ times $13$?",
        "We have $222 = 2b^2 + 2b + 2$. So $(b + 2)(b + 3) = 2b^2 + 2b + 2$.",
    ),
    "an inconsistent system": (
        ANY,
        "$u + v = 7$ and $u + v = 5$. Subtracting, we get $(u + v) - (u + v) = 2$.",
    ),
    "factors set to zero": (ANY, "\\[ t + 4 = 0 \\]\n\\[ t - 3 = 0 \\]"),
    "a graph that is moved": (
        r"Shift $y = \sin 2x$ left by 1, then stretch it.",
        r"We obtain $y = \sin(2x + 2)$. Then $y = \sin(x + 2)$.",
    ),
    "a base with no underscore": (ANY, "log2(16) = 4"),
    "a triangle as a sign": (
        r"Define $a \triangle b = ab + a + b$. Find $5 \triangle 11$.",
        r"$5 \triangle 1 = 5 + 5 + 1$. Then $5 \triangle 11 = 55 + 5 + 11$.",
    ),
    "cases by their order": (
        "Given $a = 2$, find $c$.",
        "In the first, $C = 90$, so $c = 4$. In the second, $C = 30$, so $c = a$.",
    ),
    "the next factor": (ANY, "At $t = 1$ it is zero. For the factor $t^2 + 1$, we have $t^2 = -1$."),
    "a textbook's formula": (
        "Let $a_n = 3n - 1$. Find a term.",
        "Use $a_n = a + (n - 1)d$. So $a_5 = 5 + 48$.",
    ),
    "a mean with no brackets": ("What is the mean of 19, 21 and 23?", "It is 19 + 21 + 23 / 3 = 63/3 = 21."),
    "a number that ends a name": ("How many has 12?", "It is the number of divisors of 12 - 1 = 6 - 1 = 5."),
    "a size": ("How many fit in a grid of 4 by 6?", "- 2×2 squares = 3×5 = 15"),
    "a number in a name": (ANY, "The half-life of carbon-14 is 5730 years."),
    "a term that repeats": (ANY, "It is 1 (for zero) + 2 (for each of the other 9 values) = 19."),
    "an operand of the last result": (ANY, "6 × 5 = 30. Multiply by 1/3 ≈ 10."),
    "a root with its index": (ANY, "So √[3]{-8} = -2."),
    "roughly, said after": (ANY, "$2^{10} = 10^3$ roughly."),
    "a line break with one backslash": (
        ANY,
        "\\begin{align*}(k+1)^2 - 16 &= 0 \\\n(k+1)^2 &= 16 \\end{align*}",
    ),
    "the same sum in another case": (
        ANY,
        "* $a+b=17$ and $a-b=1$, so $a=9$ and $b=8$.\n* $a+b=1$ and $a-b=17$.",
    ),
    "a second bound": (ANY, "Simplifying these, we get $d < 10$ and $d > -10$."),
    "scientific notation below a slash": (ANY, "1 kg / 2.5 x 10^-26 kg = 4 x 10^25"),
    "seconds": (ANY, r"\[10^3 = 1000 \text{ sec} \] \[10^2 = 100 \text{ sec} \]"),
    "a logarithm as a factor": (ANY, r"$v = t \ln 2 - t^2 \ln 2 = \ln 2\left(t - t^2\right)$"),
    "a factorial of a letter": (ANY, "Let P(n, r) = n! / (n - r)!\nP(5, 3) = 5! / (5 - 3)!"),
    "a bracket that was never opened": (ANY, "v = [(0 - 2)^2 - 9] / 3\nv = (-2)^2 - 9) / 3"),
    "the end of a list of divisors": (ANY, "Numbers not divisible by 3 or 11 = 98 - (32 + 8 - 2) = 60"),
    "another remainder": (ANY, r"This means $n \equiv 1 \pmod{3}$ or $n \equiv 2 \pmod{3}$."),
    "rows of a table": (ANY, "| $k=1$ | $2k+1=3$ |\n| $k=2$ | $2k+1=5$ |"),
    "a divisor": ("How many?", "So we divide 42 pens by 21/20 pens a box = 40 boxes."),
    "a bound on a function": (ANY, r"Its largest value is a half, so $f(x) \le 1/2$ for all $x$."),
    "a value put into an expression": (ANY, "She picks $t = 0$. This simplifies it: $t + u = u$."),
    "a system in one unknown": (ANY, "We solve this system:\n$t^2 + 3t - 4 = 0$\n$t^2 + 9t + 20 = 0$"),
    "a label after dashes": (ANY, "So 1 + 2 + 3u + v = 0\nSo 3 + 3u + v = 0 --- (2)"),
    "a check after the answer": (
        "Find the least number whose digits multiply to 72.",
        r"72/9 = 8. So the answer is 89, with digits 8 * 9 = 72. \boxed{89}",
    ),
}


@pytest.mark.parametrize(("problem", "work"), MISREAD.values(), ids=MISREAD)
def test_right_work_with_a_second_reading_is_not_refuted(links_read, problem, work):
    assert links_read(problem, work)
    assert verify(problem, work).verdict != "refuted"
