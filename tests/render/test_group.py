from dataclasses import replace

import pytest

from atomgraph import Sample, Verifier
from atomgraph.render.group import Branch, Group
from atomgraph.report import Verdict

PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens and then buys 8. How many hens does it have?"
RIGHT = "6 * 14 = 84.\n84 - 19 = 65.\n65 + 8 = 73.\nThe answer is 73."
ALSO_RIGHT = "There are 14 * 6 = 84 hens.\nThen 84 - 19 = 65.\nAnd 8 + 65 = 73.\nThe answer is 73."
ADDS = "6 * 14 = 84.\n84 + 19 = 103.\n103 + 8 = 111.\nThe answer is 111."
ALSO_ADDS = "There are 14 * 6 = 84 hens.\nThen 19 + 84 = 103.\nAnd 8 + 103 = 111.\nThe answer is 111."
SLIPS = "6 * 14 = 84.\n84 - 19 = 63.\n63 + 8 = 71.\nThe answer is 71."
ALSO_SLIPS = "There are 14 * 6 = 84 hens.\nThen 84 - 19 = 63.\nAnd 8 + 63 = 71.\nThe answer is 71."


@pytest.fixture(scope="module")
def group():
    verifier = Verifier()

    def group(*solutions, reference=None):
        samples = [Sample(PROBLEM, solution, reference=reference) for solution in solutions]
        return Group(verifier.verify_group(PROBLEM, samples))

    return group


def test_the_vote_is_the_reason(group):
    found = group(ADDS, RIGHT, ALSO_RIGHT)
    assert found.best in (1, 2)
    assert found.reason() == "2 of 3 agree on 73."


def test_a_solution_branches_off_after_the_last_result_that_it_shares(group):
    found = group(RIGHT, ALSO_RIGHT, SLIPS)
    assert [result.label for result in found.route] == ["84", "65"]
    assert found.branches == [Branch(solution=2, shared=1, results=["63"])]


def test_a_refuted_majority_is_not_best(group):
    found = group(SLIPS, ALSO_SLIPS, RIGHT)
    assert found.best == 2
    assert found.reason() == "Every other answer is refuted or unfinished. 2 of 3 agree on 71."


def test_there_is_no_best_if_all_are_refuted(group):
    found = group(SLIPS, ALSO_SLIPS)
    assert (found.best, found.headline()) == (None, "There is no best solution")
    assert "best</span>" not in found.element()


def test_a_reference_decides_before_a_vote(group):
    found = group(ADDS, ALSO_ADDS, RIGHT, reference="73")
    assert found.best == 2
    assert "agrees with the reference" in found.reason()


def test_a_suspect_solution_never_stands_above_a_consistent_one(group):
    first, second, third = group(ADDS, ALSO_ADDS, RIGHT).reports
    suspects = [replace(report, verdict=Verdict.SUSPECT, score=0.4) for report in (first, second)]
    assert Group([*suspects, replace(third, verdict=Verdict.CONSISTENT, score=0.6)]).order[0] == 2


def test_copies_do_not_make_a_majority(group):
    assert "2 of 3 agree" in group(ADDS, ADDS, RIGHT).reason()


def test_two_methods_are_not_joined_into_one_route(group):
    nets_first = "19 - 8 = 11.\n6 * 14 = 84.\n84 - 11 = 73.\nThe answer is 73."
    routes = []
    for solutions in (RIGHT, nets_first), (nets_first, RIGHT):
        found = group(*solutions)
        routes.append([result.label for result in found.route])
        assert found.followers == [solutions.index(RIGHT)]
        assert found.branches == [Branch(solutions.index(nets_first), shared=1, results=["11"])]
    assert routes == [["84", "65"]] * 2
