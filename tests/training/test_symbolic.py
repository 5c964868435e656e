"""The part for mathematics in symbols: which problems it gets, and what it learns."""

import pytest

from atomgraph.errors import ModelError
from atomgraph.model.symbolic_part import SymbolicPart
from atomgraph.training.examples import Attempt, LabelledQuestion, read_solution
from atomgraph.training.settings import Settings
from atomgraph.training.symbolic_fitting import fit_symbolic, lessons_of
from atomgraph.training.topic_fitting import sort_by_topic


def question(n):
    start = f"We have $2x = {2 * n}$."
    derived = [start, f"So $x = {n}$.", rf"The answer is $\boxed{{{n}}}$."]
    guessed = [start, f"However, it seems that {n + 77} fits.", rf"The answer is $\boxed{{{n + 77}}}$."]
    attempts = [Attempt(derived, True), Attempt(derived, True), Attempt(guessed, False)]
    return LabelledQuestion(f"Find the positive integer $x$ whose double is {2 * n}.", attempts)


SYMBOLIC = [*map(question, range(11, 31))]
STORIES = [
    LabelledQuestion(f"Ann has {n} pens and buys 3 pens for $2. How many has she?", []) for n in range(20)
]


@pytest.fixture(scope="module")
def part():
    topic = sort_by_topic(SYMBOLIC + STORIES, 2).topic
    return fit_symbolic([lessons_of(one, Settings()) for one in SYMBOLIC], topic)


def test_words_tell_the_topic_where_no_symbol_does(part):
    assert part.topic.is_symbolic("Find the least positive integer with 6 divisors.")
    assert not part.topic.is_symbolic("Bo has 4 pens and buys 5. How many has he?")


def test_version_1_takes_everything_for_a_story():
    assert sort_by_topic(SYMBOLIC + STORIES, 1) == (SYMBOLIC + STORIES, [], None)


def test_it_prefers_a_derivation_and_blames_the_step_that_leaves_the_right_ones(part):
    problem, (right, _, wrong), _ = question(50)
    derived, guessed = (part.judge(*read_solution(problem, one.solution)) for one in (right, wrong))
    assert derived.logit > 0 > guessed.logit
    assert max(guessed.step_blame, key=guessed.step_blame.get) == 1


def test_unfinished_twins_teach_the_step_and_not_the_whole():
    problem, (right, _, wrong), _ = question(50)
    twins = [Attempt(right.solution[:2], True), Attempt(wrong.solution[:2], False, first_error=1)]
    rows, (choice,) = lessons_of(LabelledQuestion(problem, twins), Settings())
    assert (rows, len(choice.steps)) == ([], 2)
    assert choice.steps[choice.wrong].doubts > 0


def test_it_is_stored_whole_and_damage_is_named(part, tmp_path):
    part.save(path := tmp_path / "symbolic.json")
    assert SymbolicPart.load(path) == part
    path.write_text("{}")
    with pytest.raises(ModelError, match="damaged"):
        SymbolicPart.load(path)
