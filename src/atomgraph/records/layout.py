"""What the columns of one file mean."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from atomgraph.errors import InputError
from atomgraph.records import cells
from atomgraph.records.cells import Address, dotted, quoted
from atomgraph.records.references import ReferenceColumn
from atomgraph.records.row import CANDIDATE, Label, Message, Record, Row, SheetColumns
from atomgraph.sample import Sample, Solution

T = TypeVar("T")

_STOP_REASONS = ("finish_reason", "stop_reason", "incomplete_details.reason")
_OUT_OF_TOKENS = ("length", "max_tokens", "max_output_tokens")


class BatchQuestion(NamedTuple):
    """What a row of OpenAI Batch output answers."""

    problem: str
    prompt: tuple[Message, ...]


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Turns records into rows.

    Attributes:
        problems: Alternatives, of which a record uses the first that it fills.
        solutions: Alternatives too, or, with `several`, candidates that each make a row.
        fallback: Where to look for the solution of a record that has none of `solutions`.
        chats: The problem and the solution are turns in one cell.
        story: What comes before the problem, where that is only the closing question.
        lists_are_steps: Even a list of one text. Otherwise that is a whole solution, to be split into steps.
        questions: If given, the problem column holds keys into this.
        correct: Like the other labels, it is looked for beside the solution, then in the objects around it.
    """

    problems: tuple[Address, ...]
    solutions: tuple[Address, ...]
    several: bool = False
    fallback: Address | None = None
    chats: bool = False
    story: Address | None = None
    lists_are_steps: bool = False
    thinking_open: bool = False
    questions: Mapping[str, BatchQuestion] | None = None
    reference: Address | None = None
    references: ReferenceColumn = ReferenceColumn()  # noqa: RUF009 (it is frozen)
    group: Address | None = None
    dependencies: Address | None = None
    step_scores: Address | None = None
    correct: Address | None = None
    first_error: Address | None = None
    step_labels: Address | None = None

    def __str__(self) -> str:
        optional = {
            "reference": self.reference,
            "step scores": self.step_scores,
            "correctness": self.correct,
            "first wrong step": self.first_error or self.step_labels,
        }
        story = f"{quoted([self.story])} and " if self.story else ""
        parts = {
            "problem": "the requests" if self.questions else story + quoted(self.problems, "or"),
            "solution": quoted(self.solutions, "and" if self.several else "or"),
            **{part: quoted([address]) for part, address in optional.items() if address},
        }
        return "; ".join(f"{part} from {source}" for part, source in parts.items() if source)

    def rows(self, record: Record) -> Iterator[Row]:
        """At least one row, whatever the record holds."""
        place, columns, error = record
        if error:
            yield Row(place, columns, error=f"{place}: {error}.", group=self._group(columns, ""))
            return
        found = [each for address in self.solutions for each in cells.expand(columns, address)]
        if self.several and found:
            # Our own output repeats such a record for each candidate.
            found = [address for address in found if dotted(address) == columns.get(CANDIDATE)] or found
            yield from (self._row(place, columns, address, dotted(address)) for address in found)
        else:
            alternatives = (*self.solutions, self.fallback) if self.fallback else self.solutions
            yield self._row(place, columns, _first_filled(columns, alternatives), "")

    def _row(self, place: str, columns: dict[str, Any], at: Address, candidate: str) -> Row:
        is_sheet = isinstance(columns, SheetColumns)
        as_reference = self.references.read_from_sheet if is_sheet else self.references.read
        problem, group = "", self._group(columns, candidate)
        try:
            problem = self._problem(columns, at) if self.problems else ""
            solution = self._solution(columns, at)
            if (
                self.problems and cells.is_blank(problem) and cells.is_blank(solution)
            ):  # such as a table's row of totals
                raise InputError("it has neither a problem nor a solution")
            sample = Sample(
                problem,
                solution,
                reference=_optional(columns, self.reference, as_reference),
                dependencies=_optional(columns, self.dependencies, cells.as_dependencies),
                cut_off=_is_cut_off(columns, at),
                thinking_open=self.thinking_open or self._opens_thinking(columns),
                step_scores=_beside(columns, at, self.step_scores, cells.as_scores),
            )
            label, prompt = self._label(columns, at), self._prompt(columns, at) if self.problems else ()
            return Row(place, columns, problem, sample, "", label, candidate, group, prompt)
        except InputError as error:
            cause = f"{place}: {str(error).removesuffix('.')}."
            return Row(place, columns, problem, error=cause, candidate=candidate, group=group)

    def _group(self, columns: dict[str, Any], candidate: str) -> str | None:
        if self.group is None:
            return None
        cell = candidate if self.group == (CANDIDATE,) and candidate else cells.get(columns, self.group)
        return "(none)" if cells.is_blank(cell) else str(cell)[:100]

    def _problem(self, columns: dict[str, Any], solution: Address) -> str:
        address = _first_filled(columns, self.problems)
        if self.chats and isinstance(cell := cells.get(columns, address), str) and not cells.is_chat(cell):
            raise InputError(f"'{dotted(address)}' is not a chat but {cells.excerpt(cell)}")
        text = _read(columns, address, partial(cells.as_problem, answered=address == solution))
        if self.questions is None:
            story = _optional(columns, self.story, cells.as_text) or ""
            return text if story.strip() in text else f"{story.rstrip()} {text}"
        if text not in self.questions:
            raise InputError(f"no request with a question has the {dotted(address)} {cells.excerpt(text)}")
        return self.questions[text].problem

    def _prompt(self, columns: dict[str, Any], solution: Address) -> tuple[Message, ...]:
        """The messages that a solution answers, if the file has any, even beside a bare problem."""
        address = _first_filled(columns, self.problems)
        asked = cells.get(columns, address)
        if self.questions is not None:
            return self.questions[cells.as_text(asked)].prompt
        if address != solution and cells.is_chat(beside := cells.get(columns, ("prompt",))):
            asked = beside
        with suppress(InputError):  # a turn that is not text is no reason to leave the row unchecked
            if cells.is_chat(asked) or cells.is_chat(cells.get(columns, solution)):
                return cells.as_prompt(asked, system=columns.get("system"), answered=address == solution)
        return ()

    def _opens_thinking(self, columns: dict[str, Any]) -> bool:
        """Whether the problem, or a templated prompt beside it, ends by opening a think block."""
        return any(cells.leaves_thinking_open(cells.get(columns, at)) for at in (*self.problems, ("prompt",)))

    def _solution(self, columns: dict[str, Any], address: Address) -> Solution:
        if cells.is_blank(cells.get(columns, address)) and (failure := _failure(columns, address)):
            raise InputError(f"its request failed ({failure})")
        solution = _read(columns, address, cells.as_solution)
        if isinstance(solution, str) or len(solution) != 1 or self.lists_are_steps or names_steps(address):
            return solution
        return solution[0]

    def _label(self, columns: dict[str, Any], solution: Address) -> Label | None:
        correct = _beside(columns, solution, self.correct, cells.as_truth)
        step = _beside(columns, solution, self.first_error, cells.as_index)
        if step is None:
            step = _beside(columns, solution, self.step_labels, _first_false)
        if step is not None and step >= 0:
            return Label(False, step)
        return None if correct is None and step is None else Label(correct is not False)


def names_steps(address: Address) -> bool:
    return "step" in dotted(address).lower()


def nearest(columns: dict[str, Any], solution: Address, name: Address) -> Address:
    """The address of the cell called `name` that is nearest to a solution, or of its item in a list."""
    for depth in range(len(solution) if len(solution) > 1 else 0, 0, -1):
        if cells.get(columns, address := solution[:depth] + name) is not None:
            return address
    if solution[-1].isdecimal() and isinstance(cells.get(columns, name), list):
        return (*name, solution[-1])
    return name


def _first_filled(columns: dict[str, Any], addresses: tuple[Address, ...]) -> Address:
    if len(addresses) == 1:
        return addresses[0]
    present = [address for address in addresses if cells.get(columns, address) is not None] or [addresses[0]]
    return next(
        (address for address in present if not cells.is_blank(cells.get(columns, address))), present[0]
    )


def _read(columns: dict[str, Any], address: Address, convert: Callable[[Any], T]) -> T:
    try:
        return convert(cells.get(columns, address))
    except InputError as error:
        raise InputError(f"'{dotted(address)}' {error}") from None


def _optional(columns: dict[str, Any], address: Address | None, convert: Callable[[Any], T]) -> T | None:
    if address is None or cells.is_blank(cells.get(columns, address)):
        return None
    return _read(columns, address, convert)


def _beside(
    columns: dict[str, Any], solution: Address, name: Address | None, convert: Callable[[Any], T]
) -> T | None:
    return _optional(columns, name and nearest(columns, solution, name), convert)


def _is_cut_off(columns: dict[str, Any], solution: Address) -> bool:
    def cell(name: str) -> Any:
        return cells.get(columns, nearest(columns, solution, tuple(name.split("."))))

    return (
        any(cell(name) in _OUT_OF_TOKENS for name in _STOP_REASONS) or str(cell("cut_off")).lower() == "true"
    )


def _failure(columns: dict[str, Any], solution: Address) -> str:
    """What an API said in place of a solution."""
    error = cells.get(columns, nearest(columns, solution, ("error",)))
    parts = [error.get("code"), error.get("message")] if isinstance(error, dict) else [error]
    return ": ".join(part for part in parts if part and isinstance(part, str))[:300]


def _first_false(cell: Any) -> int:
    if not isinstance(cell, list):
        raise InputError(f"should be true or false for each step, not {cells.excerpt(cell)}")
    return next((i for i, label in enumerate(cell) if not cells.as_truth(label)), -1)
