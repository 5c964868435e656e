"""What a short exercise asks: an expression to work out or rewrite, or a condition to solve."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from atomgraph.language.english import English
from atomgraph.language.school import TaskWords
from atomgraph.maths.calculus import CALCULUS
from atomgraph.maths.forms import is_numeral
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.quantities import without_units
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    Words,
    call,
    has_call,
    has_kind,
    is_closed,
    is_read,
    number,
    relation,
    unknowns,
    walk,
)
from atomgraph.parse.answer.part_labels import after_each, labelled_options
from atomgraph.parse.answer.question import AskedPrecision, PosedQuestion
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.school.read_formulas import cut
from atomgraph.parse.school.respelling import has_amounts, respelled, with_units, without_markup
from atomgraph.parse.school.subjects import Phrasing, fold_words, statistics_of
from atomgraph.parse.text.glossing import glossed

IMAGINARY = Symbol("i")  # it may be the number, so nothing is proved of it as a letter
MAX_TASK = 320  # characters
_MAX_UNKNOWN_WORDS = 2
_LEAST_OPTIONS = 3
_NUMBERING = re.compile(r"^\s*(?:Q?[0-9]{1,2}[a-z]?[.)]|\(?[a-h]\)) +(?=[A-Z])")
_DIFFERENTIAL = re.compile(r"\bd[a-z] ?(?:/|\}\{) ?d([a-z])\b")
_BLANK = re.compile(r"= ?(?:\?|_+|\( *\)|□)? ?\.?$")  # for the answer
_WORD = re.compile(r"[^\W\d_][^ ]*")


@dataclass(frozen=True)
class Task:
    """With no `subject`, little is known of what is asked, and the work is checked only against itself.

    Attributes:
        verbs: What it says to do, by the meanings in `TaskWords.verbs`.
        subject: The expression whose worth is asked for, or the condition that is to be solved.
        letter: The unknown that is solved for, or that derivatives are taken by.
        givens: What the problem says that names are worth.
        usual_names: Those of the givens that it does not say, and that the work may use otherwise: y, f(x).
        bounds: Conditions on the unknown beside the subject, as a range of angles is.
        units: Those that an amount is to be converted to.
        is_plain: Every word was understood. Otherwise the subject is only likely.
    """

    question: PosedQuestion
    formulas: tuple[Expr, ...] = ()
    verbs: frozenset[str] = frozenset()
    subject: Expr | None = None
    letter: Expr | None = None
    givens: Mapping[Expr, Expr] = field(default_factory=dict)
    usual_names: frozenset[Expr] = frozenset()
    bounds: tuple[Relation, ...] = ()
    units: tuple[Words, ...] = ()
    options: Mapping[str, Expr] = field(default_factory=dict)
    precision: AskedPrecision | None = None
    is_plain: bool = False
    has_amounts: bool = False
    awaits_subject: bool = False  # it says only "Simplify", so the first line of the work is the subject

    @property
    def is_to_solve(self) -> bool:
        return isinstance(self.subject, Relation)

    @property
    def wants_all_roots(self) -> bool:
        stem = self.question.stem.lower()
        return bool(TaskWords.all_values.search(stem)) and not TaskWords.one_value.search(stem)

    @property
    def names_its_unknown(self) -> bool:
        """As "Find w" does, with nothing to rewrite."""
        return bool(self.formulas) and not self.question.says(TaskWords.rewriting)

    def about(self, first: Expr) -> "Task":
        """The task, with the first line of the work for its subject."""
        if _only_works_out_a_name(first):
            return self
        is_named = isinstance(first, Relation) and (is_name(first.sides[0]) or self.names_its_unknown)
        is_solved = is_named or "solve" in self.verbs
        opening = first.sides[0] if isinstance(first, Relation) and not is_solved else first
        with suppress(UnreadError):
            task = _with_subject(self, [opening])
            return task if not self.names_its_unknown or self.formulas == (task.letter,) else self
        return self


@once_per_problem
def find_task(problem: Problem) -> Task:
    text = _NUMBERING.sub("", without_markup(glossed(problem.text).in_symbols)).strip()
    stem, options = _split_options(text)
    question = PosedQuestion(stem)
    stem = respelled(_BLANK.sub("", " ".join(TaskWords.precision.regex.sub("", stem).split())))
    is_measured = has_amounts(stem)
    formulas, wording = cut(with_units(stem, also_alone=True) if is_measured else stem)
    phrasing = Phrasing(wording, [formula.expr for formula in formulas])
    task = Task(
        question,
        tuple(phrasing.formulas),
        givens=_definitions(phrasing.formulas),
        options={name: _option(option, is_measured) for name, option in options.items()},
        precision=question.precision,
        has_amounts=is_measured,
    )
    by = _DIFFERENTIAL.search(stem)
    with suppress(UnreadError):
        return _of_data(task, phrasing) or _understood(replace(task, letter=by and Symbol(by[1])), phrasing)
    return task


def _split_options(text: str) -> tuple[str, dict[str, str]]:
    labels = labelled_options(text)
    if len(labels) < _LEAST_OPTIONS:
        return text, {}
    names = (label["name"].upper() for label in labels)
    return text[: labels[0].start()], dict(zip(names, after_each(labels), strict=True))


def _option(text: str, is_measured: bool) -> Expr:
    line = respelled(text)
    formulas, wording = cut(with_units(line) if is_measured else line)
    return formulas[0].expr if len(formulas) == 1 and not _WORD.search(wording) else Words(text)


def is_name(expr: Expr) -> bool:
    """Whether it can be given a worth: x, x₁, f(x), ΔT or dy/dx."""
    match expr:
        case Call("implicit", (Symbol("d" | "Δ"), Symbol())):
            return True
    return isinstance(expr, Symbol | Applied)


def _only_works_out_a_name(line: Expr) -> bool:
    """As A = sin⁻¹(0.8) = 53.1° does, which leaves nothing to solve."""
    sides = line.sides if isinstance(line, Relation) else ()
    return len(sides) > 2 and is_name(sides[0]) and all(map(is_closed, sides[1:]))


def _definitions(formulas: list[Expr]) -> dict[Expr, Expr]:
    equations = [each.sides for each in formulas if isinstance(each, Relation) and each.signs == ("=",)]
    names = [name for name, _ in equations]
    return {
        name: worth
        for name, worth in equations
        if is_read(worth) and _is_defined(name, worth) and names.count(name) == 1
    }


def _is_defined(name: Expr, worth: Expr) -> bool:
    """f(x) = 2x defines f. f(3) = 5, f(2x) = x and f(x) = f(x - 1) + 2 only tell of it."""
    if not isinstance(name, Applied) or name.name.endswith("_"):
        return is_name(name) and name not in unknowns(worth)
    is_recursive = any(isinstance(part, Applied) and part.name == name.name for part in walk(worth))
    return len(name.args) == 1 and name.args[0] in unknowns(worth) and not is_recursive


def _of_data(task: Task, phrasing: Phrasing) -> Task | None:
    """One statistic of the one list of numbers in a problem."""
    wording = phrasing.wording
    asked = {TaskWords.statistics[word] for word in wording.split() if word in TaskWords.statistics}
    listed = TaskWords.listed.search(wording)
    if not listed or not asked - {"sum", "largest", "smallest"}:
        return None
    statistics = statistics_of(phrasing.take(listed))
    if phrasing.formulas or TaskWords.changes_the_data.search(wording):
        raise UnreadError
    clause = re.split(
        "[.:?,] ",
        wording[: min(wording.find(word) for word in wording.split() if word in TaskWords.statistics)],
    )[-1]
    if not all(
        word in TaskWords.idle or word in TaskWords.verbs or not word.isascii()
        for word in _WORD.findall(clause)
    ):
        raise UnreadError  # "the number closest to the mean"
    givens: dict[Expr, Expr] = {Symbol(name): worth for name, worth in statistics.items()}
    subject = statistics.get(asked.pop()) if len(asked) == 1 else None
    return replace(task, subject=subject, givens=givens, is_plain=True)


def _understood(task: Task, phrasing: Phrasing) -> Task:
    if English.asks_for_estimate.search(phrasing.wording):
        raise UnreadError  # its answer is not worth its formula
    verbs = {TaskWords.verbs[word] for word in phrasing.wording.split() if word in TaskWords.verbs}
    while method := TaskWords.method.search(phrasing.wording):
        phrasing.take(method)
    if form := TaskWords.in_the_form.search(phrasing.wording):
        phrasing.take(form)
    if second := TaskWords.second_derivative.search(phrasing.wording):
        phrasing.take(second)
    fold_words(phrasing)
    if "differentiate" not in map(TaskWords.verbs.get, phrasing.wording.split()):
        verbs.discard("differentiate")  # the gradient was that between two points
    if by := TaskWords.with_respect_to.search(phrasing.wording):
        task = replace(task, letter=phrasing.take(by)[0])
    if positive := TaskWords.positive.search(phrasing.wording):
        phrasing.take(positive)
    words = _WORD.findall(phrasing.wording)
    unknown = [word for word in words if word not in TaskWords.idle and word not in TaskWords.verbs]
    if len(unknown) > _MAX_UNKNOWN_WORDS or not all(map(is_read, phrasing.formulas)):
        raise UnreadError
    task = replace(task, verbs=frozenset(verbs), is_plain=not unknown)
    if all(isinstance(each, Symbol) for each in phrasing.formulas):
        return replace(task, awaits_subject=bool(verbs) and not (unknown or second))
    task = _with_subject(task, phrasing.formulas)
    if second and task.subject and task.letter:
        task = replace(task, subject=_differentiated_again(task.subject, task.letter))
    if not task.is_plain and any(map(is_closed, task.givens.values())):
        raise UnreadError  # among numbers, a wrong move may give a right line by chance
    if TaskWords.counting in words and not task.units:
        raise UnreadError
    if positive and not (task.is_to_solve and task.letter):
        raise UnreadError
    return (
        replace(task, bounds=(*task.bounds, relation(task.letter, ">", number(0))))
        if positive and task.letter
        else task
    )


def _differentiated_again(subject: Expr, letter: Expr) -> Expr:
    if not isinstance(subject, Call) or subject.name != "derivative":
        raise UnreadError
    return call("derivative", subject, letter)


def _with_subject(task: Task, formulas: list[Expr]) -> Task:
    """Raises `UnreadError` unless each formula has its part."""
    relations = [each for each in formulas if isinstance(each, Relation)]
    units = tuple(each for each in formulas if isinstance(each, Words))
    others = [each for each in formulas if not isinstance(each, Relation | Words)]
    givens = _definitions(formulas)
    if units:
        if relations or len(others) != 1 or not has_call(others[0], "unit"):
            raise UnreadError
        return replace(task, subject=others[0], units=units)
    letters = {letter for each in formulas for letter in unknowns(each)}
    if (
        relations
        and len(letters) == 1
        and {*others} <= letters
        and (len(givens) < len(relations) or not others)
    ):
        return _to_solve(task, relations, *letters)
    if any(each.sides[0] not in givens and not _is_a_restriction(each, givens) for each in relations):
        raise UnreadError
    task = replace(task, givens=givens)
    # A letter may be named beside the expression that it is in: "as a single power of p".
    whole = [each for each in others if not any(_is_part(each, other) for other in formulas)] or others
    named = [name for name in givens if not any(name in unknowns(worth) for worth in givens.values())]
    if "differentiate" in task.verbs or "integrate" in task.verbs:
        whole = [each for each in whole if not isinstance(each, Symbol) or each in givens]
    subjects = whole or named
    if len(subjects) != 1 or "solve" in task.verbs or has_kind(subjects[0], Listing):
        raise UnreadError
    is_a_number = subjects[0] in task.formulas and is_numeral(without_units(subjects[0]))
    if is_a_number and not _has_work_to_do(task, subjects[0]):
        raise UnreadError  # something is to be done to it, in words that were not understood
    if re.fullmatch("[01]{3,}", spell(subjects[0])) and task.question.says(TaskWords.in_tens):
        raise UnreadError  # it may be in binary
    return _with_calculus(task, subjects[0])


def _has_work_to_do(task: Task, numeral: Expr) -> bool:
    """Whether it is to be rounded or rewritten, or only looks like one number, as 144/12 and 1 + 1/4 do."""
    is_a_calculation = has_call(numeral, "+", "*", "/", "frac") and not has_call(numeral, "unit", "%", "°")
    is_reckoned = is_a_calculation and task.is_plain and task.question.says(TaskWords.reckons)
    return bool(is_reckoned or task.precision or task.question.says(TaskWords.another_form))


def _is_a_restriction(condition: Relation, givens: Mapping[Expr, Expr]) -> bool:
    """As x ≠ 2 or x > 0 is, beside an expression. Beside a function, it may say where the formula holds."""
    letter, bound = condition.sides[0], condition.sides[-1]
    is_plain = "=" not in condition.signs and isinstance(letter, Symbol) and is_closed(bound)
    return is_plain and not any(isinstance(name, Applied) for name in givens)


def _is_part(part: Expr, whole: Expr) -> bool:
    bases = (each.args[0] for each in walk(whole) if isinstance(each, Call) and each.name == "^")
    is_named = isinstance(part, Symbol) and part != whole and part in unknowns(whole)
    return not isinstance(whole, Relation) and (is_named or (is_numeral(part) and part in bases))


def _to_solve(task: Task, relations: list[Relation], letter: Expr) -> Task:
    equations = [each for each in relations if "=" in each.signs]
    subject, *others = equations or relations
    bounds = tuple(each for each in relations if each is not subject)
    if not isinstance(letter, Symbol) or (equations and others) or any(letter not in b.sides for b in bounds):
        raise UnreadError
    if not (task.verbs or task.options) or task.verbs - {"solve", "work out"}:
        raise UnreadError
    return replace(task, subject=subject, letter=letter, bounds=bounds, givens={})


def _is_put_in(subject: Expr, givens: Mapping[Expr, Expr]) -> bool:
    """Whether it only takes the problem's functions at numbers: f(3) + g(2)."""
    functions = {name.name for name in givens if isinstance(name, Applied)}
    return all(isinstance(each, Applied) and each.name in functions for each in unknowns(subject))


def _with_calculus(task: Task, subject: Expr) -> Task:
    """With the derivative or the integral that the words ask for."""
    givens, body = dict(task.givens), task.givens.get(subject, subject)
    places = {name: worth for name, worth in givens.items() if is_closed(worth)}
    bound = [p.args[1] for p in walk(subject) if isinstance(p, Call) and p.name in ("derivative", "integral")]
    is_derived = any(isinstance(p, Symbol | Applied) and re.search("['/]", p.name) for p in walk(subject))
    verbs = task.verbs & {"differentiate", "integrate"}
    if not (bound or verbs or is_derived):
        letters = {each for whole in (subject, *givens.values()) for each in unknowns(whole)} - givens.keys()
        is_open = any(isinstance(each, Symbol) for each in letters) and not has_call(subject, "limit", "sum")
        if is_open and not task.question.says(TaskWords.rewriting) and not _is_put_in(subject, givens):
            raise UnreadError  # "Find x + y" asks for a number
        if "limit" in task.verbs and not has_call(subject, "limit"):
            raise UnreadError
        return replace(task, subject=subject)
    givens = {name: worth for name, worth in givens.items() if name not in places}
    free = {each for worth in (givens.values() or [body]) for each in unknowns(worth)} - givens.keys()
    letter = bound[0] if bound else task.letter or (next(iter(free)) if len(free) == 1 else None)
    if not letter or len(verbs) > 1:
        raise UnreadError
    if verbs == {"differentiate"} and not is_derived:
        usual: set[Expr] = {Symbol("y"), Applied("f", (letter,))}
        names = usual - {letter}
        function = subject.args[0] if isinstance(subject, Call) and bound else body
        task = replace(task, usual_names=frozenset(names) - givens.keys())
        givens = {**dict.fromkeys(names, function), **givens}
    if verbs and not is_derived and not has_call(subject, *CALCULUS):
        subject = call("derivative" if "differentiate" in verbs else "integral", body, letter)
    if places:  # "at x = 2"
        if places.keys() != {letter} or "integrate" in verbs or has_call(subject, "integral") or is_derived:
            raise UnreadError
        subject = Applied("f'", (places[letter],))
    return replace(task, subject=subject, letter=letter, givens=givens)
