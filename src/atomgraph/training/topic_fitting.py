"""Which questions are stories. A model has a part for those, and a part for all others."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from atomgraph.model.features.v2.domain import shows_symbols, words_of
from atomgraph.model.topic import TopicClassifier, is_plainly_no_story
from atomgraph.parse.text.conventions import is_foreign
from atomgraph.training.examples import LabelledQuestion

_MIN_PROBLEMS = 8  # of each topic, and that a word must occur in
_LEAST_WEIGHT = 0.05
_SYMBOLIC_ODDS = 1.0  # added to the logit, as competition problems without symbols are labelled as stories


class Sorted(NamedTuple):
    stories: list[LabelledQuestion]
    others: list[LabelledQuestion]
    topic: TopicClassifier | None


def sort_by_topic(questions: Sequence[LabelledQuestion], version: int) -> Sorted:
    """Sort questions as the feature version does, so that a stopped run finds its own stories again."""
    if version == 1:
        return Sorted([*questions], [], None)
    is_plain = shows_symbols if version == 2 else is_plainly_no_story
    labels = {question.problem: is_plain(question.problem) for question in questions}
    worded = {problem: label for problem, label in labels.items() if version == 2 or not is_foreign(problem)}
    parts = Sorted([], [], topic := _fit_topic(worded))
    for question in questions:
        is_other = labels[question.problem] or (topic and topic.is_symbolic(question.problem))
        (parts.others if is_other else parts.stories).append(question)
    return parts


def _fit_topic(labels: dict[str, bool]) -> TopicClassifier | None:
    """Learn the words of mathematics from the problems that are plainly no stories, as none has a topic."""
    if min(sum(labels.values()), len(labels) - sum(labels.values())) < _MIN_PROBLEMS:
        return None
    bags = [*map(words_of, labels)]
    spread = Counter(word for bag in bags for word in bag)
    vectoriser = DictVectorizer()
    counts = vectoriser.fit_transform([{w: 1 for w in bag if spread[w] >= _MIN_PROBLEMS} for bag in bags])
    model = LogisticRegression(C=0.5, max_iter=300).fit(counts, [*labels.values()])
    weights = zip(vectoriser.feature_names_, model.coef_[0].round(2).tolist(), strict=True)
    bias = round(float(model.intercept_[0]) + _SYMBOLIC_ODDS, 2)
    return TopicClassifier(bias, {word: weight for word, weight in weights if abs(weight) >= _LEAST_WEIGHT})
