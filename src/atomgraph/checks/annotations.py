"""Calculator notes, `<<3*4=12>>12`, against themselves and against the text."""

import re
from collections.abc import Iterator

from atomgraph.checks.equality import compare
from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rounding import is_announced, is_quotient
from atomgraph.linking.reasoning import Reasoning
from atomgraph.parse.document import Document
from atomgraph.parse.prose.ambiguities import plain_value
from atomgraph.parse.prose.syntax import Quantity, Side, Unary
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span

_REMAINDER = re.compile(r"\b(?:left|remain|leftover)", re.IGNORECASE)


def check_annotations(reasoning: Reasoning) -> Iterator[Finding]:
    for sentence in reasoning.document.sentences:
        for span, equation, shown in sentence.annotations:
            if not equation or len(equation.sides) != 2 or equation.sides[0].variables:
                continue
            working, result = equation.sides
            if _is_false(working, result, reasoning.document):
                message = f"The calculator note {reasoning.quote(equation.span)} is false."
                yield Finding(
                    FindingKind.FALSE_EQUATION,
                    sentence.step,
                    equation.span,
                    message,
                    proved=True,
                    rule="calculator-note",
                )
            elif shown and not isinstance(result.expression, Unary):
                in_text = Side(shown, shown.span, "=", False, (shown,), ())
                if compare(result, in_text) is compare(in_text, result) is Outcome.FAILS:
                    message = (
                        f"The calculator note gives {reasoning.quote(result.span)}, "
                        f"but the text says {reasoning.quote(shown.span)}."
                    )
                    place = Span(span.start, shown.span.end)
                    yield Finding(
                        FindingKind.ANNOTATION_MISMATCH,
                        sentence.step,
                        place,
                        message,
                        proved=True,
                        rule="calculator-note",
                    )


def _is_false(working: Side, result: Side, document: Document) -> bool:
    """A calculator does not round to a whole number, unless it is asked to or a remainder is sought."""
    outcome, value, claim = compare(working, result), plain_value(working.expression), result.expression
    if outcome is Outcome.ROUNDED and value is not None and isinstance(claim, Quantity) and not claim.places:
        asked = document.problem.asked
        seeks_remainder = (
            asked and _REMAINDER.search(document.problem.text, *asked.span) and claim.value < value
        )
        is_asked = is_announced(document, result.span) or (
            seeks_remainder and is_quotient(working.expression)
        )
        return not is_asked and abs(value - claim.value) > 1e-3
    return outcome is Outcome.FAILS
