"""What a reference changes about a decision."""

from atomgraph.answers.grading import compare
from atomgraph.decide.decision import SCORE_PLACES, Decision, blame_by_step
from atomgraph.decide.reference.alignment import find_departure
from atomgraph.decide.reference.reading import Reference
from atomgraph.decide.ties import touches_the_problem
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.loading import Judgement
from atomgraph.parse.answer.question import question_of
from atomgraph.parse.text.quoting import without_markup
from atomgraph.report import Finding, FindingKind, Verdict
from atomgraph.span import Span

_DOUBT_LEFT = 0.1  # the share of the model's doubt that remains once the answer is known to be right


def reconsider(
    decision: Decision, reasoning: Reasoning, judgement: Judgement | None, reference: Reference
) -> Decision:
    if not reference.answer:
        return _unused(decision, reference.defect)
    stated, right = reasoning.document.answer, without_markup(reference.answer.text)
    if stated:
        given = without_markup(stated.text)
        question = question_of(reasoning.document.problem.as_given)
        same, remark = compare(stated.found, reference.answer, question)
        if same:
            decision = _accepted(decision, reasoning)._replace(matches_reference=True)
        elif same is None:
            why = f"there is no telling whether {given} is the same as {right}"
            decision = _unused(decision, f"{why}, as {remark}" if remark else why)
        elif reference.rests_on_slip:
            decision = _unused(decision, f"its answer, {right}, rests on a false step")
        else:
            fault = f"{remark}. The reference's is {right}" if remark else f"the reference's is {right}"
            message = f"The answer is {given}, but {fault}."
            decision = _rejected(decision, reasoning, judgement, reference, message)
    if reference.slip:
        warning = f"The reference has a false step: {reference.slip.message}"
        decision = _warned(decision, FindingKind.FAULTY_REFERENCE, warning)
    return decision


def _unused(decision: Decision, why: str) -> Decision:
    return _warned(decision, FindingKind.UNUSABLE_REFERENCE, f"The reference was not used: {why}.")


def _warned(decision: Decision, kind: FindingKind, message: str) -> Decision:
    warning = Finding(kind, None, Span(0, 0), message)
    return decision._replace(reason=f"{decision.reason} {message}", findings=(*decision.findings, warning))


def _accepted(decision: Decision, reasoning: Reasoning) -> Decision:
    """A right answer excuses neither a false step nor filler for working. Any other obstacle gives way."""
    is_faulted = decision.obstacle and decision.obstacle.is_fault
    if decision.verdict is Verdict.REFUTED or (is_faulted and not touches_the_problem(reasoning)):
        return decision
    score = round(1 - _DOUBT_LEFT * (1 - decision.score), SCORE_PLACES)
    reason = "The answer agrees with the reference, and no error is proved."
    return Decision(Verdict.CONSISTENT, score, reason)


def _rejected(
    decision: Decision, reasoning: Reasoning, judgement: Judgement | None, reference: Reference, message: str
) -> Decision:
    answer = reasoning.nodes[-1]
    wrong = Finding(
        FindingKind.WRONG_ANSWER, answer.step, answer.span, message, proved=True, rule="wrong-answer"
    )
    refuted = decision.first_error if decision.verdict is Verdict.REFUTED else None
    step, departure = answer.step or 0, tuple[Finding, ...]()
    if reference.working:
        departure = find_departure(
            reasoning, reference.working, judgement.blame if judgement else {}, refuted
        )
    if departure:
        step, message = departure[0].step or 0, " ".join((message, *(each.message for each in departure)))
    elif refuted is not None:
        step = refuted
    elif judgement:
        blame = blame_by_step(reasoning, judgement)
        step = max(blame, key=blame.__getitem__)
        message += " The model's guess is that the error starts here."
    if refuted is not None and refuted <= step:
        return decision._replace(findings=(wrong,), matches_reference=False)
    return Decision(Verdict.REFUTED, 0.0, message, step, (wrong, *departure), matches_reference=False)
