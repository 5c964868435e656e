"""What a reference changes about a decision."""

from atomgraph.decide.decision import Decision, blame_by_step
from atomgraph.decide.reference.alignment import find_departure
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.numerals import decimal_places, readable
from atomgraph.model.loading import Judgement
from atomgraph.parse.document import Answer
from atomgraph.report import Finding, FindingKind, Verdict

_DOUBT_LEFT = 0.1  # the share of the model's doubt that remains once the answer is known to be right


def reconsider(
    decision: Decision, reasoning: Reasoning, judgement: Judgement | None, reference: Reasoning
) -> Decision:
    given, right = reasoning.document.answer, reference.document.answer
    if not right or right.value is None:
        return decision._replace(
            reason=f"{decision.reason} The reference was not used: it has no numeric answer."
        )
    if not given or given.value is None:
        return decision
    if _same_answer(given, right):
        if decision.verdict is Verdict.REFUTED or (decision.obstacle and decision.obstacle.is_fault):
            return decision
        reason = "The answer agrees with the reference, and the exact checks found no error."
        return Decision(Verdict.CONSISTENT, round(1 - _DOUBT_LEFT * (1 - decision.score), 4), reason)

    answer = reasoning.nodes[-1]
    message = f"The answer is {readable(given.value)}, but the reference's is {readable(right.value)}."
    wrong = Finding(FindingKind.WRONG_ANSWER, answer.step, answer.span, message, proved=True)
    findings, step = tuple[Finding, ...]([wrong]), answer.step or 0
    refuted = decision.first_error if decision.verdict is Verdict.REFUTED else None
    if any(node.equation for node in reference.nodes):
        departure = find_departure(reasoning, reference, judgement.blame if judgement else {}, refuted)
        findings, step, message = (wrong, departure), departure.step or 0, f"{message} {departure.message}"
    elif judgement:
        blame = blame_by_step(reasoning, judgement)
        step = max(blame, key=blame.__getitem__)
        message += " The model's guess is that the error starts here."
    if refuted is not None and refuted <= step:
        return decision._replace(findings=(wrong,))
    return Decision(Verdict.REFUTED, 0.0, message, step, findings)


def _same_answer(given: Answer, right: Answer) -> bool:
    """Equal values. 0.25 passes for 25%, and 3.33 for 10/3."""
    if given.value is None or right.value is None:
        return False
    if (given.unit == "%") != (right.unit == "%"):
        percent, share = (given.value, right.value) if given.unit == "%" else (right.value, given.value)
        if percent == 100 * share:
            return True
    for written, true in ((given.value, right.value), (right.value, given.value)):
        places = decimal_places(written) or 0
        if places >= 2 and round(true, places) == written:
            return True
    return given.value == right.value
