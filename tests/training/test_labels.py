from random import Random

import pytest

from atomgraph import Verdict, Verifier
from atomgraph.linking.linker import link
from atomgraph.parse.reader import parse
from atomgraph.training.corruption import corrupt
from atomgraph.training.critiques import objected_steps
from atomgraph.training.examples import Attempt, LabelledQuestion, examples_of
from atomgraph.training.settings import Settings
from atomgraph.training.variation import vary

PROBLEM = (
    "Ann has 6 bags of 12 nuts. Bob has 4 more nuts than Ann, and Cy has 9. How many do they have in all?"
)
RIGHT = ["Ann has 6 * 12 = 72 nuts.", "Bob has 72 + 4 = 76 nuts.", "In all, 72 + 76 + 9 = 157.", "#### 157"]
WRONG = [RIGHT[0], "Bob has 72 - 4 = 68 nuts.", "In all, 72 + 68 + 9 = 149.", "#### 149"]
CRITIQUE = (
    "Step 1: Ann has 72 nuts. (Correct)\nStep 2: So Bob has 72 - 4 = 68 nuts. (Incorrect)\nStep 3: Wrong too."
)


def test_corruptions_have_true_arithmetic_and_start_where_they_say():
    reasoning, random, checks = link(parse(PROBLEM, RIGHT)), Random(0), Verifier(checks_only=True)
    made = [corrupted for _ in range(300) if (corrupted := corrupt(reasoning, random))]
    assert len({tuple(corrupted.steps) for corrupted in made}) > 15
    assert any(corrupted.problem != PROBLEM for corrupted in made)
    assert any("=" not in steps[first_error] for _, steps, first_error in made)
    for problem, steps, first_error in made:
        report = checks.verify(problem, steps)
        assert report.verdict is Verdict.CONSISTENT
        assert (report.answer != 157) != (problem != PROBLEM)
        assert set(steps[:first_error]) <= set(RIGHT)


def test_a_variation_is_right_and_not_whole():
    problem = "Ann buys 3 pens at $2 each and a pad for $5. How much does she pay?"
    steps = ["Each pen is $2.", "The pens cost 3 * $2 = $6.", "She pays $6 + $5 = $11.", "#### 11"]
    for seed in range(10):
        varied = link(parse(*vary(link(parse(problem, steps)), Random(seed))))
        pens, price, pad = (given.value for given in varied.document.problem.quantities)
        assert varied.nodes[-1].value == pens * price + pad
        assert varied.nodes[-1].value.denominator > 1


def test_a_critique_names_the_steps_that_it_quotes():
    assert objected_steps(CRITIQUE, WRONG) == {1}
    assert objected_steps(f"Step 1: {WRONG[0]} {WRONG[1]} (Incorrect)", WRONG) == {0, 1}
    assert objected_steps(f"Step 1: Fine.\nStep 2: {WRONG[1]} Fine.\nFinal Grade: wrong", WRONG) == set()


def labelled_values(*wrong):
    """For each real wrong solution, the values of the atoms that are labelled as the first wrong ones."""
    examples = examples_of(LabelledQuestion(PROBLEM, [Attempt(RIGHT, True), *wrong]), {}, Settings())
    return [
        example.features.values[: len(example.first_error)][example.first_error].tolist()
        for example in examples
        if not example.right and not example.made_up
    ]


@pytest.mark.parametrize(("objected", "value"), [(None, 68), (0, 72), (1, 68), (2, 68)])
def test_the_earlier_of_a_critique_and_the_right_routes_is_believed(objected, value):
    critiques = () if objected is None else (f"Step 1: {WRONG[objected]} (Incorrect)",)
    assert labelled_values(Attempt(WRONG, False, critiques=critiques)) == [[value]]


def test_the_users_own_step_label_is_kept():
    assert labelled_values(Attempt(WRONG, False, first_error=2)) == [[149]]


def test_a_solution_with_the_right_answer_does_not_teach_what_is_wrong():
    assert labelled_values(Attempt(RIGHT, False)) == []
