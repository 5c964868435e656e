"""An answer that is given twice, and differently."""

from itertools import pairwise

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import may_be_converted
from atomgraph.language.english import English
from atomgraph.maths.numerals import readable
from atomgraph.report import FindingKind


@rule(
    "two-answers",
    Shape.CONCLUSION,
    Topic.RESULT,
    Example(
        "A shop has 6 shelves of 14 jars. How many jars has it?",
        r"It has \boxed{84} jars. The answer is «48|84».",
    ),
    kind=FindingKind.ANSWER_MISMATCH,
)
def two_answers(link: Link, known: Known) -> Ruling | None:
    """A marked answer that is followed at once by another, with no word to say that it changed."""
    document = link.reasoning.document
    for first, second in pairwise(document.answers):
        between = document.text[first.span.end : second.span.start][:200]
        if first.value is None or second.value is None or not English.only_announces.regex.fullmatch(between):
            continue
        if not may_be_converted(first.value, second.value):
            message = f"The answer is given as {readable(first.value)}, and then as {readable(second.value)}."
            return fails(message, span=second.span)
    return None
