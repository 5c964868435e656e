"""The network of claims: which problems it gets, and what each solution teaches it."""

from dataclasses import replace

import numpy as np
import pytest

from atomgraph.model.features.v3.piece_traits import PieceTraits
from atomgraph.training.claims.lessons import Source, lessons_of
from atomgraph.training.claims.syllabus import Syllabus
from atomgraph.training.claims.teaching import weights_of
from atomgraph.training.examples import Attempt, LabelledQuestion
from atomgraph.training.settings import Settings
from atomgraph.training.topic_fitting import sort_by_topic

REAL_ONLY = Settings(shams=0, alterations=0, hidden_outcomes=0)
PROBLEM = "Let $x$ be the number of edges of a prism with 14 corners. Find $5x$."
RIGHT = ["Its base has 7 sides.", "So $x = 21$.", r"Then $5x = 105$, and the answer is $\boxed{105}$."]
STRAYS = [RIGHT[0], "So $x = 28$.", r"Then $5x = 140$, and the answer is $\boxed{140}$."]
SYMBOLIC = [LabelledQuestion(f"Find the positive integer $x$ whose double is {n}.", []) for n in range(20)]
STORIES = [
    LabelledQuestion(f"Ann has {n} pens and buys 3 pens for $2. How many has she?", []) for n in range(20)
]


def lessons(*attempts, settings=REAL_ONLY):
    return lessons_of((LabelledQuestion(PROBLEM, [*attempts]), RIGHT), settings)


def trait(lesson, name):
    return lesson.graph.traits[:, PieceTraits._fields.index(name)]


def test_words_tell_the_topic_where_no_symbol_does():
    topic = sort_by_topic(SYMBOLIC + STORIES, 3).topic
    assert topic.is_symbolic("Find the least positive integer with 6 divisors.")
    assert not topic.is_symbolic("Bo has 4 pens and buys 5. How many has he?")


@pytest.mark.parametrize(
    "problem",
    [
        "Ann has 4 pens and buys 3. How many has she?\n(A) 6\n(B) 7\n(C) 8",
        "Anna hat 4 Stifte und kauft noch 3. Wie viele Stifte hat sie jetzt?",
    ],
)
def test_a_story_with_options_or_in_another_language_goes_to_the_claims(problem):
    question = LabelledQuestion(problem, [])
    assert question in sort_by_topic([*SYMBOLIC, *STORIES, question], 3).others


def test_version_1_takes_everything_for_a_story():
    assert sort_by_topic(SYMBOLIC + STORIES, 1) == (SYMBOLIC + STORIES, [], None)


def test_a_wrong_solution_is_blamed_where_it_leaves_the_right_ones():
    taught = lessons(Attempt(RIGHT, True), Attempt(RIGHT, True), Attempt(STRAYS, False))
    (wrong,) = [lesson for lesson in taught if not lesson.right]
    assert (wrong.source, np.flatnonzero(wrong.blamed).tolist()) == (Source.ROUTES, [1, 2])


def test_a_proof_labels_its_step_and_is_hidden():
    slip = [RIGHT[0], r"So $x = 3 \cdot 7 = 22$.", r"Then $5x = 110$, and the answer is $\boxed{110}$."]
    (lesson,) = lessons(Attempt(slip, False))
    assert (lesson.source, trait(lesson, "is_open")[lesson.blamed].tolist()) == (Source.PROOF, [1])


def test_unfinished_twins_are_ranked_and_say_nothing_of_the_whole():
    taught = lessons(Attempt(RIGHT[:2], True), Attempt(STRAYS[:2], False, first_error=1))
    taught += lessons(Attempt(RIGHT, True), Attempt(STRAYS, False))
    for_verdict, for_ranking, _ = weights_of(Syllabus.of([*enumerate(taught)]), REAL_ONLY).T
    assert (for_verdict > 0).tolist() == [False, False, True, True]
    assert for_ranking.all()


def test_a_made_up_error_is_carried_on_and_blamed_where_it_enters():
    working = ["With 14 corners, $x = 21$.", r"So $5x = 5 \cdot 21$, and the answer is $\boxed{5 \cdot 21}$."]
    _, altered = lessons(Attempt(working, True), settings=replace(REAL_ONLY, alterations=1))
    assert (altered.source, altered.right) == (Source.ALTERED, False)
    assert np.flatnonzero(altered.blamed).tolist() == [1]


def test_a_generator_that_is_mostly_right_has_its_errors_count_for_more():
    (right,), (wrong,) = lessons(Attempt(RIGHT, True)), lessons(Attempt(STRAYS, False))
    strong = [lesson._replace(generator="strong") for lesson in [wrong, *[right] * 30]]
    weak = [lesson._replace(generator="weak") for lesson in [*[wrong] * 30, right]]
    weights = weights_of(Syllabus.of([*enumerate(strong + weak)]), REAL_ONLY)[:, 0]
    assert weights[0] > 1 > weights[len(strong)]
