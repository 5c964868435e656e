"""The rules that need more than the solution. They run where that evidence is, and are described here."""

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Topic
from atomgraph.report import FindingKind


@rule(
    "missing-premise",
    Shape(0),
    Topic(0),
    Example(
        "A shop has 6 shelves of 14 jars and sells 19. How many are left?",
        "6 * 14 = 84\n84 - 19 = 65",
        '{"dependencies": [[-1], [-1«|, 0»]]}',
    ),
    kind=FindingKind.MISSING_DEPENDENCY,
)
def missing_premise(link: Link, known: Known) -> None:
    """With declared premises: a step that uses a value which none of its premises holds."""


@rule(
    "wrong-answer",
    Shape(0),
    Topic(0),
    Example("How many jars are on 6 shelves of 14?", "The answer is «48|84».", '{"reference": "84"}'),
    kind=FindingKind.WRONG_ANSWER,
)
def wrong_answer(link: Link, known: Known) -> None:
    """With a gold answer: a final answer that differs from it."""
