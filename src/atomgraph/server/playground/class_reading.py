"""A class's records as a lesson: which column is what, and each pupil's row."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from atomgraph.errors import InputError
from atomgraph.records.cells import dotted, name_key, quoted
from atomgraph.records.layout import Layout
from atomgraph.records.recognise import recognise
from atomgraph.records.row import OWN_COLUMNS, UNPARSED, Columns, Record, Row, SheetColumns
from atomgraph.sample import Solution
from atomgraph.server.playground.bodies import Headings, Lesson, Pupil
from atomgraph.server.playground.class_records import NAME_WORDS, PASTED, class_records

_WORKING = re.compile(r"=|[0-9)] *[-+*/×÷x^] *[0-9(]")
_WORDED_NUMBER = re.compile(r"[^\W\d]{2}:? [0-9]")  # a closing line, such as "The answer is 65"
_ONE_LINE_OF_SEVERAL = re.compile(r"(?:column|step|line)_?[0-9]+")
_REFERENCE = re.compile(
    r"reference(?:_\w+)?|(?:correct|right|expected|gold)_(?:answer|solution)|answer_key|gold"
)
_QUESTION_NUMBER = re.compile(r"(?:q(?:uestion)?|no)?\.? ?[0-9]+[a-z]?\.?", re.I)
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_MOST = 0.7
_UNHEADED = re.compile(r"column [0-9]+")
_HOW_TO_NAME = "Put 'name' and 'working' at the top of those two columns."


def read_class(data: bytes, file_name: str, max_pupils: int) -> tuple[Lesson, str]:
    """The lesson, and a notice of what was read from where. Raises `InputError` if there is no telling."""
    notices: list[str] = []
    source = file_name or PASTED
    found = (each for each in class_records(data, file_name, notices) if not _is_ruling(each))
    records = [*islice(found, max_pupils + 1)]
    if len(records) > max_pupils:
        raise InputError(f"Cannot read {source}: it has more than {max_pupils:,} rows, the service's limit.")
    if not (rows := [record.columns for record in records if not record.error]):
        cause = f"{records[0].place}: {records[0].error}" if records else f"There are no pupils in {source}"
        raise InputError(f"{cause}.")
    try:
        sheet = _Sheet(rows)
    except InputError as error:
        raise InputError(f"Cannot read {source}: {error}") from None

    pupils = [pupil for number, record in enumerate(records, 1) for pupil in sheet.pupils(record, number)]
    if len(pupils) > max_pupils:
        raise InputError(
            f"Cannot read {source}: it has more than {max_pupils:,} solutions, the service's limit."
        )
    notices += [f"{cause} Such references are left out." for cause in sheet.spoilt_references[:1]]
    lesson = Lesson(solutions=pupils, headings=sheet.headings)
    _share_one_problem(lesson)
    return lesson, " ".join([f"From {source}: {sheet}.", *notices])


def class_in(solution: str, max_pupils: int) -> tuple[Lesson, str] | None:
    """As `read_class`, if text that was given as one solution is plainly several pupils' work."""
    try:
        lesson, notice = read_class(solution.encode(errors="replace"), "", max_pupils)
    except InputError:
        return None
    pupils, lines = lesson.solutions, [*filter(str.strip, solution.splitlines())]
    headings = {name_key(cell) for cell in re.split(r"[,;\t]", lines[0])}
    if {name_key(lesson.headings.name), name_key(lesson.headings.solution)} <= headings:
        is_class = len(pupils) > 1
    elif "\t" in lines[0].strip():
        is_class = _are_tries(pupils, least_shared=2)
    else:  # prose also has words before a comma or a colon, so this takes more
        names = {pupil.name for pupil in pupils if not _NUMBER.search(pupil.name)}
        is_list = len(pupils) == len(lines) >= 4 and len(names) > 0.8 * len(pupils)
        is_class = is_list and _are_tries(pupils, least_shared=3)
    return (lesson, notice) if is_class else None


def _are_tries(pupils: Sequence[Pupil], least_shared: int) -> bool:
    """Whether the rows are tries at one problem, which share numbers. Steps move on to other numbers."""
    worked = [pupil for pupil in pupils if _WORKING.search(pupil.solution)]
    users = Counter(number for pupil in worked for number in set(_NUMBER.findall(pupil.solution)))
    return sum(count >= max(2, _MOST * len(worked)) for count in users.values()) >= least_shared


class _Sheet:
    """What a class's columns mean: as in any file, or failing that by what they hold."""

    def __init__(self, rows: Sequence[dict[str, object]]) -> None:
        names = dict.fromkeys(name for row in rows for name in row if name not in OWN_COLUMNS)
        self._texts = {name: [t for row in rows if (t := str(row.get(name, "")).strip())] for name in names}
        self._reference = next((name for name in names if _REFERENCE.fullmatch(name_key(name))), None)
        self.spoilt_references: list[str] = []
        self._lines: list[str] = []  # columns that each hold one line of the working
        self._layout = self._recognise(rows)
        self._solution, self._problem = dotted(self._layout.solutions[0]), dotted(self._layout.problems[0])
        self._has_problems = not all(map(_QUESTION_NUMBER.fullmatch, self._texts.get(self._problem, ())))
        self._names = self._name_columns()

    def __str__(self) -> str:
        parts = {
            "names": self._names,
            "working": self._lines or [self._solution],
            "problem": [self._problem] if self._has_problems else [],
            "reference": [self._reference] if self._reference else [],
        }
        return "; ".join(f"{part} in {quoted((c,) for c in cs)}" for part, cs in parts.items() if cs)

    @property
    def headings(self) -> Headings:
        """A part with no headed column of its own gets a new name, which no other column has."""
        own = {
            part: column for part, column in self._own_columns().items() if not _UNHEADED.fullmatch(column)
        }
        return Headings(**{part: own.get(part) or self._unused(usual) for part, usual in Headings()})

    def _headed(self, cells: dict[str, str]) -> dict[str, str]:
        headings = dict(self.headings)
        new_names = {column: headings[part] for part, column in self._own_columns().items()}
        return {new_names.get(name, name): cell for name, cell in cells.items()}

    def _own_columns(self) -> dict[str, str]:
        """By part of a pupil's row, the one column that holds it."""
        own = {
            "name": self._names[0] if len(self._names) == 1 else None,
            "solution": None if self._lines or self._layout.several else self._solution,
            "problem": self._problem if self._has_problems else None,
            "reference": self._reference,
        }
        return {part: column for part, column in own.items() if column}

    def pupils(self, record: Record, number: int) -> list[Pupil]:
        cells = {name: str(cell) for name, cell in record.columns.items() if name in (*self._texts, UNPARSED)}
        name = " ".join(filter(None, (cells.get(column, "").strip() for column in self._names)))
        # A row that cannot be read shows what it has, to be mended on the page.
        rest = record.columns.get(UNPARSED, [])
        pieces = [cells.get(self._solution), *(rest if isinstance(rest, list) else [rest])]
        written = ", ".join(str(piece) for piece in pieces if piece)
        pupil = Pupil(name=name or f"Row {number}", solution=written, cells=self._headed(cells))
        found = []
        for row in self._rows(record):
            pupil = pupil.model_copy(update={"error": row.error if record.error else ""})
            if row.sample:
                pupil.solution = _as_text(row.sample.solution)
                pupil.problem = row.problem if self._has_problems else None
                pupil.reference = _as_text(row.sample.reference or "") if self._reference else None
            found.append(pupil)
        return found

    def _rows(self, record: Record) -> list[Row]:
        """A reference that a spreadsheet spoilt, such as 3/4 made a date, is left out with a notice."""
        record = record._replace(columns=SheetColumns(self._filled(record.columns)))
        rows = [*self._layout.rows(record)]
        if not rows[0].error or not self._reference:
            return rows
        unreferenced = [*replace(self._layout, reference=None).rows(record)]
        if not unreferenced[0].error:
            self.spoilt_references.append(rows[0].error)
        return unreferenced

    def _recognise(self, rows: Sequence[dict[str, object]]) -> Layout:
        with suppress(InputError):
            return recognise([*map(self._filled, rows)], Columns(reference=self._reference), False, None)
        free = [name for name in self._texts if name != self._reference]
        # What every pupil has alike was set, not worked.
        alike = [name for name in free if len(self._texts[name]) > 2 and len(set(self._texts[name])) == 1]
        asked = [name for name in free if name_key(name) in ("problem", "question")]
        worked = [name for name in free if self._often_has(name, _WORKING) and name not in asked]
        worked = [name for name in worked if name not in alike] or worked
        if not worked:
            raise InputError(f"none of {quoted((name,) for name in free)} holds working. {_HOW_TO_NAME}")
        if len(worked) > 1 and not all(_ONE_LINE_OF_SEVERAL.fullmatch(name_key(name)) for name in worked):
            choices = quoted(((name,) for name in worked), "or")
            raise InputError(f"the working could be in {choices}. Call only one of them 'working'.")
        later = free[free.index(worked[0]) :]
        lines = [name for name in later if name in worked or self._often_has(name, _WORDED_NUMBER)]
        lines = [name for name in lines if _ONE_LINE_OF_SEVERAL.fullmatch(name_key(name))]
        self._lines = lines if len(lines) > 1 and lines[0] == worked[0] else []
        stories = (name for name in alike if name not in worked and len(self._texts[name][0].split()) > 3)
        problem = next(iter(asked), None) or next(stories, self._unused("problem"))
        chosen = Columns(problem=problem, solutions=(worked[0],), reference=self._reference)
        return recognise([{problem: "", **self._filled(row)} for row in rows], chosen, False, None)

    def _filled(self, row: dict[str, object]) -> dict[str, object]:
        """The row with its lines of working joined, and a column for the problem if it has none."""
        lines = (str(row.get(name, "")) for name in self._lines)
        joined = {self._lines[0]: "\n".join(filter(str.strip, lines))} if self._lines else {}
        return {self._unused("problem"): ""} | row | joined

    def _name_columns(self) -> list[str]:
        taken = {self._solution, self._problem, self._reference, *self._lines}
        free = [name for name, texts in self._texts.items() if texts and name not in taken]
        worded = [name for name in free if not self._often_has(name, _WORKING)]
        worded = [name for name in worded if not all(text.isdecimal() for text in self._texts[name])] or free
        headed = [name for name in worded if NAME_WORDS & set(name_key(name).split("_"))]
        parts = [name for name in headed if re.search("first|last|sur|fore|given|family", name_key(name))]
        return parts if len(parts) > 1 else (headed or worded)[:1]

    def _often_has(self, column: str, pattern: re.Pattern[str]) -> bool:
        """Whether over a third of its filled cells do. A name may be odd, and a pupil may show no working."""
        return 3 * sum(bool(pattern.search(text)) for text in self._texts[column]) > len(self._texts[column])

    def _unused(self, name: str) -> str:
        return self._unused(f"{name}_") if name in self._texts else name


def _is_ruling(record: Record) -> bool:
    """Whether it is only a line of dashes, as under the header of a table in Markdown."""
    return all(not str(cell).strip(" :-") for cell in record.columns.values())


def _as_text(solution: Solution) -> str:
    return (solution if isinstance(solution, str) else "\n".join(solution)).strip()


def _share_one_problem(lesson: Lesson) -> None:
    """A problem that every row has, or that only some trouble to write, becomes the class's."""
    problems = {pupil.problem for pupil in lesson.solutions if pupil.problem and pupil.problem.strip()}
    references = {pupil.reference for pupil in lesson.solutions if pupil.reference}
    if len(problems) > 1:
        return
    lesson.problem = min(problems, default="")
    lesson.reference = min(references, default=None) if len(references) < 2 else None
    for pupil in lesson.solutions:
        pupil.problem = None
        pupil.reference = pupil.reference if len(references) > 1 else None
