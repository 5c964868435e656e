"""Users' labelled files, grouped by question and split by question."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from atomgraph.errors import InputError
from atomgraph.evaluation.labels import labelled
from atomgraph.model.bundle import digest
from atomgraph.records import Row
from atomgraph.records.row import Notify
from atomgraph.records.sources import find_files, read_records
from atomgraph.training.examples import Attempt, Question

_MIN_QUESTIONS = 20
_MIN_HELD_OUT = 4
_JOIN_COLUMNS = ("question_id", "model_output_id")
_CRITIQUE = "verifier_output"
_CRITIQUE_COLUMNS = f"the columns {', '.join(_JOIN_COLUMNS)} and {_CRITIQUE}"


class Split(NamedTuple):
    training: list[Question]
    calibration: list[Question]
    validation: list[Question]


def gather(rows: Iterable[Row], critique_files: Sequence[str], notify: Notify) -> list[Question]:
    critiques = _read_critiques(critique_files, notify)
    questions: dict[str, Question] = {}
    for example in labelled(rows, notify):
        problem, step = example.sample.problem, None if example.right else example.first_error
        own = critiques.get(_join_key(example.columns), [])
        # Spacing and case do not make another question, which could then land on both sides of the split.
        question = questions.setdefault("".join(problem.lower().split()), Question(problem, []))
        question.solutions.append(Attempt(example.sample.solution, example.right, step, tuple(own)))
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


def split(questions: Sequence[Question], held_out: float) -> Split:
    """By a hash of the question, so that it depends neither on the seed nor on the order of rows."""
    if len(questions) < _MIN_QUESTIONS:
        raise InputError(
            f"Training needs at least {_MIN_QUESTIONS} different problems, and there are {len(questions)}."
        )
    ordered = sorted(
        questions, key=lambda question: hashlib.sha256(question.problem.encode(errors="replace")).digest()
    )
    half = max(_MIN_HELD_OUT, round(len(ordered) * held_out / 2))
    parts = Split(ordered[2 * half :], ordered[:half], ordered[half : 2 * half])
    for name, part in zip(Split._fields, parts, strict=True):
        if len({attempt.right for _, attempt in solutions_of(part)}) < 2:
            raise InputError(
                f"The {len(part)} problems set aside for {name} need both right and wrong solutions."
            )
    return parts


def solutions_of(questions: Iterable[Question]) -> Iterator[tuple[str, Attempt]]:
    return ((problem, attempt) for problem, solutions in questions for attempt in solutions)
