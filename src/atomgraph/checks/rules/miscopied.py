"""A broken dependency: a result that nothing rests on, and then a number from nowhere that looks like it."""

from itertools import pairwise

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.feedback.repairs import looks_like
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.tree import Number
from atomgraph.parse.prose.syntax import Quantity
from atomgraph.parse.text.terseness import is_terse
from atomgraph.report import FindingKind
from atomgraph.span import Span


@rule(
    "miscopied",
    Shape.CONCLUSION,
    Topic.RESULT,
    Example(
        "Jo has 4 packs of 12 pens. She loses 15, and 3 friends share the rest. How many has each?",
        "4 × 12 = 48\n48 - 15 = 33\nEach friend has «36|33» ÷ 3 = «12|11» pens.",
    ),
    kind=FindingKind.CHANGED_VALUE,
    proves=False,
)
def miscopied(link: Link, known: Known) -> Ruling | None:
    """In terse working, a result that nothing rests on, where the next calculation or the answer has a number
    from nowhere that is that result with one digit changed or two swapped. In fuller prose such a number is
    mostly from a step that is told in words.
    """
    reasoning = link.reasoning
    if known.has_proof or reasoning.document.problem.is_symbolic or not is_terse(reasoning.document.text):
        return None
    steps = [
        pair for pair in enumerate(reasoning.nodes) if pair[1].equation or pair[1].kind is AtomKind.ANSWER
    ]
    uses = (use for node in reasoning.nodes for use in node.uses if use.origin <= Origin.CONVERTED)
    used = {source for use in uses for source in use.sources}  # and not just in a guess at an unwritten step
    for (atom, worked), (following, node) in pairwise(steps):
        if not worked.result or atom in used or following not in reasoning.live:
            continue
        between = (
            s
            for s in reasoning.document.sentences
            if worked.span.end <= s.span.start and s.span.end <= node.span.start
        )
        if not node.equation and any(between):
            continue  # words may tell of a last step that is not written
        for use in node.uses:
            if (
                use.quantity
                and _is_copied_from(worked.result, use.quantity)
                and _is_new(use.quantity, node, reasoning)
            ):
                result, copy = reasoning.quote(worked.result.span), reasoning.quote(use.span)
                right = _with_result(node, use.span, result, reasoning)
                message = f"{result} was just worked out, and is not used. This has {copy} in its place."
                return Ruling(Outcome.FAILS, message, span=use.span, correction=right, mistake="miscopied")
    return None


def _with_result(node: Node, copy: Span, result: str, reasoning: Reasoning) -> str:
    """The calculation with the result in its place, up to its sign of equality."""
    working = node.equation.working.span if node.equation else copy
    if not working.start <= copy.start < working.end:
        return result
    text = reasoning.document.text
    return f"{text[working.start : copy.start]}{result}{text[copy.end : working.end]}"


def _is_copied_from(result: Quantity, copy: Quantity) -> bool:
    """Round numbers such as 30 and 60 differ by one digit too often for it to tell."""
    a, b = (Number(each.value, each.places) for each in (copy, result))
    return min(a.value, b.value) > 0 and a.value % 10 != 0 and looks_like(a, b)


def _is_new(number: Quantity, node: Node, reasoning: Reasoning) -> bool:
    """Whether it is written nowhere before, and is nothing that everyone knows."""
    document = reasoning.document
    earlier = (q for s in document.sentences for q in s.quantities if q.span.end <= node.span.start)
    is_known = any(use.quantity is number and use.origin <= Origin.COMMON for use in node.uses)
    return not is_known and all(q.value != number.value for q in (*document.problem.quantities, *earlier))
