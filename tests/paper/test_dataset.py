from collections import Counter
from random import Random

import pytest

from atomgraph.errors import InputError
from atomgraph.paper.baselines import is_chain, is_tree, passes_exact_checks
from atomgraph.paper.dataset import sample, split_by_problem, split_by_row, with_negatives
from atomgraph.paper.graphs import build_graph
from atomgraph.paper.negatives import Fault, breakable_links, corrupt_computation
from atomgraph.parse.reader import parse
from atomgraph.verifier import Verifier


@pytest.fixture(scope="module")
def examples(graphs):
    return with_negatives(graphs, seed=0)


def twins(graphs, examples, fault):
    return [(graphs[example.problem], example.graph) for example in examples if example.fault is fault]


def test_half_are_negatives_and_half_of_those_lose_an_edge(examples):
    faults = Counter(example.fault for example in examples)
    assert faults == {None: 60, Fault.WRONG_COMPUTATION: 30, Fault.BROKEN_DEPENDENCY: 30}


def test_a_wrong_computation_changes_one_node_and_no_edge(graphs, examples):
    for original, twin in twins(graphs, examples, Fault.WRONG_COMPUTATION):
        changed = [
            old.kind for old, new in zip(original.nodes, twin.nodes, strict=True) if old.text != new.text
        ]
        assert changed == ["computation"]
        assert twin.links == original.links


def test_one_number_is_scaled_or_shifted_in_its_own_format():
    graph = build_graph(parse("", "<<.5*4=2>>2"))
    texts = {corrupt_computation(graph, Random(seed)).nodes[1].text for seed in range(200)}
    assert texts == {
        *(f"<<{first}*4=2>>" for first in (".4", ".6", "3.5", "5.5")),
        *(f"<<.5*{second}=2>>" for second in (1, 3, 5, 7, 9)),
        *(f"<<.5*4={result}>>" for result in (5, 7)),
    }


def test_a_broken_dependency_loses_one_skip_edge_and_stays_a_connected_dag(graphs, examples):
    for original, twin in twins(graphs, examples, Fault.BROKEN_DEPENDENCY):
        (lost,) = set(original.links) - set(twin.links)
        assert lost.gap > 1
        assert twin.nodes == original.nodes
        assert all(link.gap > 0 for link in twin.links)
        assert {link.target for link in twin.links if link.gap == 1} == set(range(1, len(twin.nodes)))


def test_an_edge_is_kept_when_another_premise_has_its_value():
    graph = build_graph(parse("Take 14 and triple it.", "First <<14*3=42>>42, then <<42+14=56>>56.\n#### 56"))
    assert graph.premises(4) == [2, 0]
    assert [link.source for link in breakable_links(graph) if link.target == 4] == [2]


def test_the_products_checks_tell_every_twin_from_its_original(examples):
    verifier = Verifier(checks_only=True)
    assert [passes_exact_checks(e.graph, verifier) for e in examples] == [e.consistent for e in examples]


def test_shape_baselines_accept_only_graphs_without_skips(graphs):
    chain = graphs[0]._replace(links=tuple(link for link in graphs[0].links if not link.skips))
    assert (is_chain(chain), is_tree(chain)) == (True, True)
    assert (is_chain(graphs[0]), is_tree(graphs[0])) == (False, False)


def test_splits_are_70_10_20_and_only_the_split_by_row_leaks(examples):
    for split, leaks in (split_by_problem(examples, 0), False), (split_by_row(examples, 0), True):
        assert [len(part) for part in split] == [84, 12, 24]
        assert bool({e.problem for e in split.train} & {e.problem for e in split.test}) is leaks


def test_the_sample_is_fixed_and_keeps_the_share_of_each_length(graphs):
    chosen = sample(graphs, 20)
    assert chosen == sample(graphs, 20)
    for length, count in Counter(len(graph.nodes) for graph in graphs).items():
        assert abs(sum(len(graph.nodes) == length for graph in chosen) - count / 3) < 1


def test_too_few_problems_are_refused(graphs):
    with pytest.raises(InputError, match="only 60 have"):
        sample(graphs, 61)
