"""A final answer that fails the problem's own equations, or is not worth what the problem asks for."""

import re
from collections.abc import Sequence

from flint import fmpq

from atomgraph.checks.algebra.probing import truth_everywhere
from atomgraph.checks.links import Link, Shape, links_of
from atomgraph.checks.memory.definitions import Definitions
from atomgraph.checks.memory.facts import Fact, Facts
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import in_base
from atomgraph.language.english import English
from atomgraph.linking.claims import given_claims, scope_of
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.readings import readings, signs_chosen
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Either,
    Expr,
    Listing,
    Number,
    Relation,
    Symbol,
    contents,
    has_call,
    has_kind,
    is_closed,
    is_read,
    relation,
    substitute,
    unknowns,
)
from atomgraph.maths.values import fraction, show
from atomgraph.parse.document import Answer, Document
from atomgraph.parse.symbols.asked import Asked, find_asked
from atomgraph.report import FindingKind

_EARLIER_VALUES = re.compile(r"\b[a-z] ?= ?[-0-9./]*")  # of "x = 4, y = 2"


@rule(
    "answer-misfit",
    Shape.CONCLUSION,
    Topic(0),
    Example("If $a + b = 7$ and $a - b = 3$, find $a$.", r"The answer is $\boxed{«6|5»}$."),
    kind=FindingKind.ANSWER_MISMATCH,
)
def answer_misfit(link: Link, known: Known) -> Ruling | None:
    """A final answer that fails the problem's own equations, or is not worth the expression that is asked
    for. It runs only where every word of the problem is plain, since one word can change what is asked.
    """
    misfit = not known.has_proof and final_misfit(link.reasoning)
    return fails(misfit) if misfit else None


def final_misfit(reasoning: Reasoning) -> str:
    """Why the answer fails, or "" if that cannot be proved."""
    document = reasoning.document
    asked, answer = find_asked(document.problem), document.answer
    if not (asked and answer) or scope_of(document.problem).own_signs:
        return ""
    if not (answer.marked or _is_closing_line(answer, asked, document)):
        return ""
    return _misfit(asked, links_of(given_claims(document.problem), reasoning), answer.tree)


def _is_closing_line(answer: Answer, asked: Asked, document: Document) -> bool:
    """A pupil marks no answer, and stops at "x = 5", or at the form that was asked for."""
    line = document.text[: answer.span.start].rpartition("\n")[2]
    lead = _EARLIER_VALUES.sub("", line) if isinstance(answer.tree, Listing) else line
    stands_alone = not re.search(r"\w", English.leads_to_an_answer.regex.sub("", lead))
    if not stands_alone or document.text[answer.span.end :].strip(" .\n") or document.cut_off:
        return False
    if asked.is_to_rewrite:
        return (
            not isinstance(answer.tree, Relation) and unknowns(answer.tree) == unknowns(asked.expr) != set()
        )
    has_decimal_comma = re.search("[0-9],[0-9]", answer.text)
    return asked.is_to_solve and "=" in line + answer.text and not has_decimal_comma


def _misfit(asked: Asked, links: Sequence[Link], answer: Expr) -> str:
    if isinstance(answer, Relation) and answer.signs == ("=",) and answer.sides[0] == asked.expr:
        answer = answer.sides[1]
    if not all(map(is_read, (answer, asked.expr, *(link.relation for link in links)))):
        return ""
    if contents(answer).has_decimal and links:
        return ""  # how far rounding moves an equation is not known
    definitions = Definitions()
    for link in links:
        definitions.note(link)
    wanted = definitions.expanded(asked.expr)
    conditions = [link for link in links if not definitions.is_defined_by(link)]
    if asked.base:
        return _other_numeral(wanted, asked.base, answer)
    if is_closed(wanted) or (asked.is_to_rewrite and not links):
        return _other_value(asked.expr, wanted, answer)
    if any(has_kind(link.relation, Applied) for link in conditions) or has_call(answer, "°", "%"):
        return ""
    if asked.is_to_solve and isinstance(wanted, Listing):
        return _fails_the_system(wanted, conditions, answer)
    if asked.is_to_solve and len(unknowns(conditions[0].relation)) > 1:
        return _fails_as_a_formula(wanted, conditions[0], answer)
    if isinstance(wanted, Symbol) and all(unknowns(link.relation) == {wanted} for link in conditions):
        return _fails_a_condition(wanted, conditions, answer)
    return _value_at_no_solution(wanted, conditions, answer)


def _other_numeral(wanted: Expr, base: int, answer: Expr) -> str:
    """For a number that is to be put in a base. The answer need not be marked with it."""
    value = value_of(wanted)
    if not isinstance(value, fmpq) or value.q != 1 or value < 0 or not isinstance(answer, Number):
        return ""
    if answer.places or any(value_of(reading) == value for reading in in_base(answer, base)):
        return ""
    right = Number(fraction(value), base=base)
    return (
        f"The problem asks for {spell(wanted)} in base {base}, which is {spell(right)}, not {spell(answer)}."
    )


def _other_value(asked: Expr, wanted: Expr, answer: Expr) -> str:
    """For an expression that is to be worked out or rewritten."""
    claim = relation(wanted, "=", answer)
    if unknowns(answer) - unknowns(wanted) or (unknowns(wanted) and has_branches(claim)):
        return ""
    if truth_everywhere(claim) is not Truth.FALSE:
        return ""
    value = value_of(wanted)
    worth = f"{show(value)}, " if value is not None else ""
    return f"The problem asks for {spell(asked)}, which is {worth}not {spell(answer)}."


def has_branches(claim: Relation) -> bool:
    return has_call(claim, "abs", "floor", "ceil", "sqrt", "root", "±") or has_kind(claim, Applied)


def _fails_a_condition(letter: Symbol, conditions: Sequence[Link], answer: Expr) -> str:
    """For one letter, which equations, inequalities or congruences bind."""
    listed = answer.items if isinstance(answer, Listing) and answer.brackets in ("", "{}") else (answer,)
    for root in (root for item in listed for root in signs_chosen(item)):
        values = [value for reading in readings(root) if (value := value_of(reading)) is not None]
        for link in conditions if values else ():
            if all(truth(link.relation, {letter: value}) is Truth.FALSE for value in values):
                return _does_not_fit(root, link)
    return ""


def _fails_the_system(letters: Listing, conditions: Sequence[Link], answer: Expr) -> str:
    """For an answer that gives each of several letters a value."""
    parts = answer.items if isinstance(answer, Listing) else ()
    settings = [part for part in parts if isinstance(part, Relation) and part.signs == ("=",)]
    point = {part.sides[0]: value for part in settings if (value := value_of(part.sides[1])) is not None}
    if len(parts) != len(letters.items) or point.keys() != {*letters.items}:
        return ""
    misfits = (link for link in conditions if truth(link.relation, point) is Truth.FALSE)
    return next((_does_not_fit(answer, link) for link in misfits), "")


def _fails_as_a_formula(letter: Expr, equation: Link, answer: Expr) -> str:
    """For a letter that is to be made the subject of an equation."""
    worked = substitute(equation.relation, {letter: answer})
    others = unknowns(equation.relation) - {letter}
    is_formula = not has_kind(answer, Relation, Listing) and unknowns(answer) <= others
    if not is_formula or not isinstance(worked, Relation) or equation.sign != "=" or has_branches(worked):
        return ""
    is_false = truth_everywhere(worked) is Truth.FALSE
    return _does_not_fit(relation(letter, "=", answer), equation) if is_false else ""


def _does_not_fit(answer: Expr, condition: Link) -> str:
    return f"The answer {spell(answer)} does not fit the problem's {spell(condition.relation)}."


def _value_at_no_solution(wanted: Expr, conditions: Sequence[Link], answer: Expr) -> str:
    """For an expression whose letters the equations fix. A further condition only leaves fewer solutions."""
    equations = [link for link in conditions if link.sign == "=" and not link.relation.modulus]
    system = tuple(Fact(link, link.relation) for link in equations)
    is_plain = not any(has_call(e.relation, "abs") or has_kind(e.relation, Either) for e in system)
    if not system or not is_plain or not is_closed(answer):
        return ""
    try:
        solutions = Facts().solutions(system)
    except UnreadError:
        return ""
    claim = relation(wanted, "=", answer)
    if not solutions or any(s.is_sample or truth(claim, s.values) is not Truth.FALSE for s in solutions):
        return ""
    values = dict.fromkeys(show(v) for s in solutions if (v := value_of(wanted, s.values)) is not None)
    return f"By the problem's equations {spell(wanted)} is {' or '.join(values)}, not {spell(answer)}."
