"""What became of each claim of a solution, in prose arithmetic or in symbols."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from atomgraph.checks.evidence import Checked, Outcome
from atomgraph.checks.guards.shorthand import (
    adds_its_digits,
    composes_cycles,
    counts_arrangements,
    drops_brackets,
    tells_the_hour,
)
from atomgraph.checks.guards.speaker import is_shown_false, quotes_the_problem
from atomgraph.checks.links import Link, links_of
from atomgraph.checks.loop import rule_on
from atomgraph.checks.rules.final_answer import misfit_of_answer
from atomgraph.checks.rulings import Ruling
from atomgraph.linking.claims import Claim, given_claims, scope_of
from atomgraph.linking.reasoning import Reasoning
from atomgraph.linking.roles import Role
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Number,
    Relation,
    Symbol,
    Unread,
    bare,
    has_call,
    is_closed,
    unknowns,
    walk,
)
from atomgraph.parse.document import Answer, Document
from atomgraph.parse.symbols.asked import Asked, find_asked
from atomgraph.parse.symbols.ownership import is_arithmetic
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

_NOT_ASSERTED = (Role.DEFINED, Role.SUPPOSED, Role.TRIED, Role.WITHDRAWN)


class Ruled(NamedTuple):
    claim: Claim
    rulings: Sequence[tuple[Link, Ruling | None]]
    is_prose: bool  # its plain arithmetic is left to the checks of prose, which know units and words


def rule_on_claims(reasoning: Reasoning) -> list[Ruled]:
    rulings = rule_on(reasoning) if reasoning.claims else ()
    by_claim = ([*group] for _, group in groupby(rulings, key=lambda pair: id(pair[0].claim)))
    ruled: list[Ruled] = []
    for group in by_claim:
        claim = group[0][0].claim
        # The prose is read a step at a time.
        joins_steps = claim.passage.continues and bool(ruled) and ruled[-1].claim.step != claim.step
        if claim.step is not None:
            ruled.append(
                Ruled(claim, group, not (claim.passage.is_symbolic or claim.passage.in_words or joins_steps))
            )
    return ruled


def findings_in(ruled: Ruled) -> Iterator[Finding]:
    """The first link that fails, or else the first that is only true as rounded."""
    for outcome in (Outcome.FAILS, Outcome.ROUNDED):
        for link, ruling in _own_rulings(ruled):
            if ruling and ruling.outcome is outcome and (outcome is Outcome.FAILS or link.sign == "="):
                yield _finding(link, ruling)
                return


def check_final_answer(reasoning: Reasoning) -> Iterator[Finding]:
    problem, answer = reasoning.document.problem, reasoning.document.answer
    asked = find_asked(problem)
    if not (asked and answer) or scope_of(problem).own_signs:
        return
    if not (answer.marked or _is_closing_line(answer, asked, reasoning.document)):
        return
    if misfit := misfit_of_answer(asked, links_of(given_claims(problem), reasoning), answer.tree):
        yield Finding(
            FindingKind.ANSWER_MISMATCH,
            answer.sentence.step,
            answer.span,
            misfit,
            proved=True,
            rule="answer-misfit",
        )


def _is_closing_line(answer: Answer, asked: Asked, document: Document) -> bool:
    """A pupil marks no answer, and stops at "x = 5", or at the form that was asked for."""
    line = document.text[: answer.span.start].rpartition("\n")[2]
    stands_alone = not re.search(r"\w", re.sub(r"(?i)\b(?:so|[a-z] ?=)", "", line))
    if not stands_alone or document.text[answer.span.end :].strip(" .\n") or document.cut_off:
        return False
    if asked.is_to_rewrite:
        return (
            not isinstance(answer.tree, Relation) and unknowns(answer.tree) == unknowns(asked.expr) != set()
        )
    has_decimal_comma = re.search("[0-9],[0-9]", answer.text)
    return asked.is_to_solve and "=" in line + answer.text and not has_decimal_comma


def stands_in_its_scope(proof: Finding, reasoning: Reasoning, ruled: Sequence[Ruled]) -> bool:
    """The prose's checks know only ordinary arithmetic, and take letters for units."""
    index = bisect_left(ruled, proof.span.end, key=lambda each: each.claim.span.start) - 1
    claim = ruled[index].claim if index >= 0 else None
    is_ordinary = (claim.scope if claim else scope_of(reasoning.document.problem)).is_ordinary
    if not claim or claim.span.end <= proof.span.start:
        return is_ordinary
    links = [
        (link, ruling)
        for link, ruling in ruled[index].rulings
        if link.relation.span.end >= proof.span.end - 1
    ]
    if links and _is_misread_as_prose(*links[0], reasoning.document.problem.is_symbolic):
        return False
    return is_ordinary or any(ruling and ruling.outcome is Outcome.FAILS for _, ruling in links)


def _is_misread_as_prose(link: Link, ruling: Ruling | None, in_symbolic_problem: bool) -> bool:
    is_tex = link.claim.passage.is_tex
    if ruling and ruling.outcome is Outcome.EXACT and (is_tex or in_symbolic_problem):
        return True  # the prose's reader saw only a part of it
    if is_tex and (_ends_a_phrase(link) or _has_lone_letter(link)):
        return True
    guards = (drops_brackets, counts_arrangements, adds_its_digits, tells_the_hour, composes_cycles)
    is_false = ruling and (
        ruling.outcome is Outcome.FAILS
        or ruling.by in ("quotes_the_problem", "is_shown_false", "is_tried_or_withdrawn")
    )
    return bool(is_false and (quotes_the_problem(link) or is_shown_false(link))) or any(
        guard(link) for guard in guards
    )


def _ends_a_phrase(link: Link) -> bool:
    """The fractional part of 22/7 = 1/7."""
    return isinstance(link.left, Unread) and link.claim.before.endswith((" of ", " of ⊙ and "))


def _has_lone_letter(link: Link) -> bool:
    """In TeX, the m of 3m is a variable."""
    products = (part for part in walk(link.relation) if isinstance(part, Call) and part.name == "implicit")
    return any(isinstance(last := product.args[-1], Symbol) and len(last.name) == 1 for product in products)


def tally(reasoning: Reasoning, outcomes: Mapping[int, Outcome], ruled: Iterable[Ruled]) -> list[Checked]:
    """In reading order. `outcomes` are of the prose's computations, which may be claims in symbols too."""
    nodes = reasoning.nodes
    prose = [
        Checked(nodes[atom].step or 0, nodes[atom].span, outcome, atom)
        for atom, outcome in outcomes.items()
        if (equation := nodes[atom].equation) and len(equation.sides) > 1
    ]
    atoms = {id(node.claim): atom for atom, node in enumerate(nodes) if node.claim}
    symbolic = []
    for each in ruled:
        claim, outcome = each.claim, _outcome(each)
        index = bisect_right(prose, claim.span.start, key=lambda checked: checked.span.end)
        is_shared = index < len(prose) and prose[index].span.start < claim.span.end
        if not any(_own_rulings(each)) or (is_shared and outcome is Outcome.UNREAD):
            continue
        if is_shared:
            is_algebra = claim.passage.is_tex and all(_has_lone_letter(link) for link, _ in each.rulings)
            if outcome is Outcome.FAILS or is_algebra or prose[index].outcome is Outcome.UNREAD:
                prose[index] = prose[index]._replace(outcome=outcome)
        elif outcome not in (None, Outcome.UNREAD) or (
            claim.role not in _NOT_ASSERTED and id(claim) in atoms
        ):
            symbolic.append(Checked(claim.step or 0, claim.span, outcome, atoms.get(id(claim))))
    return sorted([*prose, *symbolic], key=lambda checked: checked.span)


def _own_rulings(ruled: Ruled) -> Iterator[tuple[Link, Ruling | None]]:
    for link, ruling in ruled.rulings:
        is_plain = (
            link.sign in "=≈" and is_arithmetic(link.relation) and not has_call(link.relation, ":", "…")
        )
        if not (ruled.is_prose and is_plain) or _is_factored(link):
            yield link, ruling


def _is_factored(link: Link) -> bool:
    """84 = 2² × 3 × 7. In prose, a number before "=" is often only a label, but not before its factors."""
    if link.place or not isinstance(link.left, Number):
        return False
    is_product = isinstance(link.right, Call) and link.right.name == "*" and len(link.right.args) > 2
    has_factors = has_call(link.right, "^") or (is_product and link.claim.after[:2] in (" .", " \n"))
    return has_factors and bool(
        re.search(r"(?:\A|[.:,\n] |\b(?:so|since|that|as|and) )\Z", link.claim.before)
    )


def _outcome(ruled: Ruled) -> Outcome | None:
    """The worst among its links. A name before the working, as in "Area = 3 × 4 = 12", claims nothing."""
    (first, opening), *rest = ruled.rulings
    is_name = isinstance(bare(first.left), Symbol | Applied | Unread) and (
        not opening or opening.outcome is Outcome.UNREAD
    )
    outcomes = [ruling and ruling.outcome for _, ruling in (rest if rest and is_name else ruled.rulings)]
    if any(r and r.outcome is Outcome.FAILS for _, r in _own_rulings(ruled)):
        return Outcome.FAILS
    if Outcome.FAILS in outcomes or Outcome.UNREAD in outcomes:
        return Outcome.UNREAD
    return None if None in outcomes else max(outcome for outcome in outcomes if outcome)


def _finding(link: Link, ruling: Ruling) -> Finding:
    claim = link.claim
    whole = claim.passage.in_words or len(claim.relation.signs) == 1
    span = (
        claim.span if whole else Span(max(link.relation.span.start, claim.span.start), link.relation.span.end)
    )
    if ruling.outcome is Outcome.ROUNDED:
        return Finding(
            FindingKind.ROUNDED, claim.step, span, f"{spell(link.relation)} was allowed as rounding."
        )
    kind = FindingKind.FALSE_EQUATION if is_closed(link.relation) else FindingKind.FALSE_ALGEBRA
    kind = FindingKind.CHANGED_VALUE if ruling.by == "values-put-in" else kind
    return Finding(
        kind,
        claim.step,
        span,
        ruling.message,
        proved=True,
        rule=ruling.by,
    )
