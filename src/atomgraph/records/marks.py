"""What a table says of a solution's first error, in the form that a teacher would pass on."""

from atomgraph.numbering import step_numbers
from atomgraph.records.row import MARKS, REPORT
from atomgraph.report import Finding, Report


def marks(report: Report) -> dict[str, str | None]:
    """By column: the line's number as people count it, and its finding's rule, correction and mistake."""
    line, finding = None, first_finding(report)
    if report.first_error is not None:
        spans = [step.span for step in report.steps]
        line = step_numbers(report.solution, spans, report.thinking)[report.first_error]
    found = (finding.rule, finding.correction, finding.mistake) if finding else (None, None, None)
    return {f"{REPORT}_{name}": value for name, value in zip(MARKS, (line, *found), strict=True)}


def first_finding(report: Report) -> Finding | None:
    """What a rule found in the first wrong step. One in a later step may only follow from that error."""
    if report.first_error is None:
        return None
    in_step = (finding for finding in report.findings if finding.step == report.first_error)
    return next((finding for finding in in_step if finding.rule or finding.mistake), None)
