"""Step labels, as TRL's stepwise-supervision rows."""

from typing import Any

from atomgraph.report import FindingKind, Report, Verdict


def step_labels(report: Report) -> dict[str, Any]:
    """A report as a row in which a step is true if the solution is right up to and including it."""
    return {
        "prompt": report.problem,
        "completions": [step.span.of(report.solution) for step in report.steps],
        "labels": [report.first_error is None or i < report.first_error for i in range(len(report.steps))],
        "proved": is_proved(report),
        "score": report.score,
    }


def has_step_labels(report: Report) -> bool:
    """Whether a report labels its steps: one that is unchecked, or flagged with no step named, does not."""
    return report.verdict is Verdict.CONSISTENT or report.first_error is not None


def is_proved(report: Report) -> bool:
    """Whether a check proved the first false label. A wrong answer proves an error, but not its place."""
    return any(
        finding.proved and finding.step == report.first_error and finding.kind is not FindingKind.WRONG_ANSWER
        for finding in report.findings
    )
