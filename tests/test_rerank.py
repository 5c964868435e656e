from dataclasses import replace
from fractions import Fraction

import pytest

from atomgraph import AtomGraphError, Verifier
from atomgraph.rerank import rank

PROBLEM = "Ann has 12 plums and eats 6 of them. What fraction of her plums does she have left?"
CHECKS = Verifier(checks_only=True)


def candidate(solution, score):
    return replace(CHECKS.verify(PROBLEM, solution), score=score)


def test_equal_answers_pool_their_votes():
    ranking = rank(
        [candidate(f"The answer is {answer}.", score) for answer, score in
         [("2", 0.9), ("1/2", 0.4), ("0.5", 0.5), (r"\frac12", 0.4)]]
    )  # fmt: skip
    assert (ranking.answer, ranking.best, ranking.order) == (Fraction(1, 2), 2, (2, 1, 3, 0))
    assert ranking.margin == pytest.approx(ranking.scores[2] - ranking.scores[0], abs=1e-5)
    assert ranking.margin > 0


def test_answers_of_any_type_are_voted_on():
    answers = [r"\frac{\sqrt2}{2}", "2", r"\frac{1}{\sqrt{2}}"]
    ranking = rank([candidate(rf"So $\boxed{{{answer}}}$.", 0.5) for answer in answers])
    assert (ranking.answer, ranking.answer_text, ranking.order) == (None, answers[0], (0, 2, 1))


def test_one_sound_solution_beats_a_refuted_majority():
    problem = "Ann has 12 plums and eats 5 of them. How many plums does she have left?"
    wrong, right = (f"She has 12 - 5 = {n} plums left. The answer is {n}." for n in (8, 7))
    assert Verifier().rerank(problem, [wrong, wrong, wrong, right]).best == 3


def test_answers_with_no_working_vote_a_little():
    bare = [candidate(f"{lead} 3.", 0) for lead in ("The answer is", "So the answer is", "####")]
    assert rank([candidate("12 - 6 = 6. The answer is 6.", 0.1), *bare]).answer == 3
    assert rank([candidate("12 - 6 = 6. The answer is 6.", 0.9), *bare]).answer == 6


def test_a_missing_answer_never_wins():
    assert rank([candidate("No idea.", 1), candidate("No idea.", 1), candidate("#### 7", 0)]).best == 2
    ranking = rank([candidate("No idea.", 0), candidate("", 0)])
    assert (ranking.best, ranking.answer, ranking.margin) == (0, None, 0)


def test_ties_keep_the_order_of_the_input():
    ranking = rank([candidate(f"#### {answer}", 0.5) for answer in (5, 3, 4)])
    assert (ranking.order, ranking.margin) == ((0, 1, 2), 0)


def test_atoms_that_others_share_add_support():
    alone, shared, other = "12 + 6 = 18. 18 / 2 = 9.", "12 - 6 = 6. 6 / 12 = 0.5.", "12 - 6 = 6. 6 * 12 = 72."
    assert rank([candidate(solution, 0.5) for solution in (alone, shared, other)]).best == 1


@pytest.mark.parametrize("solutions", [[], "one text"])
def test_misuse_is_explained(solutions):
    with pytest.raises(AtomGraphError, match="solutions"):
        CHECKS.rerank(PROBLEM, solutions)
