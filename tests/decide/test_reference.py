import pytest

from atomgraph import Verdict, Verifier, verify
from atomgraph.report import FindingKind, StepStatus

PROBLEM = (
    "Ann buys 4 red pens and 5 blue pens at $3 each, and has a coupon for $2 off. How much does she pay?"
)
REFERENCE = "She buys 4 + 5 = 9 pens.\nThey cost 9 * 3 = 27 dollars.\nShe pays 27 - 2 = 25 dollars.\n#### 25"
OTHER_ROUTE = ["The red pens cost 4 * 3 = 12.", "The blue pens cost 5 * 3 = 15.", "Together 12 + 15 = 27."]
ADDS_THE_COUPON = [*OTHER_ROUTE, "She pays 27 + 2 = 29.", "The answer is 29."]


def test_another_valid_route_is_accepted():
    report = Verifier(threshold=1).verify(
        PROBLEM, [*OTHER_ROUTE, "27 - 2 = 25", "#### 25"], reference=REFERENCE
    )
    assert report.verdict is Verdict.CONSISTENT


@pytest.mark.parametrize("checks_only", [False, True])
def test_the_step_that_leaves_every_route_is_named(checks_only):
    report = Verifier(checks_only=checks_only).verify(PROBLEM, ADDS_THE_COUPON, reference=REFERENCE)
    wrong, departure = report.findings[:2]
    assert (report.verdict, report.first_error) == (Verdict.REFUTED, 3)
    assert (wrong.kind, wrong.proved, wrong.step) == (FindingKind.WRONG_ANSWER, True, 4)
    assert (departure.kind, departure.proved) == (FindingKind.LEAVES_REFERENCE, False)
    assert "27 - 2 = 25" in departure.message
    assert report.steps[3].status is StepStatus.SUSPECT


def test_a_slip_after_another_valid_route_is_named_and_stays_proved():
    report = verify(PROBLEM, [*OTHER_ROUTE, "She pays 27 - 2 = 24.", "#### 24"], reference=REFERENCE)
    assert (report.first_error, report.steps[3].status) == (3, StepStatus.REFUTED)


@pytest.mark.parametrize("reference", ["25", "$25.00", r"\boxed{25}", "50/2"])
def test_a_bare_answer_is_a_reference(reference):
    assert verify(PROBLEM, REFERENCE, reference=reference).verdict is Verdict.CONSISTENT
    assert verify(PROBLEM, ADDS_THE_COUPON, reference=reference).findings[0].kind is FindingKind.WRONG_ANSWER


@pytest.mark.parametrize(
    ("answer", "reference", "agrees"),
    [("25%", "0.25", True), ("3.33", "10/3", True), ("3", "10/3", False), ("2500", "25", False)],
)
def test_forms_of_one_answer(answer, reference, agrees):
    report = verify(PROBLEM, f"4 + 5 = 9. The answer is {answer}.", reference=reference)
    assert report.matches_reference is agrees


def test_a_right_answer_excuses_neither_a_false_step_nor_missing_working():
    assert verify(PROBLEM, ["4 + 5 = 8", "#### 25"], reference=REFERENCE).first_error == 0
    assert verify(PROBLEM, "#### 25", reference=REFERENCE).verdict is Verdict.UNCHECKED


def kinds(report):
    return [finding.kind for finding in report.findings]


@pytest.mark.parametrize(
    "reference",
    ["Tuesday", "#DIV/0!", "#N/A", "NaN", "", "-", "See the board", "7" * 200, "a " * 300_000],
    ids=len,
)
def test_an_unusable_reference_is_reported_and_refutes_nothing(reference):
    report = verify(PROBLEM, REFERENCE, reference=reference)
    assert (report.verdict, report.matches_reference) == (verify(PROBLEM, REFERENCE).verdict, None)
    assert FindingKind.UNUSABLE_REFERENCE in kinds(report)
    assert "reference was not used" in report.reason


@pytest.mark.parametrize(
    "reference",
    [
        "(4 + 5) x 3 - 2",
        "4 + 5 = 9, 9 x 3 = 27, 27 - 2 = 25",
        "4 + 5 = 9\n9 x 3 = 27\n27 - 2 = 25\nCheck: 25 + 2 = 27",
        "She pays $25. (3 marks)",
        "twenty-five dollars",
    ],
)
def test_references_as_people_write_them(reference):
    assert verify(PROBLEM, REFERENCE, reference=reference).matches_reference is True
    assert verify(PROBLEM, ADDS_THE_COUPON, reference=reference).matches_reference is False


def test_a_false_step_in_the_reference_is_a_warning():
    harmful = "4 + 5 = 9.\n9 * 3 = 28.\n28 - 2 = 26.\n#### 26"
    report = verify(PROBLEM, REFERENCE, reference=harmful)
    assert report.verdict is not Verdict.REFUTED
    assert FindingKind.FAULTY_REFERENCE in kinds(report)
    assert "is 27, not 28" in report.reason
    harmless = verify(PROBLEM, ADDS_THE_COUPON, reference=f"Note that 4 * 5 = 21.\n{REFERENCE}")
    assert {FindingKind.WRONG_ANSWER, FindingKind.FAULTY_REFERENCE} <= {*kinds(harmless)}


@pytest.mark.parametrize("checks_only", [False, True])
@pytest.mark.parametrize(
    ("steps", "kind", "step"),
    [
        (["4 + 5 = 9", "9 * 3 = 27", "She pays $27."], FindingKind.STOPS_EARLY, 2),
        (["4 + 5 = 9", "9 * 3 = 27", "27 + 2 = 29", "#### 29"], FindingKind.WRONG_OPERATION, 2),
        (["4 + 5 = 9", "9 * 3 = 27", "27 - 11 = 16", "16 - 2 = 14", "#### 14"], FindingKind.EXTRA_GIVEN, 2),
        (["5 * 3 = 15", "15 - 2 = 13", "#### 13"], FindingKind.MISSED_GIVEN, None),
        (["4 + 5 = 9", "9 * 2 = 18", "18 - 3 = 15", "#### 15"], FindingKind.WRONG_QUANTITY, 1),
    ],
)
def test_how_a_solution_departs(checks_only, steps, kind, step):
    report = Verifier(checks_only=checks_only).verify(f"Ann is 11. {PROBLEM}", steps, reference=REFERENCE)
    assert kinds(report)[:3] == [FindingKind.WRONG_ANSWER, FindingKind.LEAVES_REFERENCE, kind]
    assert step in (None, report.first_error)


def test_a_step_that_the_reference_has_is_never_blamed():
    report = verify(
        PROBLEM, ["4 + 5 = 9", "9 * 3 = 27", "27 - 2 = 25", "So she pays $50."], reference=REFERENCE
    )
    assert report.first_error == 3


def test_a_right_answer_is_accepted_in_a_solution_too_long_for_the_model():
    padded = [*(f"{n} + 1 = {n + 1}" for n in range(100, 300)), REFERENCE]
    assert verify(PROBLEM, padded, reference="25").verdict is Verdict.CONSISTENT


def test_a_right_answer_of_any_type_is_accepted_outside_the_models_domain():
    problem, solution = "Solve $2x - 1 < 5$.", r"Add one: $2x < 6$. So $\boxed{x < 3}$."
    assert verify(problem, solution, reference=r"(-\infty, 3)").verdict is Verdict.CONSISTENT
    assert verify(problem, solution, reference=r"(-\infty, 3]").verdict is Verdict.REFUTED
