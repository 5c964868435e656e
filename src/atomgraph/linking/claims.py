"""The relations of a problem and its solution, each with its role and scope."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from atomgraph.linking.own_signs import signs_of_problem
from atomgraph.linking.roles import Role, role_of, this_sentence
from atomgraph.linking.scopes import Scope, joined, widenings
from atomgraph.maths.tree import NOWHERE, Call, Either, Expr, Number, Relation, is_closed, relation
from atomgraph.parse.document import Document, Problem, once_per_problem
from atomgraph.parse.symbols.asked import find_asked
from atomgraph.parse.symbols.passages import Mathematics, Passage
from atomgraph.parse.symbols.worded import find_worded
from atomgraph.span import Span


class Claim(NamedTuple):
    """With `step` None it is in the problem. `before` and `after` are wording, as `Mathematics` has it."""

    relation: Relation
    passage: Passage
    step: int | None
    role: Role
    scope: Scope
    before: str
    after: str
    written: str

    @property
    def span(self) -> Span:
        return self.passage.span

    @property
    def sentence(self) -> str:
        """The wording of its sentence, up to itself."""
        return this_sentence(self.before)

    @property
    def links(self) -> list[Relation]:
        """Each two neighbouring sides, as a relation of their own."""
        sides, signs, modulus = self.relation.sides, self.relation.signs, self.relation.modulus
        return [relation(a, sign, b, modulus) for (a, b), sign in zip(pairwise(sides), signs, strict=True)]


@once_per_problem
def given_claims(problem: Problem) -> tuple[Claim, ...]:
    text, scope = problem.mathematics, scope_of(problem)
    return tuple(_claim(passage, text, problem.text, None, Role.GIVEN, scope) for passage in _relations(text))


@once_per_problem
def scope_of(problem: Problem) -> Scope:
    """What a problem sets for its solutions."""
    signs = Scope(own_signs=signs_of_problem(problem.mathematics, problem.text))
    return reduce(joined, (scope for _, scope in widenings(problem.mathematics, problem.text)), signs)


def made_claims(document: Document) -> Iterator[Claim]:
    if not document.mathematics.passages:
        return
    text, scope, role = document.mathematics, scope_of(document.problem), None
    worded = [passage._replace(is_symbolic=document.problem.is_symbolic) for passage in find_worded(text)]
    passages = sorted([*_relations(text), *worded], key=lambda passage: passage.at)
    if passages and not text.before(passages[0]).strip():
        passages[0] = _carried_on_from(document.problem, passages[0])
    pending = sorted(widenings(text, document.text), key=lambda widening: -widening[0]) if passages else []
    targets = {0, 1, *_numbers(passage.expr for passage in document.problem.mathematics.passages)}
    for passage in passages:
        # A scope named at the end of a sentence covers that sentence: "3 + 4 = 2 modulo 5".
        reach = passage.at + len(text.after(passage, 60).partition(".")[0]) + 1
        while pending and pending[-1][0] <= reach:
            scope = joined(scope, pending.pop()[1])
        assert isinstance(passage.expr, Relation)
        result = _result_of(passage.expr)
        role = role_of(passage, text, role, result is not None and result not in targets)
        targets.update(_numbers(passage.expr.sides) if result is None else ())
        step = max(0, bisect_right(document.steps, passage.span.end - 1, key=lambda span: span.start) - 1)
        yield _claim(passage, text, document.text, step, role, scope)


def _result_of(chain: Relation) -> Fraction | None:
    """The number that a calculation ends on."""
    *_, working, result = chain.sides
    is_calculation = chain.signs[-1] == "=" and isinstance(working, Call | Either) and is_closed(working)
    return result.value if is_calculation and isinstance(result, Number) else None


def _numbers(exprs: Iterable[Expr]) -> Iterator[Fraction]:
    """Those that stand alone, or as a whole side."""
    sides = (side for expr in exprs for side in (expr.sides if isinstance(expr, Relation) else (expr,)))
    return (side.value for side in sides if isinstance(side, Number))


def _carried_on_from(problem: Problem, first: Passage) -> Passage:
    """Gives a solution that opens with "=" the expression that the problem asks for as its first side."""
    asked, chain = find_asked(problem), first.expr
    if not asked or not isinstance(chain, Relation) or chain.sides[0].span != NOWHERE:
        return first
    sides = (replace(asked.expr, span=NOWHERE), *chain.sides[1:])
    return first._replace(expr=replace(chain, sides=sides), continues=True)


def _relations(text: Mathematics) -> list[Passage]:
    return [passage for passage in text.passages if isinstance(passage.expr, Relation)]


def _claim(
    passage: Passage, within: Mathematics, text: str, step: int | None, role: Role, scope: Scope
) -> Claim:
    assert isinstance(passage.expr, Relation)
    before, after = within.before(passage), within.after(passage)
    return Claim(passage.expr, passage, step, role, scope, before, after, passage.span.of(text))
