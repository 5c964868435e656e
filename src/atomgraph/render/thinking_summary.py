"""What the bar over a folded stretch of thinking says of it."""

from collections.abc import Sequence

from atomgraph.render.counting import counted
from atomgraph.render.outline import StepRow
from atomgraph.report import FindingKind, Report, Step, StepStatus


def describe_thinking(report: Report, rows: Sequence[StepRow]) -> str:
    """Its length, what was checked in it, and the slips that were found."""
    steps = [report.steps[index] for row in rows for index in row.steps]
    words = len(report.solution[steps[0].span.start : steps[-1].span.end].split())
    slips = sum(f.proved or f.kind is FindingKind.MENDED_SLIP for row in rows for f in row.findings)
    return " · ".join(
        [counted(words, "word"), _checked(report, steps), *([counted(slips, "slip")] if slips else [])]
    )


def _checked(report: Report, steps: Sequence[Step]) -> str:
    if not report.answer_text and report.answer is None:
        return "not checked"
    if all(step.status is StepStatus.IGNORED for step in steps):
        return "only screened for false arithmetic"
    if (share := report.thinking_checked) == 1:
        return "checked in full"
    if share is None or len(report.thinking) > 1:  # the share is of all blocks, and older reports have none
        return "part checked in full, the rest screened"
    amount = "under 1%" if share < 0.01 else f"{min(share, 0.99):.0%}"
    return f"{amount} checked in full, the rest screened"
