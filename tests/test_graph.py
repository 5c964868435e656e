import pytest

from atomgraph import Report, Verifier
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


APPLES = "Ann has 50 apples and 2 bags. She eats 18 apples. How many things has she?"


def guesses(report):
    labels = [atom.label for atom in report.graph.atoms]
    return {(labels[edge.source], labels[edge.target]) for edge in report.graph.edges if edge.guessed}


@pytest.mark.parametrize("answer", [34, 30, 64, 41])
def test_an_answer_that_no_step_reaches_has_no_source_and_no_tick(answer):
    solution = [rf"She has 50 - 18 = 32, so \boxed{{{answer}}}"]
    assert not any(kind is EdgeKind.TERMINAL for *_, kind in value_edges(APPLES, solution))
    assert CHECKS.verify(APPLES, solution).steps[0].status != "holds"


def test_a_number_that_a_sentence_gives_has_guessed_sources_and_no_tick():
    report = CHECKS.verify(APPLES, ["50 - 18 = 32. With the bags she has 34.", "The answer is 34."])
    assert guesses(report) == {("50 - 18 = 32", "34"), ("2 bags", "34")}
    assert report.steps[0].status == "unproved"
    assert Report.from_dict(report.to_dict()) == report
    assert "perhaps 32" in report.to_mermaid()


def test_an_error_is_not_inherited_by_a_step_that_nobody_wrote():
    report = CHECKS.verify(APPLES, ["50 - 18 = 42", "The answer is 44."])
    assert [step.status for step in report.steps] == ["refuted", "unproved"]


def test_nothing_is_guessed_in_a_competition_problem():
    problem = "Of the $40$ residues that are squares, how many lie below $19$?"
    edges = value_edges(problem, "We work modulo 59. The answer is 7.")
    assert not any(target.startswith("59") for _, target, _ in edges)


def test_a_copy_of_a_given_equation_rests_on_it_alone():
    problem = r"Let $p(1) = 3$ and $w + \frac{12}{z} = 11$, with $p(3) = 11$. Find $p(2)$."
    edges = value_edges(problem, ["p(1) = 3", "So p(3) = 11", "w + (12/z) = 11"])
    assert {edge[:2] for edge in edges if edge[2] is not EdgeKind.TERMINAL} == {
        ("p(1) = 3", "p(1) = 3"),
        ("p(3) = 11", "p(3) = 11"),
        ("w + 12/z = 11", "w + (12/z) = 11"),
    }


def test_an_exponent_does_not_come_from_the_problem():
    problem = "A circle meets the line $AB$ at two points. Find $h$."
    assert not value_edges(problem, "We have $h = a^2 + b^2$.")
    assert value_edges(problem, "We have $n = 2$ of them.")


def test_a_claim_in_words_and_tex_is_no_money():
    graph = CHECKS.verify("Let $f(x) = 3$.", r"The number 2010 can be factored as $30\cdot67$.").graph
    assert "2010 can be factored as 30×67" in [atom.label for atom in graph.atoms]


def test_the_items_of_a_list_are_not_guessed_from_one_another():
    assert not guesses(CHECKS.verify(APPLES, "The bags may hold 32, 34, 36 or 68 apples."))
