"""Whether a solution ends before its answer is worked out. Copying the task out makes no false claim."""

from atomgraph.answers.shapes import unnamed
from atomgraph.language.school import TaskWords
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths import forms
from atomgraph.maths.building import rational_of
from atomgraph.maths.calculus import CALCULUS
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Expr,
    Listing,
    Relation,
    Symbol,
    children,
    has_call,
    is_closed,
    numerals_in,
    unknowns,
)
from atomgraph.parse.document import Answer, Problem
from atomgraph.parse.school.read_formulas import cut
from atomgraph.parse.school.respelling import respelled, without_markup
from atomgraph.parse.school.task import MAX_TASK, Task, find_task
from atomgraph.parse.symbols.asked import Asked, find_asked

_WRITTEN_OUT = 10**9  # a larger number may be left as a calculation


def leaves_work_undone(reasoning: Reasoning) -> bool:
    problem, answer = reasoning.document.problem, reasoning.document.answer
    if not answer or max(len(problem.text), len(answer.text)) > MAX_TASK:
        return False
    if forms.is_decimal(answer.tree) and (answer.marked or not problem.is_symbolic):
        return False  # by far the commonest case, and the task need not be read for it
    task = find_task(problem)
    if task.options:
        return False
    if not (task.is_plain and task.subject):
        asked = find_asked(problem)
        if asked and asked.is_to_solve:
            return any(_never_isolates(letter, answer, reasoning) for letter in unknowns(asked.expr))
        return asked is not None and _keeps_an_unknown(answer, asked, problem)
    if _is_a_stray_letter(answer.tree, problem):
        return True
    if task.is_to_solve and task.letter:
        return _never_isolates(task.letter, answer, reasoning)
    formulas = cut(respelled(without_markup(answer.text))).formulas
    return len(formulas) == 1 and _has_work_left(unnamed(formulas[0].expr), task.subject, task)


def _is_a_stray_letter(answer: Expr, problem: Problem) -> bool:
    letters = (letter for passage in problem.mathematics.passages for letter in unknowns(passage.expr))
    return (
        isinstance(answer, Symbol)
        and answer.name.islower()
        and len(answer.name) == 1
        and answer not in letters
    )


def _never_isolates(letter: Expr, answer: Answer, reasoning: Reasoning) -> bool:
    """The work ends on a relation in letters, and none has this letter alone on one side."""
    relations = [claim.relation for claim in reasoning.claims]
    stated = [claim.relation for claim in reasoning.claims if claim.span.overlaps(answer.span)]
    is_a_relation = isinstance(answer.tree, Relation) and bool(unknowns(answer.tree))
    ends_on_one = is_a_relation or (not answer.marked and any(map(unknowns, stated)))
    ends_on_one |= letter in unknowns(answer.tree)
    return ends_on_one and not any(_isolates(each, letter) for each in (*relations, answer.tree))


def _isolates(expr: Expr, letter: Expr) -> bool:
    """As x = 3, X = 3 and (x, y) = (3, 4) do."""
    if not isinstance(expr, Relation):
        return any(_isolates(part, letter) for part in children(expr))
    names = (name for side in expr.sides for name in (side.items if isinstance(side, Listing) else [side]))
    is_alone = spell(letter).lower() in (name.name.lower() for name in names if isinstance(name, Symbol))
    return is_alone and (
        is_closed(expr.sides[-1]) or sum(letter in unknowns(side) for side in expr.sides) < 2
    )


def _has_work_left(answer: Expr, subject: Expr, task: Task) -> bool:
    """It still has the problem's function or a sign of calculus, or is arithmetic that was to be done."""
    defined = {name.name for name in task.givens.keys() - task.usual_names if isinstance(name, Applied)}
    is_put_off = any(isinstance(each, Applied) and each.name in defined for each in unknowns(answer))
    if is_put_off or has_call(answer, *CALCULUS, "sum", "product"):
        return not isinstance(answer, Relation)
    is_reckoned = task.question.says(TaskWords.reckons) and not task.question.says(TaskWords.another_form)
    if not is_reckoned or has_call(answer, "unit", ":") or (value := rational_of(answer)) is None:
        return False
    is_the_question = sorted(numerals_in(answer)) == sorted(numerals_in(subject))
    if forms.is_numeral(answer):
        return is_the_question and not forms.is_in_lowest_terms(answer)
    is_short = max(map(abs, value.as_integer_ratio())) < _WRITTEN_OUT
    return is_the_question or (is_short and not has_call(answer, "^", "!"))


def _keeps_an_unknown(answer: Answer, asked: Asked, problem: Problem) -> bool:
    """The problem gives equations in a letter and asks for a value, and the answer still has that letter."""
    letters = {each for each in unknowns(unnamed(answer.tree)) if isinstance(each, Symbol)}
    if not letters or asked.is_to_rewrite or isinstance(unnamed(answer.tree), Relation):
        return False
    equations = [each.expr for each in problem.mathematics.passages if isinstance(each.expr, Relation)]
    has_functions = any(isinstance(part, Applied) for each in equations for part in unknowns(each))
    is_fixed = any("=" in each.signs and unknowns(each) <= unknowns(asked.expr) for each in equations)
    given = {letter for each in equations for letter in unknowns(each)}
    return is_fixed and not has_functions and letters <= unknowns(asked.expr) <= given
