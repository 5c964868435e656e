"""Calculator notes, as GSM8K writes them."""

from fractions import Fraction

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rounding import Precision, is_announced, is_quotient, is_rounded
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.checks.sides import differ
from atomgraph.language.english import English
from atomgraph.linking.claims import Claim
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import evaluate
from atomgraph.maths.tree import contents
from atomgraph.maths.values import sign, size
from atomgraph.parse.prose.syntax import Quantity
from atomgraph.parse.prose.trees import relation_of
from atomgraph.parse.symbols.passages import Passage
from atomgraph.report import FindingKind
from atomgraph.span import Span

_NEGLIGIBLE = 1e-3


@rule(
    "calculator-note",
    Shape.CONCLUSION,
    Topic.RESULT,
    Example("What do 35 crates of 40 hold?", "They hold <<35*40=1400>>«1,450|1,400»."),
    kind=FindingKind.ANNOTATION_MISMATCH,
)
def calculator_note(link: Link, known: Known) -> Ruling | None:
    """A note such as `<<3*4=12>>12` that is false, or whose result is not the number written after it."""
    quote = link.reasoning.quote
    for span, equation, shown in (note for s in link.reasoning.document.sentences for note in s.annotations):
        if not equation or len(equation.sides) != 2 or equation.sides[0].variables:
            continue
        noted = relation_of(equation)
        if _is_false(
            Link(Claim(noted, Passage(noted, span, False, 0), 0, is_prose=True), 0, noted, link.reasoning)
        ):
            return fails(f"The calculator note {quote(equation.span)} is false.", span=equation.span)
        result = equation.sides[1].expression
        if shown and isinstance(result, Quantity) and _is_miscopied(result, shown):
            message = (
                f"The calculator note gives {quote(result.span)}, but the text says {quote(shown.span)}."
            )
            return fails(message, span=Span(span.start, shown.span.end))
    return None


def _is_false(note: Link) -> bool:
    """A calculator does not round to a whole number, unless it is asked to or a remainder is sought."""
    if truth(note.relation) is not Truth.FALSE:
        return False
    short_by = evaluate(note.left) - evaluate(note.right)
    if not size(short_by) < 1 or not numeral_of(note.right) or contents(note.right).has_decimal:
        return not is_rounded(note, Precision())
    document, asked = note.reasoning.document, note.reasoning.document.problem.asked
    seeks_remainder = asked and any(English.seeks_remainder.match(token.text) for token in asked.tokens)
    nearby = document.text[max(0, note.span.start - 80) : note.span.end + 120].lower()
    is_asked = (
        is_announced(note)
        or English.rounds.search(nearby)
        or (seeks_remainder and sign(short_by) > 0 and is_quotient(note.left))
    )
    return not is_asked and bool(size(short_by) > _NEGLIGIBLE)


def _is_miscopied(result: Quantity, shown: Quantity) -> bool:
    coarser = Fraction(1, 10 ** min(result.places, shown.places))
    return abs(result.value - shown.value) >= coarser and differ(result, shown)
