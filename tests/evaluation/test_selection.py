import pytest

from atomgraph.evaluation.selection import chances_of_right_choice
from atomgraph.report import Report, Verdict


def chances(candidates, right_answer):
    reports = [Report(verdict=Verdict.CONSISTENT, reason="", answer=a, score=s) for a, s in candidates]
    return chances_of_right_choice(reports, [answer == right_answer for answer, _ in candidates])


def test_each_method_makes_its_own_choice():
    candidates = [(1, 0.05), (1, 0.05), (1, 0.05), (2, 0.9), (2, 0.9), (3, 0.91)]
    winners = {
        answer: {name for name, chance in chances(candidates, answer).items() if chance == 1}
        for answer in (1, 2, 3, 4)
    }
    assert winners == {
        1: {"majority", "oracle"},
        2: {"weighted_vote", "oracle"},
        3: {"top_score", "oracle"},
        4: set(),
    }
    assert chances(candidates, 2)["single_sample"] == pytest.approx(1 / 3)


def test_ties_are_shared_and_missing_answers_get_no_vote():
    result = chances([(None, 0.1), (None, 0.1), (1, 0.5), (2, 0.5)], 1)
    assert (result["majority"], result["top_score"]) == (0.5, 0.5)
