"""What rows are counted by. A topic is a verdict, a kind of finding, or one of the names below."""

from atomgraph.render.standing import Strength, strength_of
from atomgraph.report import Report, Verdict

RIGHT_ANSWER = "right_answer"
FALSE_WORKING = "false_working"  # the answer is right, and a step is proved wrong
# Each of these is followed by a name.
PROVING_RULE, DOUBTING_RULE, MISTAKE = "proved:", "doubt:", "mistake:"


def topics_of(report: Report) -> tuple[str, ...]:
    """A doubt counts under its rule alone, so that it never adds to a kind of proof."""
    topics = {report.verdict.value}
    for finding in report.findings:
        strength = strength_of(finding)
        topics.add(f"{DOUBTING_RULE}{finding.rule}" if strength is Strength.DOUBT else finding.kind.value)
        if finding.proved and finding.rule:
            topics.add(PROVING_RULE + finding.rule)
        if finding.mistake and strength is not Strength.NOTE:
            topics.add(MISTAKE + finding.mistake)
    if report.matches_reference:
        topics |= {RIGHT_ANSWER, FALSE_WORKING} if report.verdict is Verdict.REFUTED else {RIGHT_ANSWER}
    return tuple(sorted(topics))
