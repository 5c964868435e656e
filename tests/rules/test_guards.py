"""Right work that is false as written, each kind saved by the guard of that name."""

import pytest

from atomgraph import Verifier
from atomgraph.checks.guards.table import DOUBTING, GUARDS
from atomgraph.maths.limits import MAX_FAULTS

verify = Verifier(checks_only=True).verify
ANY = "Find the value of $x^2 + y$ in the figure."

GUARDED = [
    ("is_tried_or_withdrawn", ANY, r"Then $\sqrt{4} + 1 = 5$, which is false."),
    ("is_tried_or_withdrawn", ANY, r"So $2^5 = 25$. Wait, that is a mistake."),
    ("is_tried_or_withdrawn", ANY, r"We would need $3^2 + 4^2 = 6^2$."),
    ("uses_own_sign", "Let $a*b$ mean $ab + a + b$. Find $3*5$.", "$3*5 = 23$"),
    ("takes_a_value_as_given", "Find the area of a circle of radius 5. Take π = 3.", "A = π × 5² = 75"),
    ("takes_a_value_as_given", ANY, r"Use 3 for $\pi$. The volume is $\pi \cdot 4 \cdot 10 = 120$."),
    ("has_uncertainties", ANY, r"$(7 \pm 0.6) - (2 \pm 0.8) = 5 \pm 1$"),
    ("is_one_of_a_list", ANY, r"So $1 + 1, 2 + 2 = 2, 4$."),
    ("mistakes_a_constant", ANY, r"$z = (t i)^2 = t^2 i$"),
    ("mistakes_a_constant", "Find the complex roots.", "Take the roots in turn, from $i = 1 + 0$."),
    ("is_two_numerals", ANY, "That leaves $8 = 13$."),
    ("is_an_estimate", ANY, r"$14 \times 26 \approx 10 \times 30$"),
    ("has_root_of_unity", ANY, r"$S = \omega^6(1 + \omega) = \omega + \omega^2$"),
    ("takes_a_limit", ANY, r"As $n$ grows, $a = \frac{2n + 1}{n} = \frac{2n}{n}$."),
    ("is_no_ratio", ANY, "It is $15:30 = 3:30$ in the afternoon."),
    ("is_tested_condition", ANY, "For $n = 4$ we get $3^4 > 200$. For five it is more."),
    ("runs_on", ANY, r"$5 \cdot 16 = 80 - 26 = 54$"),
    ("ends_in_exclamation", ANY, "108 - 35 = 73!"),
    ("changes_unit", ANY, r"$2 \text{ C} \cdot 3 \text{ V} = 6 \times 10^7 \text{ erg}$"),
    ("holds_for_a_modulus", r"Find the last digit of $7^3 \cdot 9$.", "$7^3 = 3$"),
    ("holds_in_a_base", "Add the numbers $5$ and $4$ in base 8.", "$5 + 4 = 11$"),
    ("is_same_direction", ANY, r"$300^\circ + 90^\circ = 30^\circ$"),
    ("has_several_values", ANY, r"$\theta = \arctan(-\sqrt{3}) = \frac{2\pi}{3}$"),
    ("is_same_direction", ANY, r"$t = -\frac{\pi}{2} = \frac{3\pi}{2}$"),
    ("omits_degree_sign", ANY, r"$\theta = \frac{2\pi}{3} = 120$"),
    ("floors_each_quotient", ANY, r"$\frac{130}{5} + \frac{130}{25} + \frac{130}{125} = 26 + 5 + 1$"),
    ("has_log_to_a_named_base", ANY, r"All logs are to base 3. Then $\log 81 = 4$."),
    ("is_tested_condition", ANY, "$n = 9$: $2^9 > 9^3$"),
    ("is_tried_or_withdrawn", ANY, "\\[ \\sqrt{2 + 7} = 1 - 4 \\]\n\\[ 3 = -3 \\]\nThis is false."),
    ("holds_for_a_modulus", "Let $a_n = n^2$. Find the remainder of $a_9$ modulo 3.", "$a_2 = 1$"),
    ("has_several_values", ANY, r"$\arctan 2 + \arctan 3 = \arctan(-1)$"),
    ("has_several_values", "Find a complex root.", r"$\sqrt{3 + 4i} = -2 - i$"),
    ("is_legendre_symbol", "Is 2 some $x^2$ modulo 23?", r"$\left(\frac{2}{23}\right) = (-1)^{66}$"),
    ("is_in_a_base", "Which numbers are prime in base 4?", "So 21 is a perfect square."),
    ("may_be_no_vector", ANY, "$(1, 2)(2, 3) = 7$"),
    ("is_wanted_value", "Let $f(x) = x^2 + 1$. Is it odd?", "Every odd function satisfies $f(0) = 0$."),
    ("is_piecewise", ANY, "$d = |t - 50| + 1 = 51 + t$"),
    ("has_loose_parts", ANY, r"$r = \frac{m \pm \sqrt{m^2 - 4}}{2} = \frac{m}{2}$"),
    ("has_own_function", ANY, "$S = f(t) + f(-t) = 2f(t) + 0f(-t)$"),
    ("has_angles_of_a_figure", ANY, r"$S = \sin(A + B) \cos C = \sin C \cos(A + B)$"),
    ("has_free_constant", ANY, "$F = t^2 + 10t + C = (t + 5)^2 + C$"),
    ("may_be_modular", "Work modulo 2 with the $x^2$ term.", "$p = (t + 1)^2 = t^2 + 1$"),
    ("may_be_modular", "Work modulo 5 with $k^2$.", "\\[ 3k + 2 = 23 \\]\n\\[ k = 2 \\]"),
    ("has_vectors", ANY, r"$w = \mathbf{a} \times \mathbf{b} = -\mathbf{b} \times \mathbf{a}$"),
    ("is_an_alternative", ANY, "So $2b > 26$ or $b < -13$."),
    ("is_shown_false", ANY, r"For $n = 4$: \[ 4! = 4^2 - 4 \implies 24 \neq 12 \]"),
    (
        "is_shown_false",
        ANY,
        r"$\frac13 + \frac15 = \frac12 \implies \frac{8}{15} = \frac12 \implies 16 = 15$",
    ),
    ("is_shown_false", ANY, r"$|-1-2| = 2(-1) \to 3 \ne -2$"),
    ("is_shown_false", ANY, r"$2^3 \equiv 1 \pmod 5 \implies 8 \not\equiv 1 \pmod 5$"),
    ("is_shown_false", "Are 2/3 and 3/4 equal?", "2/3 = 3/4\nCross multiply: 2 × 4 = 3 × 3\n8 ≠ 9, so no."),
    ("is_shown_false", ANY, "For n = 3:\n2^3 = 3^2 + 1\n8 = 9 + 1\n8 = 10"),
    ("is_tried_or_withdrawn", ANY, "For $n = 3$: $2^3 = 3^2$. Hence $n = 3$ does not work."),
    ("is_tried_or_withdrawn", ANY, "This gives $2 + 3 > 7$, so they do not form a triangle."),
    ("quotes_the_problem", r"In what base is $12 \cdot 13 = 211$?", r"We have $12 \cdot 13 = 211$."),
    ("works_on_first_terms", ANY, "32 + 54 + 12 = 32 + 54 = 86"),
    ("divides_the_whole_sum", ANY, "19 + 21 + 23 / 3 = 63/3 = 21"),
    ("carries_a_digit", ANY, "7 + 5 = 2, carry 1."),
    ("is_clipped", ANY, "Ann's share + 2 * 5 = 17"),
    ("names_a_size", ANY, "2×2 tiles = 3×5 = 15"),
    ("follows_a_heading", ANY, "Total - 3 * 4 = 20, so the total is 32."),
    ("pairs_things_off", ANY, "80% = 72"),
    ("totals_what_things_have", ANY, "2 birds + 3 bees = 16 wings"),
    ("has_unrelated_units", ANY, r"$4.5 \times 10^9 \text{ years} = 1.42 \times 10^{17} \text{ s}$"),
    ("has_another_arithmetic", "Add them in base 8.", "The total sum is 6 * 4 = 24. So the total sum is 30."),
    ("is_supposed", ANY, r"Suppose that $\sqrt{2} = \frac{7}{5}$."),
    ("omits_absolute_bars", ANY, r"The area is $\frac12 (2 - 8) = 3$, in absolute value."),
    ("drops_brackets", "Find the slope from (2, 3) to (6, 11).", "It is 11-3/6-2 = 8/4 = 2."),
    ("drops_brackets", "Simplify 5^7/5^3.", "5^7/5^3 = 5^7-3 = 5^4"),
    ("drops_brackets", "Simplify x^2 * x^3.", "x^2 * x^3 = x^2+3 = x^5"),
    ("counts_arrangements", "How can three dice show 9?", "1 + 3 + 5 = 6 ways\n1 + 4 + 4 = 3 ways"),
    ("works_on_its_digits", ANY, "$2^{10} = 1024 = 1 + 0 + 2 + 4 = 7$"),
    ("works_on_its_digits", ANY, "Next, $145 = 1^2 + 4^2 + 5^2 = 42$."),
    ("gives_an_order", "List the subgroups of $C_{12}$.", "Here $|3| = 4$ and $x = 1$."),
    ("is_same_direction", ANY, "We turn to 350° + 20° = 10°."),
    ("floors_each_quotient", ANY, "There are 100/5 + 100/25 + 100/125 = 20 + 4 + 0 of them."),
    ("is_legendre_symbol", ANY, r"So $\left(\frac{11}{5}\right) = \left(\frac{1}{5}\right) = 1$."),
    ("tells_the_hour", "What time is it five hours after nine?", "$9 + 5 = 2$ o'clock"),
    ("composes_cycles", ANY, "$(12)(23) = (123)$"),
    ("uses_own_sign", ANY, "Define $a * b = ab + a + b$. Then $2 * 3 = 11$."),
    ("uses_own_sign", "Let $[n]$ denote the number of divisors of $n$.", "$[12] + [6] = 10$"),
    ("uses_own_sign", ANY, "Let $|n|$ be the length of $n$. Then $|1024| = 4$."),
    ("uses_own_sign", r"Let $\pi(n)$ denote the product of its digits.", r"$\pi(23) = 2 \cdot 3$"),
    ("uses_own_sign", "Let $C(m, n)$ count the paths.", "$C(3, 2) = 10$"),
    ("uses_own_sign", "Who wins with piles of 3, 5 and 7?", "The nim-sum is 3 + 5 + 7 = 1."),
    ("holds_for_a_modulus", r"Find the inverse of 3 in $\mathbb{Z}_7$.", r"$3 \cdot 5 = 1$"),
    ("holds_for_a_modulus", ANY, r"In $\mathbb{F}_4$ we have $1 + 1 = 0$."),
    ("is_retold", "Tom made a mistake in adding 17 and 25. What was it?", "Tom says that 17 + 25 = 32."),
    ("is_corrected_later", ANY, r"First $7 \cdot 8 = 54$. In the table, $7 \cdot 8 = 56$. The answer is 56."),
    ("has_words_for_operands", ANY, "So 12 + 5 = doubled"),
    ("is_no_binomial", ANY, r"$2\binom{3}{1} + \binom{4}{2} = \binom{10}{4}$"),
    ("is_true_when_retyped", ANY, "$12.5 = 120 / 2$"),
    ("is_an_estimate", "Estimate the cost of 68 chairs at 31 dollars each.", "68 × 31 = 70 × 30 = 2100"),
    ("counts_up_to_it", "How many cubes are there up to 400?", "The last is 7³, which gives us 7 cubes."),
    ("scales_both_terms", "Simplify 15/40.", "15/40 ÷ 5 = 3/8"),
    ("scales_both_terms", "Which is larger, 3/4 or 7/12?", "3/4 × 3 = 9/12"),
    ("tells_the_hour", "A shop opens from 8 to 6. For how many hours is that?", "8-6 = 10 hours"),
    ("pairs_things_off", "What is 35% of 60?", "30% + 5% = 18 + 3 = 21"),
    ("runs_on_to_the_angle", ANY, "sin B = 5/13 = 22.6°"),
    ("takes_a_value_as_given", "Taking √2 = 1.4, find the diagonal for a side of 30.", "30√2 = 42"),
    (
        "applies_an_approximate_method",
        "Find a linear approximation of √50.",
        r"$\sqrt{50} = 7 + \frac{1}{14}$",
    ),
    (
        "applies_an_approximate_method",
        "Use the trapezium rule with one strip on x³ from 0 to 2.",
        r"$\int_0^2 x^3 dx = \frac{2}{2}(0 + 8) = 8$",
    ),
    ("is_an_estimate", "Überschlage 68 · 31.", "68 · 31 = 70 · 30 = 2100"),
    ("is_true_when_retyped", ANY, "θ = cos-1(0.5) = 60°"),
    ("omits_absolute_bars", "Find the spread of 4, 9 and 15.", "Range = 4 - 15 = 11"),
    ("changes_unit", "How loud are two such machines?", "70 dB + 70 dB = 73 dB"),
    ("uses_own_sign", "What is 6 XOR 3?", "6 ^ 3 = 5"),
    ("turns_the_calendar", "What is the date nine days after June 25?", "June 25 + 9 days = 4 July"),
    ("works_on_the_line_above", "Mo has 26, spends 9 and gets 5.", "Start with 26\n-9 = 17\n+5 = 22"),
    ("pairs_things_off", "A 60 L drum is 65% full. How much more fits?", "100% - 65% = 21 L"),
    ("runs_on", ANY, "36 + 64 = √100 = 10"),
    ("gives_only_the_sign", ANY, "At zero, $(0 - 2)(0 + 3) = -1$, so it is negative."),
    ("has_nothing_to_work_out", ANY, r"$x = 25 \sin t = 50 \cos t$"),
    ("may_leave_si", ANY, r"$F = 3 \cdot 2^2 = 1.2 \times 10^6$ dynes"),
    ("has_letters_for_units", ANY, r"$A = \pi r^2 = \pi (0.45 cm)^2 = 0.64 cm^2$"),
    ("counts_round_a_circle", "Twelve sit round a table. Who is 3 seats on from seat 11?", "11 + 3 = 2"),
    ("counts_arrangements", ANY, "Type $2+3 = 10$ ways."),
    ("is_true_in_symbols", "How many?", "$[3.7] + [1.2] = 4$"),
    ("is_true_in_symbols", "How many?", r"It goes $\frac{1}{60}\cdot\frac{1}{12} (360^\circ)=0.5$ degrees."),
    ("has_a_stray_factorial", ANY, "So $4=0!+1$ ! +2 !."),
    ("uses_own_sign", "If 2 + 3 = 10 and 7 + 2 = 63, what is 6 + 5?", "So 6 + 5 = 66."),
    ("gives_only_the_remainder", ANY, "The remainders are: 9 ÷ 5 = 4 and 13 ÷ 5 = 3."),
    (
        "starts_with_a_bullet",
        ANY,
        "We count, for pairs: - C(6, 2) = 15 of them.",
    ),
    (
        "has_unrelated_units",
        ANY,
        r"$w = \frac{2\pi}{3 \text{ days}} = \frac{2\pi}{3 \cdot 86400} \text{ rad/s}$",
    ),
    ("has_words_for_operands", ANY, "15 = 4-door red cars + 4-door white cars"),
    ("takes_a_limit", ANY, r"Since $m \ll M$, $u = \frac{mM}{m + M} = \frac{mM}{M} = m$."),
    (
        "holds_on_a_usual_condition",
        "A right triangle has legs $a$ and $b$, and hypotenuse $c$. Find its inradius.",
        r"$r = \frac{ab}{a+b+c} = \frac{a+b-c}{2}$",
    ),
    ("gives_its_own_reason", ANY, "$t + 1 > 0$, so $t > 0$ as it is a length."),
    (
        "names_the_answers_parts",
        "The ratio can be written as $m/n$ in lowest terms. Find $m + n$.",
        r"Let $m = 4$ and $n = 5$ be the sides. The ratio is $\frac49$. Thus $m + n = 4 + 9 = 13$.",
    ),
    ("is_crossed_out", ANY, "$n = 3$: $3! + 1 = 3^2$ ✗."),
    ("leaves_a_step_to_the_words", ANY, r"It has $12 \times 3 = 18$ edges, since each is counted twice."),
    ("applies_pi", ANY, r"$\pi(100) = 25$"),
    ("uses_own_sign", ANY, r"The profit is $\pi = 100 - 60 = 40$, so $2\pi = 80$."),
    ("omits_absolute_bars", ANY, "The loss is 80 - 100 = 20 dollars."),
    ("is_tried_or_withdrawn", ANY, r"Note that $\sqrt{9 + 16} = 3 + 4$ is NOT valid."),
    ("names_its_unknown_in_words", "How many wins?", "2 wins + 8 = 22, so wins = 7"),
    (
        "has_lost_its_rows",
        ANY,
        r"$\begin{pmatrix} 2 + 1 \ (3)(4) \end{pmatrix} = \begin{pmatrix} 3 \ (12) \end{pmatrix}$",
    ),
    ("has_flat_subscripts", "Where do they meet?", "Take x1 and x2. Then 3x1^2 - 5x1 = 3x2^2 - 5x2."),
    ("has_unrelated_units", ANY, r"$\frac{5 \text{ zibs}}{3} = \frac{5 \times 4 \text{ zobs}}{21}$"),
    ("may_have_lost_its_sign", ANY, "40 - (7 + 8k)/2 = 25\nSubtract 40 from both sides:\n- (7 + 8k)/2 = -15"),
    ("has_a_worked_remainder", "Write 40 as powers of two.", "40 ÷ 32 = 1, remainder 40 - 32 = 8"),
    ("turns_aside_to_a_part", ANY, "(32 * 8 + 7)/8 = 256 + 7 = 263/8"),
    ("reuses_a_name", "Let $a_n = 3n - 1$. Add the even terms.", "They form a new sequence with $a_1 = 5$."),
]


@pytest.mark.parametrize(("guard", "problem", "work"), GUARDED, ids=[case[0] for case in GUARDED])
def test_a_guard_saves_it(ruled_by, guard, problem, work):
    assert guard in ruled_by(problem, work)
    assert verify(problem, work).verdict != "refuted"


OF_TWO_NUMERALS = ("is_two_numerals", "pairs_things_off")  # alone on a page, these are the exercise


@pytest.mark.parametrize("problem", ["Work it out.", "Tom has 5 boxes of 12 eggs. How many are left?"])
def test_a_guard_holds_on_a_pupils_page_and_in_a_story(problem):
    works = [work for guard, posed, work in GUARDED if posed == ANY and guard not in OF_TWO_NUMERALS]
    assert [work for work in works if verify(problem, work).verdict == "refuted"] == []


def test_the_task_itself_overrules_a_guard():
    assert verify("Work out 300° + 90°.", "300° + 90° = 30°").verdict == "refuted"


def test_second_thoughts_a_little_later_leave_a_doubt():
    work = r"$7 \cdot 8 = 54$ and $y = 2$."
    assert verify(ANY, work).verdict == "refuted"
    assert verify(ANY, work + " Wait, that is a mistake.").verdict == "suspect"


def test_every_guard_has_a_case():
    assert {guard.__name__ for guard in GUARDS.keys() - DOUBTING} == {name for name, *_ in GUARDED}


RIGHT = {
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


LOOK_ALIKE = {
    "a fraction that loses its bottom": (ANY, r"So $t = \frac{6 \ln 3}{4 - 5} = 6 \ln 3$."),
    "a result that only opens a numerator": (
        ANY,
        r"$\frac{3 + 7}{5} = \frac{2 \cdot 9 + 1}{3 \cdot 4} = \frac{19}{12}$",
    ),
    "a failed check that is called good": (ANY, "$3 + 7 + 21 = 50$\n$31 = 50$\nSo it is correct."),
    "a slip before a contradiction": (ANY, r"$|1 - 6| = 1 - 6 = -5$. Thus $5 = -5$, which is not true."),
    "a slip that is said twice": (ANY, r"$7 \cdot 8 = 54$, and so $7 \cdot 8 = 54$."),
    "a system's values on one line": ("Solve x + y = 7 and x - y = 1", "2x = 8\nx = 4, y = 2"),
    "a wrong slope": ("Find the slope from (2, 3) to (6, 11).", "It is 11-3/6-2 = 3."),
    "the order of operations": ("Find $11 - 3/6 - 2$ for the figure.", "11 - 3/6 - 2 = 2"),
    "a slip in an approximate method": ("Use the trapezium rule on x³.", r"$\frac{2}{2}(0 + 8) = 6$"),
    "a slip with a given value": ("Taking √2 = 1.4, find the diagonal for a side of 30.", "30√2 = 52"),
    "a sum taken into the exponent": (ANY, "2^3+1 = 16"),
    "a wrong count of ways": ("How many routes are there?", "In all there are 3 + 4 + 5 = 13 ways."),
    "a wrong hour": ("What time is it five hours after nine?", "$9 + 5 = 3$ o'clock"),
    "a wrong inverse": (r"Find the inverse of 3 in $\mathbb{Z}_7$.", r"$3 \cdot 4 = 1$"),
    "the positive integers": (r"Let $n \in \mathbb{Z}_{>0}$. Find $n^2$.", r"$3 \cdot 5 = 1$"),
    "a sign with its usual meaning": ("Let $n!$ denote the factorial of $n$.", "$5! = 30$"),
    "a name for a sum": (ANY, "Define $a + b = s$. Also $2 + 3 = 11$."),
}


@pytest.mark.parametrize(("problem", "work"), LOOK_ALIKE.values(), ids=LOOK_ALIKE)
def test_a_slip_that_only_looks_like_a_guarded_case_is_refuted(problem, work):
    assert verify(problem, work).verdict == "refuted"


@pytest.mark.parametrize(
    ("work", "reason"),
    [("So $3 + 5 = 9$.", "3 + 5 is 8, not 9."), ("So $.40 * 10 = $.50.", "$.40 × 10 is 4, not $.50.")],
)
def test_a_reason_keeps_a_dollar_sign_only_where_it_is_money(work, reason):
    assert reason in [finding.message for finding in verify("How much is it?", work).findings]


def test_a_heap_of_excused_lines_hides_no_slip():
    tried = "Is 2 + 3 = 6? No. " * (MAX_FAULTS + 1)
    report = verify("What is 7 times 8?", f"7 × 8 = 56. {tried}So 7 × 8 = 54. The answer is 54.")
    assert (report.verdict, report.score) == ("unchecked", 0)


@pytest.mark.parametrize("sign", ["=", ">"])
def test_roots_too_close_to_tell_apart_leave_the_step_unread(sign):
    work = f"$x^{{18}} - 2(10^{{35}}x - 1)^2 {sign} 0$, so $x {sign} 3$."
    assert verify(ANY, work).claims_checked == 0


@pytest.mark.parametrize(
    "work", ["6 × 10^8 / 2 × 10^3 = 4 × 10^5", r"$6 \times 10^8 / 2 \times 10^3 = 4 \times 10^5$"]
)
@pytest.mark.parametrize("problem", [ANY, "How many is that?"])
def test_a_reason_takes_scientific_notation_for_one_number(problem, work):
    assert " is 300000, " in verify(problem, f"So we find that it comes to about this much: {work}.").reason
