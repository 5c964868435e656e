from random import Random

from atomgraph import Verdict, Verifier
from atomgraph.linking import link
from atomgraph.parse import parse
from atomgraph.training.corruption import corrupt
from atomgraph.training.critiques import objected_step
from atomgraph.training.examples import Attempt, Basis, Question, examples_of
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


def test_a_critique_names_the_step_that_it_quotes():
    assert objected_step(CRITIQUE, WRONG) == 1
    assert objected_step("Step 1: Fine.\nStep 2: Also fine.", WRONG) is None


def test_right_solutions_and_critiques_label_a_wrong_one():
    attempts = [Attempt(RIGHT, True), Attempt(WRONG, False), Attempt(WRONG, False, critiques=(CRITIQUE,))]
    wrong = [
        e for e in examples_of(Question(PROBLEM, attempts), {}, 0) if Basis.NONE < e.basis < Basis.CORRUPTION
    ]
    assert {example.basis for example in wrong} == {Basis.ROUTES, Basis.AGREED}
    for example in wrong:
        assert example.features.values[: len(example.first_error)][example.first_error].tolist() == [68]
