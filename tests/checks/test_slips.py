"""Ordinary slips in prose, however they are written, and the right lines that look like them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atomgraph import Verifier

STORY = "A shop has 6 shelves of 14 jars and sells some of them each day. How many jars does it sell?"
GERMAN = "Ein Heft kostet 1,20 €. Was kosten 4 Hefte?"
CHINESE = "一盒有15个球，有4盒，还剩多少个？"
CHECKS = Verifier(checks_only=True)

# Each has a place for its result, then the right result and a wrong one.
LINES = {
    STORY: [
        *(
            (f"6 * 14 = {{}}{end}", "84", "94")
            for end in (" ✅", "✔️", " 🎉👍", "\u200b", " ★", " □", " ∎", " ✓.")
        ),
        *((f"{start}6 * 14 = {{}}", "84", "94") for start in ("✅ ", "👉", "\ufeff", "① ", "▶ b) ", "➡️ ")),
        (r"\(6 \times 14 = {} \checkmark\)", "84", "94"),
        ("6✅ * 14 ✅ = ✅ {}", "84", "94"),
        ("2 + 3 = 5 🎉 6 * 14 = {}", "84", "94"),
        ("6 🍎 + 14 🍎 = {} 🍎", "20", "21"),
        ("6 *\u2060 1\u200b4\u00ad =\u00a0{}", "8\u200d4", "9\u200d4"),
        ("６ × １４ ＝ {}", "８４", "９４"),
        ("6 ✖️ 14 ➕ 1 = {}", "𝟖𝟓", "𝟗𝟓"),
        *(
            (f"{label} 84 - 29 = {{}}", "55", "65")
            for label in (
                "b)",
                "(b)",
                "B.",
                "(2)",
                "[2]",
                "iii)",
                "(iv)",
                "2a)",
                "Q2",
                "Q2.",
                "#2",
                "**(b)**",
            )
        ),
        *(
            (f"{heading} 84 - 29 = {{}}", "55", "65")
            for heading in ("Left -", "Jars left –", "Day 2 -", "Total --", "Part b)", "Part (b)", "1. a)")
        ),
        ("a) 7 × 12 = 84 b) 84 - 29 = {}", "55", "65"),
        ("(a) 7 × 12 = 84 (b) 84 - 29 = {}", "55", "65"),
        *(
            (f"4 x {sign}7 = {sign}{{}}", "28", "24")
            for sign in ("£", "€", "₹", "¥", "₩", "R$", "Rs. ", "EUR ")
        ),
        ("4 x 7€ = {}€", "28", "24"),
        ("7 € x 4 = {} €", "28", "24"),
        ("£1.50 + 70p = £{}", "2.20", "2.10"),
        ("2,5 * 3 = {}", "7,5", "6,5"),
        ("84 take away 29 is {}", "55", "65"),
        ("84 less 29 leaves {}", "55", "65"),
        ("4 lots of 7 make {}", "28", "24"),
        ("56 shared between 7 comes to {}", "8", "9"),
        ("2 to the power of 5 is {}", "32", "10"),
        ("Subtracting 29 from 84 gives {}", "55", "65"),
        ("If you take 29 jars from 84 jars, you get {} jars.", "55", "65"),
        ("I did 84 - 29 and got {}", "55", "65"),
        ("I multiplied 6 by 14 to get {}.", "84", "94"),
        ("Dividing 84 by 6 gives us {}.", "14", "16"),
        ("The sum of 14 and 19 is {}.", "33", "34"),
        ("The difference between 29 and 84 is {}.", "55", "65"),
        ("The product of six and seven is {}.", "forty-two", "forty-eight"),
        ("12/18 simplifies to {}.", "2/3", "3/4"),
        ("(64 / 34) can be simplified to ({}).", "32 / 17", "32 / 19"),
        ("So we convert 6/8 to {}.", "30/40", "15/40"),
        ("20/21 of an hour = {} of an hour", "580/609", "290/609"),
        ("21/75 = {}/3,525", "987", "945"),
        ("756 / 30 = {}", "126/5", "25/1"),
        ("589 ÷ 198 = 2 full boxes with a remainder of {}", "193", "5"),
        ("The rest is 227-289={}", "-62", "38"),
        ("$20 - $13.50 = ${}", "6.50", "7"),
        ("$200 - $13.40 = ${}", "186.60", "187"),
        ("1/2 + 1/3 = {}", "0.83", "1"),
        ("1.25 + 1.3 = {}", "2.55", "2.5"),
        ("3 * $2.50 = ${}", "7.50", "8"),
        ("$25 / 2 = ${}", "12.50", "12"),
        ("3/8 * 21 = {} hours", "7.9", "7"),
        ("49 / 37 = {}", "1.3", "1.4"),
        ('"Ants have 6 legs each" – 40x6={}', "240", "260"),
    ],
    GERMAN: [
        ("4 · 1,20 = {}", "4,80", "5,80"),
        ("1.200,50 € + 300 € = {} €", "1.500,50", "1.400,50"),
        ("4.800 : 4 = {}", "1.200", "1.300"),
        ("1 200 + 1 500 = {}", "2 700", "2 600"),
        ("9 / 8 = {}", "1.125", "1.225"),
    ],
    "Combien font 12 divisé par 4 ?": [("Étape 1 : 12 : 4 = {}", "3", "4")],
    CHINESE: [("60-13={}（个）", "47", "57"), ("还剩（15＋5）×4＝{}个。", "80", "90")],
}


def holds(report):
    """A step may lack its tick all the same, for a number that comes from nowhere."""
    return report.claims_checked == report.claims > 0 and report.verdict != "refuted"


def statuses(problem, line):
    return {step.status for step in CHECKS.verify(problem, [line]).steps}


@pytest.mark.parametrize(
    ("problem", "line", "right", "wrong"),
    [(problem, *line) for problem, lines in LINES.items() for line in lines],
    ids=[line for lines in LINES.values() for line, *_ in lines],
)
def test_the_right_result_holds_and_the_wrong_one_fails(problem, line, right, wrong):
    assert holds(CHECKS.verify(problem, [line.replace("{}", right)]))
    assert statuses(problem, line.replace("{}", wrong)) == {"refuted"}


GUARDED = {
    "a picture as an operator": "3 ★ 4 + 1 = 14",
    "a picture as an unknown": "□ + 3 * 2 = 10",
    "a picture as a factor": "2🍎 + 3 = 11",
    "a bracket that is no label": "(2) * 3 + 1 = 7",
    "a list that is no decimal": "2+3=5,5+4=9",
    "the end of a list": "The common denominator for 2, 1, and 5/3 is 3.",
    "a ratio": "12 : 4 = 3 : 1",
    "a heading that is a term": "Total - 3 * 4 = 20, so the total is 32.",
    "a dash as punctuation": "Ants have 6 legs each - 40 * 6 = 240",
    "a comparison": "23² is 240 greater than 17²",
    "a comparison with a unit": "6 * 14 is 4 jars short of a crate",
    "one as a pronoun": "3 + 4 is one way to get there",
    "counted numbers": "30 + 40 = 7 tens",
    "counted groups": "2 * 6 is 3 groups of 4",
    "a period in a unit": "6 inches/3 years * 4.5 intervals = 27 inches",
    "a number in a unit": "96 scales on one side x 5 parts = 480 scales",
    "a fraction without brackets": "12/7 = 12 * 9/7 * 9",
    "a value that is used": "We subtract 2 * 3 to get 14.",
    "part of a longer calculation": "Twice the sum of 3 and 4 is 14.",
    "a percentage added": "Adding 10% to 50 gives 55.",
    "a remainder in words": "Dividing 17 by 5 leaves 2.",
    "a remainder as a fraction": "7 / 2 = 3 remainder 1/2",
    "a reciprocal": "To divide, convert 3/4 to 4/3.",
    "shares of different wholes": "1/2 of a pie = 1/4 of a cake",
    "a third in decimals": "2 - 1.67 = 0.33, and 0.33 * 18 = $6",
    "a product in brackets": "(3)(4) + (2)(5) = 22",
    "a restated sum": "The sum of 1/2 and 1/3 is equivalent to 5/6.",
    "coins that are counted": "37 / 5 = 7 nickels",
    "a range": "Pages 10-20 = 11 pages",
}


@pytest.mark.parametrize("guard", GUARDED)
def test_a_right_line_is_not_refuted(guard):
    assert "refuted" not in statuses(STORY, GUARDED[guard])


@pytest.mark.parametrize(
    ("problem", "line"), [(GERMAN, "2 Stunden + 30 Minuten = 150 Minuten"), (CHINESE, "5万+3000=53000")]
)
def test_foreign_units_and_magnitudes_are_read(problem, line):
    assert holds(CHECKS.verify(problem, [line]))


def test_a_foreign_operation_is_not_guessed():
    assert statuses(CHINESE, "3的平方+1=10") <= {"unread", "unproved"}


@pytest.mark.parametrize(
    "line",
    [
        "200 / 7 = 28.57",
        "200 / 3 = 66.6",
        "$10 / 3 = $3.34",
        "50 / 12 = 5 buses",
        "35% * 25 = 9 pupils",
        "3 * $19.99 = $60",
        "$20 - $13.80 = $6, to the nearest dollar.",
        "1/2 + 1/3 ≈ 1",
    ],
)
def test_rounding_is_allowed_where_a_person_would_round_and_is_reported(line):
    report = CHECKS.verify(STORY, [line])
    (finding,) = (finding for finding in report.findings if finding.kind == "rounded")
    assert holds(report)
    assert not finding.proved
    assert finding.span.of(line) in finding.message.replace("×", "*")


def test_a_problem_may_ask_for_rounding():
    assert statuses("To the nearest dollar, what is left of $20?", "$20 - $13.80 = $6") == {"holds"}


def test_a_calculator_note_may_drop_a_remainder_that_the_problem_asks_for():
    line = "It fills <<115/7=16>>16 boxes."
    assert statuses("115 jars go in boxes of 7. How many are left over?", line) == {"holds"}
    assert statuses(STORY, line) == {"refuted"}


def test_the_answer_follows_the_way_that_the_problem_writes_numbers():
    assert (
        CHECKS.verify("Ein Sofa kostet 4.800 €. Wie hoch ist eine Rate?", "Es sind 1.200 €.").answer == 1200
    )


@given(st.lists(st.tuples(st.integers(0, 60), st.sampled_from("\u200b\u200d\u2060\ufeff\u00ad\ufe0f\u202a"))))
def test_invisible_characters_change_nothing(insertions):
    text = "It has 6 * 14 = 84 jars.\nSo 84 - 19 = 75 are left.\n#### 75"
    for position, character in insertions:
        text = text[:position] + character + text[position:]
    report = CHECKS.verify(STORY, text)
    proof = next(finding for finding in report.findings if finding.proved)
    assert "".join(filter(str.isascii, proof.span.of(text))) == "84 - 19 = 75"
