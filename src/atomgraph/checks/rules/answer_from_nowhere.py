"""An answer that is not what the working ends on."""

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import differ, may_be_converted
from atomgraph.graph import AtomKind
from atomgraph.language.english import English
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.numerals import readable
from atomgraph.parse.prose.syntax import Sentence
from atomgraph.report import FindingKind


@rule(
    "answer-from-nowhere",
    Shape.CONCLUSION,
    Topic.RESULT,
    Example(
        "A shop has 6 shelves of 14 jars. How many jars has it?",
        r"It has 6 * 14 = 84 jars. The answer is «48|84».",
    ),
    kind=FindingKind.ANSWER_MISMATCH,
)
def answer_from_nowhere(link: Link, known: Known) -> Ruling | None:
    """The working uses every given and ends on one value, and the next words mark another as the answer."""
    reasoning = link.reasoning
    answer, last = reasoning.nodes[-1], _conclusion(reasoning)
    if not last or not last.result or not answer.result or not differ(last.result, answer.result):
        return None
    if last.value is None or answer.value is None or may_be_converted(last.value, answer.value):
        return None
    message = (
        f"The working ends on {readable(last.value)}, but the answer given is {reasoning.quote(answer.span)}."
    )
    return fails(message, span=answer.span)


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
    return any(token.text in English.answer_names for token in sentence.tokens[:40])
