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
    assert (report.verdict is Verdict.CONSISTENT) == agrees


def test_a_right_answer_excuses_neither_a_false_step_nor_missing_working():
    assert verify(PROBLEM, ["4 + 5 = 8", "#### 25"], reference=REFERENCE).first_error == 0
    assert verify(PROBLEM, "#### 25", reference=REFERENCE).verdict is Verdict.UNCHECKED


def test_a_reference_without_a_number_is_not_silently_dropped():
    assert "reference was not used" in verify(PROBLEM, REFERENCE, reference="Tuesday").reason
