"""What a worker makes of a class: its table, each pupil's report, and the marked sheet."""

import io
from collections import Counter
from collections.abc import Sequence

from atomgraph.batch.verifying import verify_rows
from atomgraph.records import Row
from atomgraph.records.marks import marks
from atomgraph.records.row import REPORT
from atomgraph.records.writers import flattened, to_json, write_table
from atomgraph.render.classroom import Classroom, Work
from atomgraph.render.html import report_element
from atomgraph.report import Report
from atomgraph.sample import Sample
from atomgraph.server.jobs import Reply
from atomgraph.server.playground.bodies import Lesson, Pupil, Table
from atomgraph.server.playground.class_reading import read_class
from atomgraph.server.playground.results import EMPTY_PROBLEM, lesson_reply
from atomgraph.verifier import Verifier


def open_table(_: Verifier, table: Table, max_pupils: int) -> Reply:
    return lesson_reply(*read_class(table.data, table.name, max_pupils))


def mark_class(verifier: Verifier, lesson: Lesson) -> Reply:
    """Judge each pupil alone, as a vote would set a common mistake against the few who are right."""
    marked = verify_rows(verifier, [_row(pupil, lesson) for pupil in lesson.solutions])
    works = [Work(pupil.name, report) for pupil, (_, report) in zip(lesson.solutions, marked, strict=True)]
    classroom = Classroom(works)
    lacks_problem = any(row.sample and not row.problem.strip() for row, _ in marked)
    shown = {
        "html": str(classroom.summary(EMPTY_PROBLEM if lacks_problem else "")),
        "rows": str(classroom.rows()),
        "reports": [str(report_element(work.report, work.name)) for work in works],
        "sheet": _marked_sheet(marked),
        "summary": classroom.headline(),
    }
    return Reply(to_json(shown), Counter(work.report.verdict for work in works))


def _row(pupil: Pupil, lesson: Lesson) -> Row:
    """The pupil's row of the sheet, with what was edited in place of what was read."""
    problem = lesson.problem if pupil.problem is None else pupil.problem
    reference = (lesson.reference if pupil.reference is None else pupil.reference) or ""
    if pupil.error:
        return Row(pupil.name, {**pupil.cells}, problem, error=pupil.error)
    parts = {"name": pupil.name, "solution": pupil.solution, "problem": problem, "reference": reference}
    edited = {
        heading: parts[part] for part, heading in lesson.headings if parts[part] or heading in pupil.cells
    }
    sample = Sample(problem, pupil.solution, reference=reference.strip() or None)
    return Row(pupil.name, pupil.cells | edited, problem, sample)


def _marked_sheet(marked: Sequence[tuple[Row, Report]]) -> str:
    """CSV with the columns that the command adds, but for the report's JSON, which no teacher reads."""
    rows = [
        flattened(row.with_results({**marks(report), REPORT: report.to_dict()})) for row, report in marked
    ]
    for row in rows:
        del row[REPORT]
    write_table(lambda: rows, sheet := io.StringIO(), ",")
    return sheet.getvalue()
