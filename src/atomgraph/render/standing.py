"""How much a report knows: which finding explains it, how strong that is, and what is only a guess."""

from enum import StrEnum

from atomgraph.report import Finding, FindingKind, JudgeOutcome, Report, Verdict

# These say what a check let pass, or speak of the reference or the checker. None is a sign of an error.
_HARMLESS = (
    FindingKind.ROUNDED,
    FindingKind.MENDED_SLIP,
    FindingKind.UNUSABLE_REFERENCE,
    FindingKind.FAULTY_REFERENCE,
    FindingKind.RULE_FAILED,
)
_NO_MODEL, _NO_OPINION = "checks-only", 0.5


class Strength(StrEnum):
    """Strongest first."""

    PROVED = "proved"
    DOUBT = "doubt"  # a rule's: false if it means what it seems to
    NOTE = "note"


def strength_of(finding: Finding) -> Strength:
    if finding.proved:
        return Strength.PROVED
    return Strength.DOUBT if finding.rule and finding.kind not in _HARMLESS else Strength.NOTE


def strongest_first(finding: Finding) -> int:
    """A key to sort by."""
    return [*Strength].index(strength_of(finding))


def finding_at_error(report: Report) -> Finding | None:
    """The strongest finding in the step that is blamed."""
    if report.first_error is None:
        return None
    found = (f for f in report.findings if f.step == report.first_error and f.kind not in _HARMLESS)
    return min(found, key=strongest_first, default=None)


def is_place_a_guess(report: Report) -> bool:
    """Whether a step is blamed with no finding in it, and with no judge that points there."""
    return report.first_error is not None and not finding_at_error(report) and not _was_judged(report)


def has_chance(report: Report) -> bool:
    """Whether the score estimates a chance. Where nothing judged the solution, it is a fixed number."""
    is_fixed = report.score == _NO_OPINION and all(step.score is None for step in report.steps)
    was_modelled = report.model != _NO_MODEL and not is_fixed  # a model is not asked about code
    is_estimated = was_modelled or _was_judged(report) or report.support is not None
    return is_estimated and report.verdict is not Verdict.UNCHECKED


def tone_of(report: Report) -> Verdict:
    """The verdict whose colour it takes. Working in which nothing was checked is never green."""
    is_unearned = report.verdict is Verdict.CONSISTENT and report.claims_checked == 0
    return Verdict.UNCHECKED if is_unearned else report.verdict


def _was_judged(report: Report) -> bool:
    return report.judge is not None and report.judge.outcome is JudgeOutcome.JUDGED
