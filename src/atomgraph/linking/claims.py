"""The relations of a problem and its solution, each with its role and scope."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from heapq import merge
from itertools import pairwise
from typing import NamedTuple

from atomgraph.linking.own_signs import signs_of_problem
from atomgraph.linking.owners import Owners, find_owners
from atomgraph.linking.prose_wording import prose_wording
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role, role_of, this_sentence
from atomgraph.linking.scopes import Scope, joined, widenings
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import (
    NOWHERE,
    Expr,
    Number,
    Relation,
    children,
    has_call,
    has_kind,
    is_closed,
    relation,
)
from atomgraph.parse.document import Document, Problem, once_per_problem
from atomgraph.parse.prose.syntax import Equation
from atomgraph.parse.prose.trees import relation_of
from atomgraph.parse.symbols.asked import find_asked
from atomgraph.parse.symbols.passages import Mathematics, Passage
from atomgraph.parse.symbols.worded import find_worded
from atomgraph.span import Span

_AFTERWORDS = 400  # characters of wording


class Claim(NamedTuple):
    """A relation that the problem or the solution states, as the reader that owns it has read it.

    Attributes:
        step: None for one in the problem.
        before: With `after`, the wording round it, as `Mathematics` has it.
        equation: The same text as prose has it. That is what its atom holds, whoever the owner is.
        is_prose: The reader of prose owns it.
    """

    relation: Relation
    passage: Passage
    step: int | None
    role: Role = Role.STATED
    scope: Scope = Scope()
    before: str = ""
    after: str = ""
    written: str = ""
    equation: Equation | None = None
    is_prose: bool = False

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
        if len(signs) == 1:
            return [self.relation]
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


def made_claims(document: Document) -> list[Claim]:
    """Those of the solution, in reading order."""
    owners = find_owners(document)
    in_prose = [*_prose_claims(document, owners)]
    covered = [claim.span for claim in in_prose]
    in_symbols = [
        claim._replace(equation=owners.shared[claim.span]) if claim.span in owners.shared else claim
        for claim in _in_context(_symbolic_passages(document), document.mathematics, document)
        if not (_is_within(claim.span, covered) if claim.passage.in_words else claim.span in owners.yielded)
    ]
    return [*merge(in_symbols, in_prose, key=lambda claim: claim.span.end)]


def _symbolic_passages(document: Document) -> list[Passage]:
    text = document.mathematics
    worded = [passage._replace(is_symbolic=document.problem.is_symbolic) for passage in find_worded(text)]
    passages = sorted([*_relations(text), *worded], key=lambda passage: passage.at)
    if passages and not text.before(passages[0]).strip():
        passages[0] = _carried_on_from(document.problem, passages[0])
    return passages


def _prose_claims(document: Document, owners: Owners) -> Iterator[Claim]:
    equations = {equation.span: equation for equation in owners.prose}
    passages = [Passage(relation_of(equation), span, False, 0) for span, equation in equations.items()]
    if all(map(_is_plainly_true, passages)):  # as in most stories, and then their words do not matter
        claims = (Claim(_relation(p), p, document.step_at(p.span.end - 1)) for p in passages)
    else:
        formulas = (
            p
            for p in document.mathematics.passages
            if p.is_symbolic or has_kind(p.expr, Relation) or has_call(p.expr, "+", "*")
        )
        others = (p for p in formulas if p.span not in owners.yielded)
        text = prose_wording(document, merge(passages, others, key=lambda passage: passage.span))
        claims = (c for c in _in_context(_relations(text), text, document) if c.span in equations)
    return (claim._replace(equation=equations[claim.span], is_prose=True) for claim in claims)


def _is_plainly_true(passage: Passage) -> bool:
    first, *others = map(value_of, children(passage.expr))
    return first is not None and all(value is not None and value == first for value in others)


def _is_within(span: Span, spans: Sequence[Span]) -> bool:
    index = bisect_left(spans, span.end, key=lambda each: each.end)
    return index < len(spans) and spans[index].start <= span.start


def _in_context(passages: Sequence[Passage], text: Mathematics, document: Document) -> Iterator[Claim]:
    """Each with the role and the scope that the wording gives it."""
    if not passages:
        return
    scope, role, stretch = scope_of(document.problem), None, 0
    pending = sorted(widenings(text, document.readable), key=lambda widening: -widening[0])
    targets = {0, 1, *_numbers(passage.expr for passage in document.problem.mathematics.passages)}
    for passage in passages:
        # A scope named at the end of a sentence covers that sentence: "3 + 4 = 2 modulo 5".
        reach = passage.at + len(text.after(passage, 60).partition(".")[0]) + 1
        while pending and pending[-1][0] <= reach:
            scope = joined(scope, pending.pop()[1])
        result = _result_of(_relation(passage))
        role = role_of(passage, text, role, result is not None and result not in targets)
        last, stretch = stretch, document.stretch_at(passage.span.start)
        if stretch != last and role in SAID_TO_FOLLOW and _follows_skipped_work(passage, document):
            role = Role.STATED
        targets.update(_numbers(children(passage.expr)) if result is None else ())
        yield _claim(passage, text, document.text, document.step_at(passage.span.end - 1), role, scope)


def _follows_skipped_work(first: Passage, document: Document) -> bool:
    """Of the first relation in a stretch of thinking. It may follow from something that was not read."""
    earlier = (remark for remark in document.lineage.remarks[:1] if remark.span.end <= first.span.start)
    return document.is_thinking(first.span.start) and any(earlier)


def _relation(passage: Passage) -> Relation:
    assert isinstance(passage.expr, Relation)
    return passage.expr


def _result_of(chain: Relation) -> Fraction | None:
    """The number that a calculation ends on."""
    *_, working, result = chain.sides
    is_calculation = chain.signs[-1] == "=" and not numeral_of(working) and is_closed(working)
    numeral = numeral_of(result)
    return numeral.value if is_calculation and numeral else None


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
    before, after = within.before(passage), within.after(passage, _AFTERWORDS)
    return Claim(_relation(passage), passage, step, role, scope, before, after, passage.span.of(text))
