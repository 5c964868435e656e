"""What the bar over a folded stretch of thinking says of it."""

from collections.abc import Sequence

from atomgraph.render.counting import counted
from atomgraph.render.outline import Row
from atomgraph.report import FindingKind, Report, StepStatus


def describe_thinking(report: Report, rows: Sequence[Row]) -> str:
    """Its length, what was checked in it, and the slips that were found."""
    steps = [report.steps[index] for row in rows for index in row.steps]
    words = len(report.solution[steps[0].span.start : steps[-1].span.end].split())
    judged = [step for step in steps if step.status is not StepStatus.IGNORED]
    if judged:
        holding = sum(step.status is StepStatus.HOLDS for step in judged)
        checked = f"{counted(len(judged), 'step')} read as the working, {holding:,} found to hold"
    elif report.answer_text or report.answer is not None:
        checked = "only its plain arithmetic and closing lines were checked"
    else:
        checked = "not checked"
    slips = sum(f.proved or f.kind is FindingKind.MENDED_SLIP for row in rows for f in row.findings)
    return " · ".join([counted(words, "word"), checked, *([counted(slips, "slip")] if slips else [])])
