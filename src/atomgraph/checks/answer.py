"""The result of the working against what is then reported."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from atomgraph.checks.equality import compare
from atomgraph.checks.evidence import Outcome
from atomgraph.graph import AtomKind
from atomgraph.language.cues import word_set
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.numerals import readable
from atomgraph.parse.prose.syntax import Kind, Quantity, Sentence, Side
from atomgraph.report import Finding, FindingKind

_LEAD_INS = word_set("so therefore thus hence the , : that means this")
_COPULAS = word_set("is are = equals")
_MIN_NAME_WORDS = 2
_NO_NEW_WORDS = re.compile(r"[^\w,;]*(?:[a-z]+\W*)?(?:####|[Tt]he (?:final )?answer is)[\W]*")
_FACTORS = (7, 12, 24, 60, 100, 1000, 10**6)


def check_answer(reasoning: Reasoning) -> Iterator[Finding]:
    yield from _changed_results(reasoning)
    yield from _answer_from_nowhere(reasoning)
    yield from _two_answers(reasoning)


def _changed_results(reasoning: Reasoning) -> Iterator[Finding]:
    """A result that the next sentence changes: "The total is 19 * 4 = 76. So the total is 67."."""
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
        name = _name(sentence, claim)
        if (
            name
            and name == _name(worked, node.result._replace(span=node.span))
            and _differ(node.result, claim)
        ):
            message = (
                f"This was just worked out as {reasoning.quote(node.result.span)}, "
                f"and is now said to be {reasoning.quote(claim.span)}."
            )
            yield Finding(
                FindingKind.CHANGED_VALUE,
                sentence.step,
                claim.span,
                message,
                proved=True,
                rule="changed-result",
            )


def _name(sentence: Sentence, value: Quantity) -> tuple[object, ...]:
    """The words that a value is said to be: "the total is ...", or "Ann has ... jars"."""
    tokens = [token for token in sentence.tokens[:40] if token.end <= value.span.start]
    words = [t.quantity.value if t.quantity else t.text for t in tokens if t.kind is not Kind.BREAK]
    words = [word for word in words if word not in _LEAD_INS]
    if len(words) > _MIN_NAME_WORDS and words[-1] in _COPULAS:
        return tuple(words[:-1])
    return (*words, value.unit) if len(words) == 2 and words[-1] == "has" and value.unit else ()


def _two_answers(reasoning: Reasoning) -> Iterator[Finding]:
    """`\\boxed{84}`, and straight after it `#### 48`."""
    for first, second in pairwise(reasoning.document.answers):
        between = reasoning.document.text[first.span.end : second.span.start]
        if first.value is None or second.value is None or not _NO_NEW_WORDS.fullmatch(between[:200]):
            continue
        if not _is_conversion(first.value, second.value):
            message = f"The answer is given as {readable(first.value)}, and then as {readable(second.value)}."
            yield Finding(
                FindingKind.ANSWER_MISMATCH,
                second.sentence.step,
                second.span,
                message,
                proved=True,
                rule="two-answers",
            )


def _differ(found: Quantity, claimed: Quantity) -> bool:
    if found.unit != claimed.unit and found.unit and claimed.unit:
        return False
    left, right = (
        Side(quantity, quantity.span, "≈", False, (quantity,), ()) for quantity in (found, claimed)
    )
    right = right._replace(relation="≈" if found.value.denominator > 1 else "=")
    return compare(left, right) is Outcome.FAILS


def _answer_from_nowhere(reasoning: Reasoning) -> Iterator[Finding]:
    """The working uses every given and ends on one value, and the next words mark another as the answer."""
    answer, last = reasoning.nodes[-1], _conclusion(reasoning)
    if not last or not last.result or not answer.result or not _differ(last.result, answer.result):
        return
    if last.value is None or answer.value is None or _is_conversion(last.value, answer.value):
        return
    message = (
        f"The working ends on {readable(last.value)}, but the answer given is {reasoning.quote(answer.span)}."
    )
    yield Finding(
        FindingKind.ANSWER_MISMATCH,
        answer.step,
        answer.span,
        message,
        proved=True,
        rule="answer-from-nowhere",
    )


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
    before = (s for s in document.sentences if s.span.start < last.span.start)
    if any(q.value == answer.value for s in before for q in s.quantities if _speaks_of_answer(s)):
        return None  # the answer came first, and this only checks it
    if any(side.variables for node in working if node.equation for side in node.equation.sides):
        return None
    rests_on = {len(working) - 1}
    for index in range(len(working) - 1, 0, -1):
        if index in rests_on:
            rests_on.update(working[index].sources)
    givens = {index for index, node in enumerate(working) if node.kind is AtomKind.GIVEN}
    return last if givens and givens <= rests_on else None


def _speaks_of_answer(sentence: Sentence) -> bool:
    return any(token.text == "answer" for token in sentence.tokens[:40])


def _is_conversion(a: Fraction, b: Fraction) -> bool:
    """Whether one may be the other in another unit, without its sign, or counted from the other end."""
    a, b = abs(a), abs(b)
    return abs(a - b) <= 1 or any(a * factor == b or b * factor == a for factor in _FACTORS)
