"""Rows that training makes for itself must be what their labels say."""

from random import Random

import numpy as np
import pytest

from atomgraph import Verifier
from atomgraph.linking.linker import link
from atomgraph.parse.reader import parse
from atomgraph.training.blind import blind_calculations
from atomgraph.training.distraction import distract, fall_for
from atomgraph.training.examples import Attempt, LabelledQuestion, Making, examples_of
from atomgraph.training.retelling import calculations_of, read_equations, retell
from atomgraph.training.settings import Settings

PROBLEM = "Ann has 6 bags of nuts. Each bag holds 12 nuts. Ann eats 9 nuts. How many nuts does Ann have left?"
RIGHT = ["Ann has 6 * 12 = 72 nuts.", "She keeps 72 - 9 = 63 nuts.", "#### 63"]
WRONG = [RIGHT[0], "She keeps 72 + 9 = 81 nuts.", "#### 81"]
SOUND, CHECKS = link(parse(PROBLEM, RIGHT)), Verifier(checks_only=True)


def test_blind_arithmetic_is_true_and_varied():
    problem = SOUND.document.problem
    told = [retell(problem, blind_calculations(problem, Random(seed)), Random(seed)) for seed in range(40)]
    reports = [CHECKS.verify(PROBLEM, steps) for steps in told]
    assert {report.verdict for report in reports} == {"consistent"}
    assert len({report.answer for report in reports}) > 15


def test_a_retold_solution_keeps_its_working_and_answer():
    for seed in range(10):
        retold = link(parse(PROBLEM, retell(SOUND.document.problem, calculations_of(SOUND), Random(seed))))
        assert [node.value for node in retold.nodes if node.step is not None] == [72, 63, 63]


@pytest.mark.parametrize("equations", [["X-5=10"], ["2+3=1+4"], ["7"], ["1/0=0"]])
def test_equations_that_are_no_calculation_are_left_out(equations):
    assert read_equations(equations) == []


def test_an_irrelevant_number_is_ignored_by_the_right_solution_and_used_by_the_wrong_one():
    distractions = [found for seed in range(40) if (found := distract(SOUND, Random(seed)))]
    assert len({found.problem for found in distractions}) > 20
    fallen = 0
    for seed, found in enumerate(distractions):
        unused = [f for f in CHECKS.verify(found.problem, RIGHT).findings if f.kind == "unused_given"]
        assert [finding.span.of(found.problem).lstrip("$") for finding in unused] == [str(found.number)]
        if wrong := fall_for(SOUND, found, Random(seed)):
            report, fallen = CHECKS.verify(wrong.problem, wrong.steps), fallen + 1
            assert (report.verdict, report.answer == 63) == ("consistent", False)
            assert str(found.number) in wrong.steps[wrong.first_error]
    assert fallen > 10


def test_weights_restore_the_share_of_right_solutions():
    question = LabelledQuestion(PROBLEM, [Attempt(RIGHT, True)] * 36 + [Attempt(WRONG, False)] * 4)
    real = [one for one in examples_of(question, {}, Settings()) if one.made_up is Making.REAL]
    assert len(real) < 12
    assert np.average([one.right for one in real], weights=[one.weight for one in real]) == pytest.approx(0.9)
