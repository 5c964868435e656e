"""Which questions are stories, and which are mathematics in symbols. A model has a part for each."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from atomgraph.model.features.v2.domain import shows_symbols, words_of
from atomgraph.model.symbolic_part import TopicClassifier
from atomgraph.training.examples import LabelledQuestion

_MIN_PROBLEMS = 8  # of each topic, and that a word must occur in
_LEAST_WEIGHT = 0.05
_SYMBOLIC_ODDS = 1.0  # added to the logit, as competition problems without symbols are labelled as stories


class Sorted(NamedTuple):
    stories: list[LabelledQuestion]
    symbolic: list[LabelledQuestion]
    topic: TopicClassifier | None


def sort_by_topic(questions: Sequence[LabelledQuestion], version: int) -> Sorted:
    """Sort questions into stories and symbols. To feature version 1, all are stories."""
    labels = [version > 1 and shows_symbols(question.problem) for question in questions]
    if min(labels.count(True), labels.count(False)) < _MIN_PROBLEMS:
        return Sorted([q for q, label in zip(questions, labels, strict=True) if not label], [], None)
    parts = Sorted([], [], topic := _fit_topic([question.problem for question in questions], labels))
    for question in questions:
        (parts.symbolic if topic.is_symbolic(question.problem) else parts.stories).append(question)
    return parts


def _fit_topic(problems: Sequence[str], labels: Sequence[bool]) -> TopicClassifier:
    """Learn the words of mathematics from the problems that show symbols, as nobody labels them by topic."""
    bags = [*map(words_of, problems)]
    spread = Counter(word for bag in bags for word in bag)
    vectoriser = DictVectorizer()
    counts = vectoriser.fit_transform([{w: 1 for w in bag if spread[w] >= _MIN_PROBLEMS} for bag in bags])
    model = LogisticRegression(C=0.5, max_iter=300).fit(counts, labels)
    weights = zip(vectoriser.feature_names_, model.coef_[0].round(2).tolist(), strict=True)
    bias = round(float(model.intercept_[0]) + _SYMBOLIC_ODDS, 2)
    return TopicClassifier(bias, {word: weight for word, weight in weights if abs(weight) >= _LEAST_WEIGHT})
