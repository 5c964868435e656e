"""The last stage of a decision: ask a judge where that is worth it, and weigh what it says."""

from collections.abc import Sequence
from typing import Protocol

from atomgraph.checks.evidence import Evidence
from atomgraph.decide.combining import combine, combine_whole
from atomgraph.decide.decision import Decision
from atomgraph.judges import Budget, StepJudge, StoredScores
from atomgraph.judges.asking import Asker, JudgeAnswer, makes_calls
from atomgraph.judges.fit import JudgeFit
from atomgraph.judges.questions import pose
from atomgraph.linking.reasoning import Reasoning
from atomgraph.report import Finding, FindingKind, JudgeNote, JudgeOutcome, Verdict
from atomgraph.sample import Sample

_UNFITTED = JudgeFit()
_NOTES = {
    JudgeOutcome.OVER_CAP: "The judge ({judge}) was not asked: the cap on calls was reached.",
    JudgeOutcome.NO_OPINION: "The judge ({judge}) has no opinion.",
    JudgeOutcome.FAILED: "The judge ({judge}) failed: {cause}.",
}


class Consultation(Protocol):
    @property
    def sample(self) -> Sample: ...
    @property
    def reasoning(self) -> Reasoning: ...
    @property
    def evidence(self) -> Evidence: ...
    @property
    def decision(self) -> Decision: ...


class Consultant:
    """`fit` is used for the judge that it names, and for stored scores that name none."""

    def __init__(self, judge: StepJudge | None, budget: Budget, fit: JudgeFit | None) -> None:
        self._asker, self._has_judge = Asker(judge, budget), judge is not None
        self._fits = dict.fromkeys([fit.judge, StoredScores.name], fit) if fit else {}
        self.fitted_for = fit and fit.judge
        self.group_rows = budget.group_rows if makes_calls(judge) else 1

    def consult(self, cases: Sequence[Consultation], threshold: float) -> list[Decision]:
        """A decision for each case."""
        decisions = [case.decision for case in cases]
        chosen = {i: c for i, c in enumerate(cases) if self._has_judge or c.sample.step_scores is not None}
        questions = [pose(case.reasoning, case.evidence, case.sample.step_scores) for case in chosen.values()]
        answers = self._asker.ask(questions, [case.decision.score for case in chosen.values()])
        for (index, case), answer in zip(chosen.items(), answers, strict=True):
            decisions[index] = self._weigh(case, answer, threshold)
        return decisions

    def _weigh(self, case: Consultation, answer: JudgeAnswer, threshold: float) -> Decision:
        own, document = case.decision, case.reasoning.document
        note = JudgeNote(
            name=answer.judge,
            outcome=answer.outcome,
            step_scores=answer.scores,
            explanation=answer.explanation,
            note=_NOTES.get(answer.outcome, "").format(judge=answer.judge, cause=answer.cause),
            fitted=answer.judge in self._fits,
            own_verdict=own.verdict,
            own_score=own.score,
            own_first_error=own.first_error,
            usage=answer.usage,
        )
        if not answer.scores:
            return own._replace(judge=note, reason=f"{own.reason} {note.note}".rstrip())

        fit = self._fits.get(answer.judge, _UNFITTED)
        if len(answer.scores) < len(document.steps):
            return combine_whole(own, answer.judge, answer.scores[0], fit, threshold)._replace(judge=note)

        ignored = document.ignored_steps
        scores = [1.0 if step in ignored else score for step, score in enumerate(answer.scores)]
        is_placed = own.verdict is Verdict.REFUTED and any(
            finding.step == own.first_error for finding in (*case.evidence.proofs, *own.findings)
        )
        both = combine(own, answer.judge, scores, fit, threshold, is_placed=is_placed)
        if answer.explanation and (step := both.first_error) is not None and scores[step] < fit.doubt:
            message = f"Unproved, from the judge ({answer.judge}): {answer.explanation}"
            doubt = Finding(FindingKind.JUDGE_DOUBT, step, document.steps[step], message)
            both = both._replace(findings=(*both.findings, doubt))
        return both._replace(judge=note)
