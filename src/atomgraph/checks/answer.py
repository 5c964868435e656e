"""The result of the working against what is then reported."""

from collections.abc import Iterator
from itertools import pairwise

from atomgraph.checks.equality import Outcome, compare
from atomgraph.document import Kind, Quantity, Sentence, Side
from atomgraph.graph import AtomKind
from atomgraph.parse.words import word_set
from atomgraph.reasoning import Node, Origin, Reasoning
from atomgraph.report import Finding, FindingKind
from atomgraph.values import readable

_LEAD_INS = word_set("so therefore thus hence the , then that means this")
_COPULAS = word_set("is are = equals")
_MIN_NAME_WORDS = 2


def check_answer(reasoning: Reasoning) -> Iterator[Finding]:
    yield from _renamed_results(reasoning)
    yield from _answer_from_nowhere(reasoning)


def _renamed_results(reasoning: Reasoning) -> Iterator[Finding]:
    """ "The number of jars is 19 * 4 = 76. So the number of jars is 67." """
    results = {node.sentence.span: node for node in reasoning.nodes if node.equation and node.sentence}
    for worked, sentence in pairwise(reasoning.document.sentences):
        node = results.get(worked.span)
        if (
            not node
            or not node.result
            or sentence.equations
            or not sentence.quantities
            or len(worked.equations) > 1
        ):
            continue
        claim = sentence.quantities[-1]
        if sum(token.start >= claim.span.end and token.kind is Kind.WORD for token in sentence.tokens) > 1:
            continue  # "... is 6 inches taller"
        name = _name(sentence, claim.span.start) if claim.value != node.result.value else ()
        if (
            len(name) >= _MIN_NAME_WORDS
            and name == _name(worked, node.span.start)
            and _differ(node.result, claim)
        ):
            message = (
                f"This was just worked out as {reasoning.quote(node.result.span)}, "
                f"and is now said to be {reasoning.quote(claim.span)}."
            )
            yield Finding(FindingKind.CHANGED_VALUE, sentence.step, claim.span, message, proved=True)


def _name(sentence: Sentence, value_start: int) -> tuple[object, ...]:
    """The words that the value at `value_start` is said to be."""
    tokens = [
        t for t in sentence.tokens[:40] if t.end <= value_start and t.kind is not Kind.BREAK and t.text != ":"
    ]
    if not tokens or tokens[-1].text not in _COPULAS:
        return ()
    return tuple(t.quantity.value if t.quantity else t.text for t in tokens[:-1] if t.text not in _LEAD_INS)


def _differ(found: Quantity, claimed: Quantity) -> bool:
    if found.unit != claimed.unit and found.unit and claimed.unit:
        return False
    left, right = (
        Side(quantity, quantity.span, "≈", False, (quantity,), ()) for quantity in (found, claimed)
    )
    right = right._replace(relation="≈" if found.value.denominator > 1 else "=")
    return compare(left, right) is Outcome.FAILS


def _answer_from_nowhere(reasoning: Reasoning) -> Iterator[Finding]:
    """The working uses every given and ends on one value, and the very next words mark another as the answer."""
    answer, last = reasoning.nodes[-1], _conclusion(reasoning)
    if not last or not last.result or not answer.result or not _differ(last.result, answer.result):
        return
    if any(_is_conversion(last, answer, factor) for factor in (7, 12, 24, 60, 100, 1000)):
        return
    assert last.value is not None
    message = (
        f"The working ends on {readable(last.value)}, but the answer given is {reasoning.quote(answer.span)}."
    )
    yield Finding(FindingKind.ANSWER_MISMATCH, answer.step, answer.span, message, proved=True)


def _conclusion(reasoning: Reasoning) -> Node | None:
    """The last computation, if it leaves no room for an unwritten step before the answer."""
    document, (*working, answer) = reasoning.document, reasoning.nodes
    if answer.kind is not AtomKind.ANSWER or not answer.uses or answer.uses[0].origin is not Origin.UNKNOWN:
        return None
    last = working[-1]
    if (
        not last.equation
        or len(last.equation.sides) < 2
        or last.equation.sides[-1].clipped
        or last.equation.remainder
    ):
        return None
    between = [s for s in document.sentences if last.span.end <= s.span.start < answer.span.start]
    if not document.answer or not document.answer.marked or sum(len(s.tokens) for s in between) > 8:
        return None
    if any(side.variables for node in working if node.equation for side in node.equation.sides):
        return None
    rests_on = {len(working) - 1}
    for index in range(len(working) - 1, 0, -1):
        if index in rests_on:
            rests_on.update(working[index].sources)
    givens = {index for index, node in enumerate(working) if node.kind is AtomKind.GIVEN}
    return last if givens and givens <= rests_on else None


def _is_conversion(last: Node, answer: Node, factor: int) -> bool:
    assert last.value is not None and answer.value is not None
    return (
        abs(last.value) in (answer.value * factor, answer.value / factor)
        or abs(abs(last.value) - answer.value) <= 1
    )
