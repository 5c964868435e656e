"""Many answers, sorted into classes of equal ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from atomgraph.answers.grading import same_stated
from atomgraph.answers.matching import Matcher
from atomgraph.maths.evaluation import sample_value
from atomgraph.maths.tree import Applied, Expr, Symbol, children
from atomgraph.maths.values import size
from atomgraph.parse.answer.measures import without_unit
from atomgraph.parse.answer.question import question_of

_TRIED = 8  # of the commonest classes, and of those with the same digits


def answer_classes(answers: Sequence[str], problem: str = "") -> list[str]:
    """For each answer, the one that names its class: the commonest. Their order does not matter.

    Comparing every pair would take quadratic time. So an answer is tried against the commonest classes, and
    against those whose values begin with the same digits.
    """
    question, counts = question_of(problem), Counter(answers)
    names: dict[str, str] = {}
    commonest: list[str] = []
    by_digits: dict[frozenset[str], list[str]] = defaultdict(list)
    for answer in sorted(counts, key=lambda answer: (-counts[answer], "." in answer, len(answer), answer)):
        tree = question.read(answer)
        parts = Matcher(question).members(question.options.get(answer.strip("() "), tree))
        alike = by_digits[frozenset(digits for part in parts for digits in _digits(part))]
        candidates = dict.fromkeys((*commonest, *alike[:_TRIED]))
        names[answer] = next((name for name in candidates if same_stated(answer, name, question)), answer)
        if names[answer] == answer:
            alike.append(answer)
            commonest = [*commonest, answer][:_TRIED]
    return [names[answer] for answer in answers]


def _digits(expr: Expr) -> Iterator[str]:
    """The first three of each value in it. They survive percent signs, metric units and most rounding."""
    if isinstance(expr, Symbol | Applied):
        return
    if (value := sample_value(without_unit(expr)[0])) is not None:
        yield f"{float(size(value)):.2e}".partition("e")[0]
    else:
        for child in children(expr):
            yield from _digits(child)
