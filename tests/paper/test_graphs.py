import numpy as np
import pytest

from atomgraph.paper.graphs import build_graph
from atomgraph.paper.tensors import graph_features, to_tensors
from atomgraph.parse.reader import parse

PROBLEM = "Ines has 36 shells and gives a third of them away. Then she finds 7 shells. How many has she?"
SOLUTION = "She gives 36/3 = <<36/3=12>>12 shells.\nShe ends with <<36-12+7=31>>31 shells.\n#### 31"


@pytest.fixture
def graph():
    return build_graph(parse(PROBLEM, SOLUTION))


def test_the_solution_is_split_on_annotations(graph):
    assert [(node.kind, node.text) for node in graph.nodes] == [
        ("question", PROBLEM),
        ("reasoning", "She gives 36/3 ="),
        ("computation", "<<36/3=12>>"),
        ("reasoning", "12 shells.\nShe ends with"),
        ("computation", "<<36-12+7=31>>"),
        ("reasoning", "31 shells."),
        ("answer", "#### 31"),
    ]


def test_numbers_are_triples(graph):
    assert graph.nodes[0].numbers[0][:3] == ("has", 36, "shells")
    assert [number.span.of(graph.nodes[2].text) for number in graph.nodes[2].numbers] == ["36", "3", "12"]


def test_the_four_kinds_of_edge(graph):
    into = {
        node: {(link.source, link.kind) for link in graph.links if link.target == node} for node in (4, 6)
    }
    assert into[4] == {(3, "sequential"), (2, "numerical"), (0, "grounding")}
    assert into[6] == {(5, "sequential"), (4, "terminal")}


@pytest.mark.parametrize(("used", "source"), [("15 pens", 2), ("15 cups", 4), ("15", 4)])
def test_words_decide_between_equal_values_and_then_the_latest_wins(used, source):
    solution = (
        f"He has <<3*5=15>>15 pens.\nHe has <<20-5=15>>15 cups.\nTwice {used} is <<15*2=30>>30.\n#### 30"
    )
    graph = build_graph(parse("There are 3 packs of 5 pens, and 20 cups of which 5 break.", solution))
    assert [link.source for link in graph.links if link.target == 6 and 15 in link.values] == [source]


@pytest.mark.parametrize("solution", ["", "No idea", "<<", "<<oops>>", "3 + 4 = 7, so the answer is 7."])
def test_any_text_makes_a_graph_with_features(solution):
    graph = build_graph(parse("What is 3 + 4?", solution))
    tensors = to_tensors(graph, {node.text: np.zeros(384, np.float32) for node in graph.nodes})
    assert tensors.x.shape == (len(graph.nodes), 396)
    assert tensors.validate()


def test_features(graph):
    tensors = to_tensors(graph, {node.text: np.zeros(384, np.float32) for node in graph.nodes})
    assert tensors.x[2, 384:].tolist() == pytest.approx(
        [0, 0, 1, 0, 2 / 6, 0, 0, 1, 3, np.log(12), np.log(2), 0]
    )
    assert graph_features(graph) == pytest.approx([7, 10, 10 / 42, 20 / 7, 3, 3, 6, 4, 2 / 7, 1])
