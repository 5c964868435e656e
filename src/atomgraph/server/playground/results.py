"""What a worker makes of the text in the playground's form."""

from collections import Counter
from collections.abc import Sequence

from atomgraph.records.writers import to_json
from atomgraph.render.group import Group
from atomgraph.render.html import report_element
from atomgraph.render.pages import fill
from atomgraph.render.standing import tone_of
from atomgraph.render.wording import headline
from atomgraph.report import Report
from atomgraph.sample import Sample
from atomgraph.server.jobs import Reply
from atomgraph.server.playground.bodies import Lesson, Solutions
from atomgraph.server.playground.class_reading import class_in
from atomgraph.verifier import Verifier

EMPTY_PROBLEM = (
    "The problem is empty. The arithmetic can be checked without it, "
    "but not whether the solution answers the question."
)


def check_solutions(verifier: Verifier, request: Solutions, max_pupils: int) -> Reply:
    """The reports, or else the class that one of the solutions turns out to hold."""
    for text in () if request.is_no_class else request.solutions:
        if found := class_in(text, max_pupils):
            return lesson_reply(*found)
    samples = (Sample(request.problem, text, reference=request.reference) for text in request.solutions)
    reports = verifier.verify_group(request.problem, samples)
    return Reply(to_json(_shown(reports)), Counter(report.verdict for report in reports))


def lesson_reply(lesson: Lesson, notice: str) -> Reply:
    return Reply(to_json({"lesson": lesson.model_dump(), "notice": notice}), Counter())


def _shown(reports: Sequence[Report]) -> dict[str, object]:
    """`first` is the solution to open on, and `summary` the verdict in one line."""
    group = Group(reports) if len(reports) > 1 else None
    first = group.order[0] if group else 0
    summary = group.headline() if group else headline(reports[0])
    notice = "" if reports[0].problem.strip() else EMPTY_PROBLEM
    html = fill(
        "server/web/results.html", reports=reports, group=group, notice=notice, element=report_element
    )
    return {
        "html": str(html),
        "first": first,
        "verdict": tone_of(reports[first]).value,
        "summary": f"{summary}. The problem is empty" if notice else summary,
    }
