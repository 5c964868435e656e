"""Users' labelled files, grouped by question and split by question."""

import hashlib
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from atomgraph.errors import InputError
from atomgraph.evaluation.labelled_rows import labelled
from atomgraph.model.bundle import digest
from atomgraph.records import Columns, read_rows
from atomgraph.records.row import Notify
from atomgraph.records.sources import find_files, name_of, read_records
from atomgraph.training.bare_equations import holds_equations, worded_solutions
from atomgraph.training.examples import Attempt, LabelledQuestion

MIN_QUESTIONS = 20
_MOST_HELD_OUT = 12  # solutions of a question, so that files with many do not drown the others
_MIN_HELD_OUT = 4
_JOIN_COLUMNS = ("question_id", "model_output_id")
_CRITIQUE = "verifier_output"
_CRITIQUE_COLUMNS = f"the columns {', '.join(_JOIN_COLUMNS)} and {_CRITIQUE}"


class Split(NamedTuple):
    training: list[LabelledQuestion]
    calibration: list[LabelledQuestion]
    validation: list[LabelledQuestion]


def gather(
    inputs: Iterable[str | Path], columns: Columns, critique_files: Sequence[str], notify: Notify
) -> list[LabelledQuestion]:
    """Read labelled files into questions. The files may differ in shape, and some may hold bare equations."""
    critiques, files = _read_critiques(critique_files, notify), find_files(inputs)
    bare = [file for file in files if holds_equations(file)]
    questions: dict[str, LabelledQuestion] = {}

    def add(problem: str, attempt: Attempt, family: object = None) -> None:
        # Spacing and case do not make another question, which could then land on both sides of the split.
        key = "".join(problem.lower().split())
        questions.setdefault(key, LabelledQuestion(problem, [], str(family or ""))).solutions.append(attempt)

    rows = read_rows([file for file in files if file not in bare], columns, labelled=True, notify=notify)
    for sample, right, step, cells, _ in labelled(rows, notify):
        own = tuple(critiques.get(_join_key(cells), ()))
        attempt = Attempt(
            sample.solution, right, None if right else step, own, str(cells.get("generator", ""))
        )
        add(sample.problem, attempt, cells.get("story"))
    for file in bare:
        notify(f"{name_of(file)}: each row's equations are taken as a right solution.")
        for problem, steps in worded_solutions(file, notify):
            add(problem, Attempt(steps, right=True))
    return [*questions.values()]


def _read_critiques(files: Sequence[str], notify: Notify) -> dict[tuple[str, ...], list[str]]:
    critiques = defaultdict(list)
    for file in find_files(files):
        for place, columns, error in read_records(file, lambda names: _CRITIQUE in names, notify):
            if not isinstance(columns.get(_CRITIQUE), str) or not columns.keys() >= {*_JOIN_COLUMNS}:
                raise InputError(f"{place}: {error or f'a critique needs {_CRITIQUE_COLUMNS}'}.")
            critiques[_join_key(columns)].append(columns[_CRITIQUE])
    return critiques


def _join_key(columns: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(str(columns.get(name)) for name in _JOIN_COLUMNS)


def file_hashes(inputs: Iterable[str]) -> dict[str, str]:
    files = [file for file in find_files(inputs) if file.is_file()]
    names = Counter(file.name for file in files)
    return {file.name if names[file.name] == 1 else str(file): digest(file) for file in files}


def split(questions: Sequence[LabelledQuestion], held_out: float) -> Split:
    """Hold out questions by a hash of their text, so that neither seed nor order of rows changes which."""
    ordered = sorted(questions, key=lambda question: (_hash(question), question.problem))
    hashes, half = [*map(_hash, ordered)], max(_MIN_HELD_OUT, round(len(ordered) * held_out / 2))
    first, second = (bisect_right(hashes, hashes[min(cut, len(hashes)) - 1]) for cut in (half, 2 * half))
    return Split(ordered[second:], ordered[:first], ordered[first:second])


def split_stories(stories: Sequence[LabelledQuestion], held_out: float) -> Split:
    """As `split`, but a model cannot do without these, so too few are refused."""
    if len(stories) < MIN_QUESTIONS:
        raise InputError(
            f"Training needs at least {MIN_QUESTIONS} different problems that are stories, "
            f"and there are {len(stories)}."
        )
    parts = split(stories, held_out)
    for name, part in zip(Split._fields, parts, strict=True):
        if len({attempt.right for _, attempt in solutions_of(part)}) < 2:
            raise InputError(
                f"The {len(part)} problems set aside for {name} need both right and wrong solutions."
            )
    return parts


def _hash(question: LabelledQuestion) -> bytes:
    return hashlib.sha256((question.family or question.problem).encode(errors="replace")).digest()


def solutions_of(questions: Iterable[LabelledQuestion]) -> Iterator[tuple[str, Attempt]]:
    return ((problem, attempt) for problem, solutions, _ in questions for attempt in solutions)


def held_out_solutions(questions: Iterable[LabelledQuestion]) -> list[tuple[str, Attempt]]:
    return [
        (problem, attempt)
        for problem, solutions, _ in questions
        for attempt in Random(problem).sample(solutions, min(_MOST_HELD_OUT, len(solutions)))
    ]
