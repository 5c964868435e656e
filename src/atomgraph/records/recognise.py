"""Choosing a layout from a file's first records. Where two readings are possible, it stops and names them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records import cells
from atomgraph.records.cells import EACH, Address, plain, spelled
from atomgraph.records.layout import Layout, beside
from atomgraph.records.row import Columns

# A prompt often wraps the question in instructions, so it is the second choice.
_PROBLEMS = (
    {"problem", "question", "problem_text", "question_text", "problem_statement"},
    {"prompt", "query", "instruction", "input", "task"},
    {"messages", "conversations", "conversation"},
)
_GENERATED = {"response", "completion", "output", "generation", "prediction", "candidate", "attempt"}
_SOLUTION = _GENERATED | {"solution", "reasoning", "rationale", "cot", "working"}
_SEVERAL = {f"{word}s" for word in _GENERATED | {"solution"}}
_SOLUTION_WORDS = _SOLUTION | _SEVERAL | {"steps", "generated", "model", "student"} | _PROBLEMS[2]
_GOLD_WORDS = {"gold", "golden", "reference", "ref", "target", "truth", "gt", "expected", "correct", "true"}
_CORRECT = {"correct", "correctness", "is_correct"}
_FIRST_ERROR = {"label", "first_error"}
_WORKING = re.compile(r"=|\S\s+\S+\s+\S")


def names_columns(row: Sequence[str], chosen: Columns) -> bool:
    """Whether a table's row is its header, and not a title above it."""
    names = {plain(cell) for cell in row if len(cell) < 100} - {""}
    if chosen.problem or chosen.solutions:
        return all(
            plain(name.split(".")[0]) in names or plain(name) in names
            for name in filter(None, (chosen.problem, *chosen.solutions))
        )
    return bool(names & _PROBLEMS[2] or (len(names) > 1 and names & (_PROBLEMS[0] | _PROBLEMS[1])))


def recognise(
    head: Sequence[dict[str, Any]],
    chosen: Columns,
    *,
    labelled: bool = False,
    questions: Mapping[str, str] | None = None,
) -> Layout:
    """The layout of the records in `head`. `questions` are those of OpenAI Batch requests, by `custom_id`."""
    table = _Head(head)
    reference = table.address(chosen.reference) if chosen.reference else None
    problems = (table.address(chosen.problem),) if chosen.problem else ()
    solutions = tuple(table.listed(table.address(name)) for name in chosen.solutions)
    several = len(solutions) > 1

    if not problems and table.has("custom_id", "response") and table.named({"body"}, depth=2):
        if questions is None:
            raise InputError(
                "it is OpenAI Batch output, which has no questions. Name its requests with --requests."
            )
        problems, solutions = (("custom_id",),), solutions or (("response", "body", "choices", EACH),)
    elif table.has("custom_id", "url", "body"):
        raise InputError("it holds OpenAI Batch requests. Give the batch's output, and this with --requests.")
    else:
        questions = None
    if not solutions:
        solutions, several = _solutions(table, taken={reference, *problems})
    layout = Layout(
        problems=problems or _problems(table, solutions),
        solutions=solutions,
        several=several or any(EACH in address for address in solutions),
        questions=questions,
        reference=reference,
        dependencies=("dependencies",),
    )
    return _with_labels(layout, table, chosen) if labelled else layout


class _Head:
    """The first records of a file, by column. Objects in them are opened one level."""

    def __init__(self, records: Sequence[dict[str, Any]]) -> None:
        self.records = records
        found: dict[Address, Address] = {}
        for record in records:
            for name, cell in record.items():
                inner = cell if isinstance(cell := cells.unpacked(cell), dict) else ()
                for address in ((name,), *((name, str(key)) for key in inner)):
                    found.setdefault(address, address)
        self.addresses = [address for address in found if not address[0].startswith("atomgraph")]

    def has(self, *names: str) -> bool:
        return all(self.named({name}) for name in names)

    def named(self, names: set[str], depth: int = 1) -> list[Address]:
        return [
            address for address in self.addresses if len(address) == depth and plain(address[-1]) in names
        ]

    def filled(self, address: Address) -> list[Any]:
        found = (cells.get(record, each) for record in self.records for each in cells.expand(record, address))
        return [cell for cell in found if not cells.is_blank(cell)]

    def texts(self, address: Address, read: Callable[[Any], Any] = cells.as_solution) -> list[str]:
        """Each record's text there with its spacing evened out, or nothing where it has none."""

        def text(record: dict[str, Any]) -> str:
            try:
                found = read(cells.get(record, address))
            except InputError:
                return ""
            return " ".join((found if isinstance(found, str) else " ".join(found)).split())

        return [*map(text, self.records)]

    def shows_working(self, address: Address) -> bool:
        return any(map(_WORKING.search, self.texts(address)))

    def address(self, name: str) -> Address:
        """The column that a flag names."""
        for address in (name,), tuple(name.split(".")):
            if self.filled(address) or any(
                [*map(plain, known)] == [*map(plain, address)] for known in self.addresses
            ):
                return address
        raise InputError(f"it has no column '{name}'. {self.listing()}")

    def listed(self, address: Address) -> Address:
        """A list holds candidates if its name is a plural like `responses`, and steps otherwise."""
        name = plain(address[-1])
        is_stepwise = name == "completions" and self.has("labels")
        is_list = any(isinstance(cell, list) and not cells.is_chat(cell) for cell in self.filled(address))
        return (
            (*address, EACH) if is_list and name.split("_")[-1] in _SEVERAL and not is_stepwise else address
        )

    def listing(self) -> str:
        return f"Its columns are {_quoted(address for address in self.addresses if len(address) == 1)}."

    def agreed(self, found: list[Address], role: str, read: Callable[[Any], Any]) -> tuple[Address, ...]:
        """Columns can stand in for each other only if no record fills two of them differently."""
        for one, other in combinations([self.texts(address, read) for address in found], 2):
            if any(a and b and a != b for a, b in zip(one, other, strict=True)):
                raise InputError(
                    f"the {role} could be in {_quoted(found, 'or')}. Choose with --{role}-column."
                )
        return tuple(found)


def _solutions(table: _Head, taken: set[Address | None]) -> tuple[tuple[Address, ...], bool]:
    """Where the solutions are, and whether a record has several."""
    if table.has("doc", "resps"):  # lm-evaluation-harness, whose other columns are gold
        return (("resps", "0", EACH),), True
    taken_names = {tuple(map(plain, address)) for address in taken if address}
    free = [
        address
        for address in table.addresses
        if tuple(map(plain, address)) not in taken_names
        if not _words(address) & _GOLD_WORDS and plain(address[-1]) not in _PROBLEMS[0] | _PROBLEMS[1]
    ]
    worked = [address for address in free if table.shows_working(address)]
    hinted = [address for address in worked if _is_solution_name(address[-1])]
    top = [address for address in hinted if len(address) == 1]
    answers = [address for address in worked if plain(spelled(address)) == "answer"]

    if not top and len(hinted) > 1 and len({plain(address[-1]) for address in hinted}) == 1:
        return tuple(hinted), True  # an object for each generator
    found = top or hinted
    if not found:  # Columns that are empty so far, or hold bare answers, still come before the gold `answer`.
        found = [address for address in table.named(_SOLUTION | _SEVERAL | {"steps"}) if address in free]
    if answers and not found:  # GSM8K, unless some other column holds working too
        found = [
            address
            for address in worked
            if len(address) == 1 and (address in answers or _has_sums(table, address))
        ]
    elif answers and {plain(address[-1]) for address in found} == {"solution"}:
        found += answers  # either may be the gold one
    if not found:
        raise InputError(f"no column looks like a solution. {table.listing()} Choose with --solution-column.")

    found.sort(key=lambda address: plain(address[-1]) != "steps")  # keeps the user's step indices
    agreed = tuple(map(table.listed, table.agreed(found, "solution", cells.as_solution)))
    twin = {("solution",): ("steps",), ("steps",): ("solution",)}.get((plain(spelled(agreed[0])),))
    return (*agreed, twin) if twin and len(agreed) == 1 and twin not in taken_names else agreed, False


def _words(address: Address) -> set[str]:
    return set(plain(spelled(address)).split("_"))


def _is_solution_name(name: str) -> bool:
    words = _words((name,))
    return bool(
        words & (_SOLUTION_WORDS - {"model", "student"})
        or (words & {"model", "student"} and words & {"answer", "work"})
    )


def _has_sums(table: _Head, address: Address) -> bool:
    return any(re.search(r"\d", text) and _WORKING.search(text) for text in table.texts(address))


def _problems(table: _Head, solutions: tuple[Address, ...]) -> tuple[Address, ...]:
    if all(any(table.texts(address, _chat_problem)) for address in solutions):
        return solutions
    for depth in 1, 2:
        for names in _PROBLEMS:
            found = [
                at
                for at in table.named(names, depth)
                if at not in solutions and any(table.texts(at, cells.as_problem))
            ]
            if found:
                return table.agreed(found, "problem", cells.as_problem)
    if empty := table.named(_PROBLEMS[0] | _PROBLEMS[1]):
        return (empty[0],)
    raise InputError(f"no column looks like a problem. {table.listing()} Choose with --problem-column.")


def _chat_problem(cell: Any) -> str:
    return cells.as_problem(cell, answered=True) if cells.is_chat(cell) else ""


def _with_labels(layout: Layout, table: _Head, chosen: Columns) -> Layout:
    def values(name: Address | None) -> list[Any]:
        found = (
            cells.get(record, beside(record, solution, name))
            for record in table.records
            for address in layout.solutions
            for solution in cells.expand(record, address)
            if name
        )
        return [cell for cell in found if not cells.is_blank(cell)]

    def find(names: set[str]) -> Address | None:
        return next(((name,) for name in sorted(names) if values((name,))), None)

    if chosen.correct or chosen.first_error:
        correct, first_error = (
            table.address(name) if name else None for name in (chosen.correct, chosen.first_error)
        )
        return replace(layout, correct=correct, first_error=first_error)
    correct, first_error, step_labels = find(_CORRECT), find(_FIRST_ERROR), find({"labels"})
    labels = {str(cell).strip().lower().removesuffix(".0") for cell in values(first_error)}
    if first_error == ("label",) and not any(re.search(r"\d", label) for label in labels):  # true and false
        correct, first_error = correct or first_error, None
    elif first_error == ("label",) and labels <= {"0", "1"}:
        if not correct or any(str(cell).lower() in ("true", "1") for cell in values(correct)):
            raise InputError(
                "'label' holds only 0 and 1, which may mean wrong and right, or the first wrong step. "
                "Say which, with --correct-column label or --first-error-column label."
            )
    if not (correct or first_error or step_labels):
        raise InputError(
            f"no column looks like a label. {table.listing()} Choose with --correct-column or --first-error-column."
        )
    return replace(layout, correct=correct, first_error=first_error, step_labels=step_labels)


def _quoted(addresses: Iterable[Address], last: str = "and") -> str:
    *others, final = [f"'{spelled(address)}'" for address in addresses] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final
