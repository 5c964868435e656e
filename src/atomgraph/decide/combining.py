"""Our decision and a judge's scores, as one score and one first error. A judge proves nothing."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from atomgraph.decide.decision import SCORE_PLACES, Decision
from atomgraph.judges.fit import JudgeFit
from atomgraph.report import FindingKind, Verdict


def combine(
    own: Decision, judge: str, scores: Sequence[float], fit: JudgeFit, threshold: float, *, is_placed: bool
) -> Decision:
    """`is_placed` says that a proof or a reference, and no guess, gave a refuted solution its step."""
    lowest = min(scores)
    step = first_error(scores, own.first_error, fit.doubt, only_earlier=is_placed)
    doubted = f"The judge ({judge}) loses most trust here, down to {scores[step]:.2f}. That is no proof."
    if own.verdict is Verdict.REFUTED:
        if step == own.first_error or own.first_error is None:
            return own
        return own._replace(first_error=step, reason=f"{doubted} In step {own.first_error + 1}: {own.reason}")
    if own.obstacle and own.obstacle.is_fault:  # praise cannot make up for it
        if lowest >= fit.doubt:
            return own
        return own._replace(verdict=Verdict.SUSPECT, first_error=step, reason=f"{doubted} {own.reason}")

    score = round(fit.score(own.score, lowest), SCORE_PLACES)
    both = own._replace(score=score, obstacle=None)
    lowest_given = f"The judge ({judge}) gives no step less than {lowest:.2f}."
    if score < threshold and step == own.first_error:
        return both._replace(reason=f"{own.reason} {doubted if scores[step] < fit.doubt else lowest_given}")
    both = both._replace(blame=_blame(scores))
    if score < threshold:
        return both._replace(verdict=Verdict.SUSPECT, first_error=step, reason=doubted)
    return _passed(both, lowest_given)


def combine_whole(own: Decision, judge: str, judged: float, fit: JudgeFit, threshold: float) -> Decision:
    """For one score of the whole solution. It names no step, so ours stands, or none."""
    given = f"The judge ({judge}) gives the whole solution {judged:.2f}."
    if own.verdict is Verdict.REFUTED:
        return own
    if own.obstacle and own.obstacle.is_fault:
        doubted = own._replace(verdict=Verdict.SUSPECT, reason=f"{given} That is no proof. {own.reason}")
        return doubted if judged < fit.doubt else own
    both = own._replace(score=round(fit.score(own.score, judged), SCORE_PLACES), obstacle=None)
    if both.score >= threshold:
        return _passed(both, given)
    reason = f"{own.reason} {given}" if own.verdict is Verdict.SUSPECT else f"{given} That is no proof."
    return both._replace(verdict=Verdict.SUSPECT, reason=reason)


def _passed(both: Decision, judges_words: str) -> Decision:
    outweighed = "Nothing is proved wrong, and the judge outweighs our own doubt."
    reason = both.reason if both.first_error is None else outweighed
    findings = tuple(found for found in both.findings if found.kind is not FindingKind.LEAVES_CONSENSUS)
    reason = f"{reason} {judges_words}"
    return both._replace(verdict=Verdict.CONSISTENT, first_error=None, reason=reason, findings=findings)


def first_error(scores: Sequence[float], own_step: int | None, doubt: float, *, only_earlier: bool) -> int:
    """Where the judge's trust falls furthest. If it doubts no step, ours stands."""
    candidates = scores[:own_step] if only_earlier else scores
    if own_step is not None and min(candidates, default=1) >= doubt:
        return own_step
    blame = _blame(candidates)
    return max(blame, key=blame.__getitem__)


def _blame(scores: Sequence[float]) -> dict[int, float]:
    """A solution is as good as its worst step so far, and each step's blame is its share of that fall.

    This reads alike a judge that scores each step by itself, and one that scores all the work up to it.
    """
    falls = [before - after for before, after in pairwise(accumulate(scores, min, initial=1.0))]
    total = sum(falls)
    return {step: fall / total if total else 1 / len(falls) for step, fall in enumerate(falls)}
