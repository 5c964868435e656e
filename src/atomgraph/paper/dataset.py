"""The benchmark (4.1): GSM8K solutions, a corrupted twin of each, and a 70/10/20 split."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import NamedTuple

from atomgraph.errors import InputError
from atomgraph.paper.graphs import NodeKind, StepGraph
from atomgraph.paper.negatives import Fault, break_dependency, corrupt_computation


class LabelledGraph(NamedTuple):
    problem: int  # shared by a graph and its twin
    graph: StepGraph
    fault: Fault | None = None

    @property
    def consistent(self) -> bool:
        return self.fault is None


class GraphSplit(NamedTuple):
    train: list[LabelledGraph]
    validation: list[LabelledGraph]
    test: list[LabelledGraph]


def _computations(graph: StepGraph) -> int:
    return sum(node.kind is NodeKind.COMPUTATION for node in graph.nodes)


def sample(graphs: Sequence[StepGraph], count: int) -> list[StepGraph]:
    """A fixed choice of `count` graphs, in which each number of computations keeps its share."""
    random = Random(0)
    usable = [graph for graph in graphs if corrupt_computation(graph, random)]
    if len(usable) < count:
        raise InputError(
            f"{count} problems are needed, but only {len(usable)} have a <<...>> computation to corrupt. "
            "Give GSM8K's train.jsonl, or lower --problems."
        )
    random.shuffle(usable)
    usable.sort(key=_computations)
    return [usable[(2 * place + 1) * len(usable) // (2 * count)] for place in range(count)]


def with_negatives(graphs: Sequence[StepGraph], seed: int) -> list[LabelledGraph]:
    """Each graph and one twin. Half the twins lose an edge, and the rest get a wrong number."""
    random = Random(seed)
    examples = []
    to_break = len(graphs) // 2
    for problem in random.sample(range(len(graphs)), len(graphs)):
        graph = graphs[problem]
        examples.append(LabelledGraph(problem, graph))
        if to_break and (twin := break_dependency(graph, random)):
            examples.append(LabelledGraph(problem, twin, Fault.BROKEN_DEPENDENCY))
            to_break -= 1
        elif twin := corrupt_computation(graph, random):
            examples.append(LabelledGraph(problem, twin, Fault.WRONG_COMPUTATION))
    return examples


def split_by_problem(examples: Sequence[LabelledGraph], seed: int) -> GraphSplit:
    return _split(examples, seed, lambda example: example.problem)


def split_by_row(examples: Sequence[LabelledGraph], seed: int) -> GraphSplit:
    """Split twins apart, so that most test graphs have one in the training set, with the opposite label."""
    return _split(examples, seed, lambda example: (example.problem, example.consistent))


def _split(
    examples: Sequence[LabelledGraph], seed: int, group: Callable[[LabelledGraph], Hashable]
) -> GraphSplit:
    groups = list(dict.fromkeys(map(group, examples)))
    Random(f"split {seed}").shuffle(groups)
    tenth = {name: 10 * place // len(groups) for place, name in enumerate(groups)}
    parts = range(7), range(7, 8), range(8, 10)
    return GraphSplit(*([example for example in examples if tenth[group(example)] in part] for part in parts))
