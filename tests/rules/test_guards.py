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
    ("spans_a_shift", "A shop opens from 8 to 6. For how many hours is that?", "8-6 = 10 hours"),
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
    ("is_an_estimate", "By rounding, work out 412 + 387.", "412 + 387 = 400 + 400 = 800"),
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
