"""What a problem asks for, where that is one expression and the rest is plain."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from atomgraph.language.ask_words import AskWords
from atomgraph.language.school import TaskWords
from atomgraph.maths.calculus import CALCULUS
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Listing, Number, call, contents, has_call, number, unknowns
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.school.task import find_task


class Asked(NamedTuple):
    expr: Expr
    is_to_rewrite: bool = False  # expand, factor or simplify it
    is_to_solve: bool = False  # it is the letter, or the list of them, for which equations are to be solved
    base: int = 0  # in which the answer is to be written, if the problem names one


_OF_INTEGERS: dict[str, Callable[..., Expr]] = {
    "last digit": lambda n: call("mod", call("abs", n), number(10)),
    **{name: partial(call, name) for name in ("mod", "gcd", "lcm")},
}
_LONGEST_EXERCISE = 120  # characters


@once_per_problem
def find_asked(problem: Problem) -> Asked | None:
    return _in_a_competition(problem) or _in_an_exercise(problem)


def _in_an_exercise(problem: Problem) -> Asked | None:
    """What the reader of tasks makes of it, where that is one expression to rewrite."""
    passages = problem.mathematics.passages
    if not problem.is_symbolic or len(passages) != 1 or len(problem.text) > _LONGEST_EXERCISE:
        return None
    task, expr = find_task(problem), passages[0].expr
    is_all = task.is_plain and task.formulas == (task.subject,) and not (task.letter or task.options)
    is_to_rewrite = is_all and unknowns(expr) and task.question.says(TaskWords.rewriting)
    return Asked(expr, is_to_rewrite=True) if is_to_rewrite and not has_call(expr, *CALCULUS) else None


def _in_a_competition(problem: Problem) -> Asked | None:
    """Also with conditions, in several unknowns or in another base, of which no page is marked."""
    passages, wording = problem.mathematics
    by_place = {passage.at: passage.expr for passage in passages}
    if AskWords.solve.fullmatch(wording):
        letters = sorted({letter for passage in passages for letter in unknowns(passage.expr)}, key=spell)
        if len(letters) == len(passages):
            return Asked(Listing(tuple(letters), "") if letters[1:] else letters[0], is_to_solve=True)
    if found := AskWords.isolate.fullmatch(wording):
        return Asked(by_place[found.start(found.lastgroup or 0)], is_to_solve=True)
    if (found := AskWords.convert.fullmatch(wording)) and bool(found["first"]) != bool(found["last"]):
        return _conversion(found, by_place)
    if not all(word in AskWords.plain for word in wording.split() if word[0].isalpha()):
        return None
    if len(re.findall(AskWords.verb, wording.replace(AskWords.also_simplify, ""))) != 1:
        return None
    for phrase, meaning in AskWords.of_integers.items():
        if found := re.search(f"{AskWords.verb} the {phrase}{AskWords.ends}", wording):
            return Asked(
                _OF_INTEGERS[meaning](*(by_place[at] for at in range(*found.span()) if at in by_place))
            )
    found = AskWords.asks.search(wording)
    if not found or AskWords.changes_the_ask.search(wording):
        return None
    return Asked(by_place[found.start("wanted")], found["verb"].startswith(AskWords.rewriting))


def _conversion(found: re.Match[str], by_place: Mapping[int, Expr]) -> Asked | None:
    """Numerals with no mark are in base ten only where nothing is done to them but to convert them."""
    wanted, target = by_place[found.start("wanted")], "first" if found["first"] else "last"
    numeral = by_place.get(found.end(target) - 1)
    base = numeral.value if isinstance(numeral, Number) else AskWords.bases.get(found[target], 0)
    may_be_the_source = found["named"] or base == 10 or found[0].lstrip().startswith(AskWords.what_is)
    is_decimal = isinstance(wanted, Number) and not may_be_the_source
    is_clear = (is_decimal or contents(wanted).has_base) and not contents(wanted).has_decimal
    return Asked(wanted, base=int(base)) if is_clear and base in AskWords.bases.values() else None
