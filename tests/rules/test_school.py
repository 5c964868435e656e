"""Pupils' pages: what is read, what is never held against them, and what the feedback says."""

import pytest

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify


def marked(page, **options):
    problem, *lines = page.split(" ⏎ ")
    return verify(problem, lines, **options)


@pytest.mark.parametrize(
    ("page", "line", "correction", "mistake"),
    [
        ("Solve 3(x − 2) = 12. ⏎ 3x − 2 = 12 ⏎ 3x = 14 ⏎ x = 14/3", 0, "3x - 6 = 12", "partial_distribution"),
        ("Solve 4m + 8 = 36 ⏎ m + 8 = 9   (÷4) ⏎ m = 1", 0, "m + 2 = 9", None),
        ("Solve 4(x + 3) - 2 = 30. ⏎ 4x + 12 - 2 = 30 ⏎ 4x = 40", 1, "4x = 20", "sign_when_moving"),
        ("Expand the brackets ⏎ (x + 2)(x + 5) ⏎ = x² + 9x + 10", 1, "= x² + 7x + 10", None),
        ("Factor x² − 49. ⏎ (x − 7)²", 0, "(x - 7)(x + 7)", None),
        ("Work out 6 + 2 × 7 ⏎ 6 + 2 = 8 ⏎ 8 × 7 = 56", 0, "6 + 14", "order_of_operations"),
        ("Solve 2 cos x = √3 for 0 ≤ x ≤ 2π. ⏎ x = π/6", 0, "x = π/6 or x = 11π/6", "lost_root"),
        ("Solve x²/(x - 3) = 9/(x - 3). ⏎ x² = 9 ⏎ x = ±3", 1, "x = -3", "false_root"),
        ("Solve 6/x < 2. ⏎ 6 < 2x ⏎ x > 3", 0, "x < 0 or x > 3", None),
        (
            "Express 3.25 h in hours and minutes. ⏎ 3.25 h = 3 h 25 min",
            0,
            "3.25 h = 3 h 15 min",
            "unit_conversion",
        ),
        ("Work out 22 ÷ 7 to 2 d.p. ⏎ 3.143", 0, "3.14", None),
        ("Solve 96 = 29f + 9 ⏎ 96 - 9 = 87 = 29f ⏎ f = 4", 1, "f = 3", None),
        ("Work out 29/14 + 1 ⏎ 29/14 = 2 ⏎ 2 + 1 = 3", 0, "29/14 ≈ 2.071", None),
        ("Simplify √72. ⏎ = 2√18", 0, "= 6√2", None),
        ("Bestimme x: 2x − 8 = 1 ⏎ 2x = 9 | :2 ⏎ x = 3,5", 1, "x = 4,5", None),
        ("解不等式：3－4x＜15 ⏎ －4x＜12 ⏎ 所以 x＜－3", 1, "x > -3", "inequality_not_flipped"),
        ("Find the nth term of 9, 13, 17, 21 ⏎ goes up in 4s ⏎ 4n + 9", 1, "4n + 5", None),
        ("Find the lowest common multiple of 8 and 12. ⏎ 8 × 12 = 96 ⏎ Answer: 96", 0, "24", None),
        ("How many jars are on 6 shelves of 14? ⏎ There are 6 × 14 = 94 jars.", 0, "6 × 14 = 84", None),
    ],
)
def test_the_finding_says_what_the_line_should_be(page, line, correction, mistake):
    finding = marked(page).findings[0]
    assert finding.proved
    assert (finding.step, finding.correction, finding.mistake) == (line, correction, mistake)


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("Make a the subject of v = u + at. ⏎ v − u = at ⏎ a = v − u − t", 1),
        ("Make x the subject of y = 5x − 2 ⏎ y − 2 = 5x ⏎ x = (y − 2)/5", 0),
        ("Solve x + y = 12 and x − y = 2 ⏎ 2x = 14 ⏎ x = 7 ⏎ y = 12 + 7 = 19 ⏎ x = 7, y = 19", 2),
        ("Find the gradient of the line through (2, 1) and (4, 9). ⏎ m = (4 − 2)/(9 − 1) ⏎ m = 1/4", 0),
        ("Find lim x→2 (x² − 4)/(x − 2). ⏎ (x − 2)(x + 2)/(x − 2) ⏎ x + 2 ⏎ = 2", 2),
    ],
)
def test_the_first_line_that_leaves_the_task_is_refuted(page, line):
    report = marked(page)
    assert (report.verdict, report.first_error) == ("refuted", line)


def test_the_message_does_not_give_the_answer_away():
    assert "6" not in marked("Solve 3(x − 2) = 12. ⏎ 3x − 2 = 12 ⏎ 3x = 14").reason.replace("3x - 6", "")


@pytest.mark.parametrize(
    "page",
    [
        "Solve x² = 2x ⏎ Clearly 0 works. ⏎ Dividing by x: ⏎ x = 2",
        "Solve x² − 5x + 6 = 0 ⏎ x = 2 x = 3",
        "Solve x² − 5x + 6 = 0 ⏎ x = 2,3",
        "Solve x² − 5x + 6 = 0 ⏎ x = 2 or x = 3 ⏎ Substituting x = 2 gives 4 − 10 + 6 = 0",
        "Find one of the solutions of x² = 25. ⏎ x = 5",
        "How many solutions has x² = 9? ⏎ Answer: 2",
        "Solve log x = 2 ⏎ x = e²",
        "Solve sin x = 0.5 for 0° ≤ x ≤ 180° ⏎ x = π/6 or 5π/6",
        "Solve 1 − 2x ≥ 9 ⏎ x ≥ −4 ⏎ wait, that is wrong ⏎ x ≤ −4",
        "Work out 345 + 278 ⏎ = 623 ⏎ 350 + 280 = 630",
        "Work out an estimate for 49 × 21 ⏎ 50 × 20 = 1000",
        "What is the cube root of 64? ⏎ 4",
        "What is twice 29/23? ⏎ 58/23",
        "Calculate π × 7² ⏎ 22/7 × 49 = 154",
        "Evaluate |7 - 24i|. ⏎ |7 - 24i| = √(49 + 576) = 25",
        "Convert 1011 to decimal. ⏎ 8 + 2 + 1 = 11",
        "Find the number closest to the mean of 1, 2, 9. ⏎ mean = 4 ⏎ 2",
        "Differentiate x² sin x ⏎ f(x) = x², g(x) = sin x ⏎ f'(x) = 2x ⏎ 2x sin x + x² cos x",
        "A map has scale 1 cm to 5 km. What is 3 cm? ⏎ 3 cm = 15 km",
        "A coach holds 50 people. How many for 120 people? ⏎ n = 120/50 ⏎ n = 3",
        "Expand (x + 2)² ⏎ x² + 4x + 4 ⏎ x = 1: 9 ⏎ x = 2: 16",
        "Expand 5(x + 2) ⏎ 5 × x = 5x ⏎ 5 × 2 = 10",
        "Expand (x + 4)² ⏎ x2 + 8x + 16",
        "Factorise x² − 9x + 20 ⏎ (x − 4)(x − 5) ⏎ x² − 5x − 4x + 20",
        "Simplify 15/35 ⏎ 15 ÷ 5 = 3 ⏎ 35 ÷ 5 = 7",
        "Differentiate x³ cos x ⏎ 3x² cos x − x³ sin x ⏎ u = x³ ⏎ v = cos x",
        "Differentiate 2x³ + 7x ⏎ d/dx(2x³) = 6x² ⏎ d/dx(7x) = 7",
        "Integrate 3/x ⏎ 3 log x + c",
        "Integrate 3/x ⏎ 3 In x + c",
        "Convert 4.2 kg to g ⏎ 4200 g ⏎ 1 kg = 1000 g",
        "Solve 4n − 3 = 29 ⏎ n = 7 ⏎ 4 × 7 − 3 = 25 ⏎ n = 8 ⏎ 4 × 8 − 3 = 29",
        "Solve x² − 6x + 4 = 0 ⏎ x = 3 +- √5",
        "Find the HCF of 42 and 30. ⏎ 42 = 1 × 30 + 12 ⏎ 30 = 2 × 12 + 6 ⏎ 12 = 2 × 6 + 0",
        "Work it out. ⏎ 7!! = 105",
        "A team won 8 more than it lost, of 22. ⏎ 2 Lost Games = 14 ⏎ Lost Games = 7",
    ],
)
def test_right_work_that_is_laid_out_oddly_is_not_faulted(page):
    assert [finding.message for finding in marked(page).findings if finding.rule] == []


@pytest.mark.parametrize(
    "page",
    [
        "Solve (x + 1)² = 16. ⏎ x + 1 = 4 ⏎ x = 3 ⏎ x + 1 = -4 ⏎ x = -5",
        "Solve 3 sin x = 2 for 0° < x < 180°, to 1 d.p. ⏎ sin x = 2/3 ⏎ x = 41.8° or 138.2°",
        "Solve e^(2x) - e^x - 6 = 0. ⏎ let y = e^x ⏎ y = 3 or y = -2 ⏎ x = ln 3",
        "Find ∫ x e^x dx by parts. ⏎ u = x, dv = e^x dx ⏎ = x e^x - ∫ e^x dx ⏎ = x e^x - e^x + C",
        "Solve 9 − x = 2x ⏎ 9 − x = 2x ⏎ +x    +x ⏎ 9 = 3x ⏎ x = 3",
        "Find w. ⏎ 3w + 11 = 2 ⏎ take away 11 ⏎ 3w = -9 ⏎ w = -3",
        "Find 35% of 80. ⏎ 10% = 8 ⏎ 5% = 4 ⏎ 35% = 28",
        "Work out 1 3/4 + 2 2/3 ⏎ 3/4 + 2/3 = 17/12 ⏎ 3 + 1 5/12 = 4 5/12",
        "Résoudre l'inéquation −2x + 7 ≥ 2. ⏎ ⇔ x ≤ 2,5 ⏎ S = ]−∞ ; 2,5]",
    ],
)
def test_it_is_proved_whole(page):
    assert "proved whole" in marked(page).reason
    assert marked(page, cut_off=True).verdict == "unchecked"


@pytest.mark.parametrize(
    "page",
    [
        "Work out 17 × 14 ⏎ 17 × 14",
        "Work out 17 × 14 ⏎ = 238 ⏎ but I think it is 240",
        "Work out 17 × 14 ⏎ 7 is even ⏎ 17 × 14 = 238",
        "Find the reciprocal of 2/3 + 1/5 ⏎ 10/15 + 3/15 = 13/15",
        "Find 86/62 + 99/41 ⏎ 1.4 + 2.4 = 3.8",
        "Solve 31v = 84 ⏎ v = 84/31 ⏎ v = 2.8",
        "Simplify |x| + x ⏎ 2x",
        "Add up 1 + 2 + 3 + ... + 60. ⏎ S = n² ⏎ S = 1830",
    ],
)
def test_it_is_not_proved_whole(page):
    assert marked(page).score < 0.9


def test_a_law_vouches_only_for_what_it_gives():
    problem = "Find the kinetic energy of a 1200 kg car at 15 m/s."
    assert "E = ½mv²" in verify(problem, ["E = 0.5 × 1200 × 15² = 135 kJ"]).reason
    assert verify(problem, ["E = 1200 × 15² = 270 kJ"]).score < 0.9
    assert verify(f"{problem} Half is lost.", ["E = 0.5 × 1200 × 15² = 135 kJ"]).score < 0.9


@pytest.mark.parametrize(
    ("task", "wrong", "right"),
    [
        ("Find the current when 9 V is across 3 kΩ.", "I = V/R\nI = 9/3\nI = 3 A", "I = 9/3 = 3 mA"),
        (
            "A 3 kW kettle runs for 4 minutes. Find the energy used.",
            "E = Pt\n= 3000 × 4\n= 12000 J",
            "E = 3000 × 240 = 720000 J",
        ),
        (
            "A bus goes 12 km in 15 minutes. Find its speed.",
            "v = d/t\nv = 12/15 = 0.8 km/h",
            "v = 12/15 = 0.8 km/min",
        ),
    ],
)
def test_an_amount_that_is_not_converted_is_doubted_where_it_is_put_in(task, wrong, right):
    report = verify(task, wrong)
    assert (report.verdict, report.first_error, report.findings[0].mistake) == (
        "suspect",
        1,
        "unit_conversion",
    )
    assert verify(task, right).verdict == "consistent"


def test_a_bare_number_may_be_in_any_unit():
    assert (
        verify("Find the mass of 30 cm³ of a rock of density 2.5.", "m = 2.5 × 30 = 75 g").verdict
        == "consistent"
    )
