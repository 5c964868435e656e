"""Negative examples (3.4): a right graph with one small fault."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from enum import StrEnum
from random import Random

from atomgraph.paper.graphs import NodeKind, StepEdge, StepGraph, StepNode

SCALES = tuple(map(Decimal, ("0.8", "0.9", "1.1", "1.2")))
SHIFTS = (-5, -3, 3, 5)


class Fault(StrEnum):
    WRONG_COMPUTATION = "wrong_computation"
    BROKEN_DEPENDENCY = "broken_dependency"


def corrupt_computation(graph: StepGraph, random: Random) -> StepGraph | None:
    """Scale or shift one number in one computation. The edges and all other text stay as they were."""
    for index in random.sample(range(len(graph.nodes)), len(graph.nodes)):
        node = graph.nodes[index]
        # Beside a factor of 0, a changed number would leave the computation true.
        if (
            node.result
            and all(number.value for number in node.numbers)
            and (texts := list(_wrong_texts(node)))
        ):
            corrupted = node._replace(text=random.choice(texts))
            return graph._replace(nodes=(*graph.nodes[:index], corrupted, *graph.nodes[index + 1 :]))
    return None


def _wrong_texts(node: StepNode) -> Iterator[str]:
    for number in node.numbers:
        for wrong in _near_misses(number.span.of(node.text)):
            yield node.text[: number.span.start] + wrong + node.text[number.span.end :]


def _near_misses(written: str) -> Iterator[str]:
    """Numbers near the one written, with its sign and format, as any other would give them away."""
    try:
        value = Decimal(written.replace(",", ""))
        changed = [*(value * scale for scale in SCALES), *(value + shift for shift in SHIFTS)]
        rounded = [wrong.quantize(value, ROUND_HALF_UP) for wrong in changed]
    except InvalidOperation:  # not a plain numeral
        return
    for wrong in rounded:
        if wrong > 0 and wrong != value:
            text = format(wrong, ",f" if "," in written else "f")
            yield text.removeprefix("0") if written.startswith(".") else text


def breakable_links(graph: StepGraph) -> list[StepEdge]:
    """The skip edges whose loss leaves a computation or the answer with a value from nowhere.

    Losing any other leaves a sound graph: the value is a constant, or another premise has it too.
    """

    def leaves_a_gap(link: StepEdge) -> bool:
        target = graph.nodes[link.target]
        others = (graph.nodes[source].held for source in graph.premises(link.target) if source != link.source)
        own = [target.result.value] if target.result else []
        needed = link.values.difference(graph.constants, own, *others)
        return target.kind is not NodeKind.REASONING and bool(needed)

    return [link for link in graph.links if link.skips and leaves_a_gap(link)]


def break_dependency(graph: StepGraph, random: Random) -> StepGraph | None:
    """Delete one skip edge. The sequential edges remain, so the graph stays a connected DAG."""
    if not (candidates := breakable_links(graph)):
        return None
    lost = random.choice(candidates)
    return graph._replace(links=tuple(link for link in graph.links if link != lost))
