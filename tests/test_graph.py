from atomgraph import Verifier
from atomgraph.graph import AtomKind, EdgeKind

CHECKS = Verifier(checks_only=True)


def value_edges(problem, solution):
    graph = CHECKS.verify(problem, solution).graph
    labels = [atom.label for atom in graph.atoms]
    return {
        (labels[e.source], labels[e.target], e.kind) for e in graph.edges if e.kind is not EdgeKind.SEQUENTIAL
    }


def signs(problem, solution):
    return {finding.kind for finding in CHECKS.verify(problem, solution).findings}


def test_each_kind_of_edge():
    problem = "A farm has 6 coops of 14 hens. It sells 19 hens. How many are left?"
    solution = "It has 6 * 14 = 84 hens. Then 84 - 19 = 65. The answer is 65."
    assert value_edges(problem, solution) == {
        ("6 coops", "6 × 14 = 84", EdgeKind.GROUNDING),
        ("14 hens", "6 × 14 = 84", EdgeKind.GROUNDING),
        ("19 hens", "84 - 19 = 65", EdgeKind.GROUNDING),
        ("6 × 14 = 84", "84 - 19 = 65", EdgeKind.NUMERICAL),
        ("84 - 19 = 65", "65", EdgeKind.TERMINAL),
    }
    graph = CHECKS.verify(problem, solution).graph
    order = [(edge.source, edge.target) for edge in graph.edges if edge.kind is EdgeKind.SEQUENTIAL]
    assert order == [(0, 4), (4, 5), (5, 6)]
    assert [atom.kind for atom in graph.atoms[3:5]] == [AtomKind.GIVEN, AtomKind.COMPUTATION]


def test_context_decides_between_equal_values():
    problem = "Ann has 5 pens. Bob has 5 books. Books cost $3 and pens cost $2. What is it all worth?"
    edges = value_edges(problem, "Bob's books are worth 5 * 3 = 15. Ann's pens are worth 5 * 2 = 10.")
    assert ("5 books", "5 × 3 = 15", EdgeKind.GROUNDING) in edges
    assert ("5 pens", "5 × 2 = 10", EdgeKind.GROUNDING) in edges


def test_other_forms_common_knowledge_and_mental_steps_are_not_unsourced():
    problem = "A pass costs $50 a week, and rises 20%. Tom has $100. What has he left after paying for it?"
    solution = "It costs 50 * 1.2 = 60, or 60 / 7 a day. That leaves him 40. The answer is 40."
    assert "unsourced_number" not in signs(problem, solution)
    assert "unsourced_number" in signs(problem, solution.replace("/ 7", "/ 9"))


def test_signs():
    problem = "A job takes 3 hours and 20 minutes for each of 4 workers on 7 sites. How long is that in all?"
    assert signs(problem, "It is 4 * 7 = 28 jobs. 3 * 60 + 20 = 200. 28 * 200 = 5600. #### 5600") == set()
    assert signs(problem, "It is 4 * 7 = 28 jobs. 3 * 60 + 20 = 200. #### 200") == {
        "dead_end",
        "unused_given",
    }
    assert signs(problem, "3 + 20 = 23 and 23 * 4 * 7 = 644. #### 644") == {"unit_mismatch"}
    assert signs(problem, "3 * 4 * 7 / 20 = 4.2 workers. #### 4.2") == {"implausible_value"}
    assert signs(problem, "3 * 4 * 7 * 20 = 1680. 3 * 4 * 7 * 20 = 1680. #### 1680") == {"repeat"}
