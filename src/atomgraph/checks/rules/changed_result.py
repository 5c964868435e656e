"""A result that the next sentence changes."""

from itertools import pairwise

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import differ
from atomgraph.language.english import English
from atomgraph.parse.prose.syntax import Kind, Quantity, Sentence
from atomgraph.report import FindingKind

_MIN_NAME_WORDS = 2


@rule(
    "changed-result",
    Shape.CONCLUSION,
    Topic.RESULT,
    Example(
        "A shop has 6 shelves of 14 jars. How many jars has it?",
        r"The total cost is 6 * 14 = 84. So the total cost is «48|84».",
    ),
    kind=FindingKind.CHANGED_VALUE,
)
def changed_result(link: Link, known: Known) -> Ruling | None:
    """A result that the next sentence gives again under the same name, as another number."""
    reasoning = link.reasoning
    results = {node.sentence.span: node for node in reasoning.nodes if node.equation and node.sentence}
    for worked, sentence in pairwise(reasoning.document.sentences if results else ()):
        node = results.get(worked.span)
        if (
            not (node and node.result and sentence.quantities)
            or sentence.equations
            or len(worked.equations) > 1
        ):
            continue
        claim = sentence.quantities[-1]
        if sum(token.start >= claim.span.end and token.kind is Kind.WORD for token in sentence.tokens) > 1:
            continue  # "... is 6 inches taller"
        name = _name(sentence, claim)
        if (
            name
            and name == _name(worked, node.result._replace(span=node.span))
            and differ(node.result, claim)
        ):
            found, said = reasoning.quote(node.result.span), reasoning.quote(claim.span)
            return fails(
                f"This was just worked out as {found}, and is now said to be {said}.", span=claim.span
            )
    return None


def _name(sentence: Sentence, value: Quantity) -> tuple[object, ...]:
    """The words that a value is said to be: "the total is ...", or "Ann has ... jars"."""
    tokens = [token for token in sentence.tokens[:40] if token.end <= value.span.start]
    words = [t.quantity.value if t.quantity else t.text for t in tokens if t.kind is not Kind.BREAK]
    words = [word for word in words if word not in English.lead_ins]
    if len(words) > _MIN_NAME_WORDS and words[-1] in English.copulas:
        return tuple(words[:-1])
    return (*words, value.unit) if len(words) == 2 and words[-1] in English.possessing and value.unit else ()
