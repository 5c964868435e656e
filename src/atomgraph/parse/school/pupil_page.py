"""A short page of working, line by line."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.language.school import TaskWords, WorkingWords
from atomgraph.maths.tree import Relation, Symbol, unknowns
from atomgraph.parse.document import Document
from atomgraph.parse.school.read_formulas import ReadFormula, cut
from atomgraph.parse.school.respelling import has_amounts, respelled, with_units, without_markup
from atomgraph.parse.school.task import MAX_TASK, Task, find_task, is_name
from atomgraph.parse.text.labels import LIST_MARKER
from atomgraph.parse.text.retyping import retypings
from atomgraph.parse.text.terseness import is_terse, lines_in
from atomgraph.span import Span

_OPENING = re.compile(rf"^\s*(?:{LIST_MARKER}|[•*](?= )|\([a-h]\)(?= \S))?\s*")
_BULLET = re.compile("[-+] ")  # or else a sign, so the line may not be read as it is meant
_LOST_POWER = re.compile("(?<=[x)])(?=[0-9])")  # beside an x, 12x2 may be a square as well as a product
_TWO_ROOTS = re.compile(r"([a-z]) ?= ?(-?[0-9.]+) ?/ ?(?:\1 ?= ?)?(-?[0-9.]+)")  # x = 4/-4, x = 2 / x = 3
_MAX_RETYPED = 4


class PupilLine(NamedTuple):
    span: Span
    step: int
    formulas: tuple[ReadFormula, ...]
    wording: str
    choice: str = ""  # the letter of the option that it picks
    is_asserted: bool = True  # it is not a check or a trial, and is not taken back


class PupilPage(NamedTuple):
    task: Task
    lines: tuple[PupilLine, ...]


def read_page(document: Document) -> PupilPage | None:
    """None unless the problem is short, and the solution is a few lines that are mostly mathematics."""
    problem = document.problem
    if len(problem.text) > MAX_TASK or document.ignored or not is_terse(document.text):
        return None
    spans = lines_in(document.text)
    return _page(document, spans, _texts(document, spans))


def retyped_pages(document: Document) -> Iterator[PupilPage]:
    """The page with each other meaning that its last line's typing may have."""
    spans = lines_in(document.text)
    *above, last = _texts(document, spans)
    meanings = [*islice(retypings(last, f"{document.problem.text} {document.text}"), _MAX_RETYPED)]
    if find_task(document.problem).is_to_solve and (roots := _TWO_ROOTS.fullmatch(last)):
        meanings.append(roots.expand(r"\1 = \2, \1 = \3"))
    return (_page(document, spans, [*above, meant]) for meant in meanings)


def _texts(document: Document, spans: list[Span]) -> list[str]:
    seen = document.glossed
    lines = (seen.from_original(span).of(seen.in_symbols) for span in spans)
    return [_OPENING.sub("", without_markup(line)).strip() for line in lines]


def _page(document: Document, spans: list[Span], texts: list[str]) -> PupilPage:
    task = find_task(document.problem)
    lines = [*_lines(document, task, spans, texts)]
    formulas = [formula for line in lines for formula in line.formulas if not formula.opens_with_sign]
    if (
        task.awaits_subject
        and formulas
        and ("solve" in task.verbs or task.names_its_unknown or not _has_several_exercises(formulas))
    ):
        task = task.about(formulas[0].expr)
    return PupilPage(task, tuple(_with_retractions(lines)))


def _has_several_exercises(formulas: list[ReadFormula]) -> bool:
    """Under "Simplify", each equation that starts afresh may be an exercise of its own."""
    chains = (formula.expr for formula in formulas if isinstance(formula.expr, Relation))
    return sum(not is_name(chain.sides[0]) for chain in chains) > 1


def _lines(document: Document, task: Task, spans: list[Span], texts: list[str]) -> Iterator[PupilLine]:
    plain = [respelled(TaskWords.precision.regex.sub(f" {WorkingWords.rounded} ", text)) for text in texts]
    if any(Symbol("x") in unknowns(formula) for formula in task.formulas):
        plain = [_LOST_POWER.sub("⁇", line) for line in plain]
    is_measured = task.has_amounts or (not task.subject and any(map(has_amounts, plain)))
    for span, text, line in zip(spans, texts, plain, strict=True):
        step = document.step_at(span.start)
        if task.options and (chosen := WorkingWords.choice.match(text)):
            yield PupilLine(span, step, (), "", chosen["letter"].upper())
        else:
            formulas, wording = cut(with_units(line) if is_measured else line)
            yield PupilLine(
                span,
                step,
                formulas,
                wording,
                is_asserted=not (WorkingWords.unasserted.search(wording) or _BULLET.match(text)),
            )


def _with_retractions(lines: list[PupilLine]) -> Iterator[PupilLine]:
    """Words that take something back cast doubt on all that is above them."""
    last = max(
        (n for n, line in enumerate(lines) if English.takes_back.search(f" {line.wording}")), default=-1
    )
    return (line._replace(is_asserted=False) if n <= last else line for n, line in enumerate(lines))
