"""Calculator notes, `<<3*4=12>>12`, against themselves and against the text."""

from collections.abc import Iterator

from atomgraph.checks.equality import Outcome, compare
from atomgraph.document import Side, Unary
from atomgraph.reasoning import Reasoning
from atomgraph.report import Finding, FindingKind
from atomgraph.span import Span


def check_annotations(reasoning: Reasoning) -> Iterator[Finding]:
    for sentence in reasoning.document.sentences:
        for span, equation, shown in sentence.annotations:
            if not equation or len(equation.sides) != 2 or equation.sides[0].variables:
                continue
            working, result = equation.sides
            if compare(working, result) is Outcome.FAILS:
                message = f"The calculator note {reasoning.quote(equation.span)} is false."
                yield Finding(FindingKind.FALSE_EQUATION, sentence.step, equation.span, message, proved=True)
            elif shown and not isinstance(result.expression, Unary):
                in_text = Side(shown, shown.span, "=", False, (shown,), ())
                if compare(result, in_text) is compare(in_text, result) is Outcome.FAILS:
                    message = (
                        f"The calculator note gives {reasoning.quote(result.span)}, "
                        f"but the text says {reasoning.quote(shown.span)}."
                    )
                    place = Span(span.start, shown.span.end)
                    yield Finding(FindingKind.ANNOTATION_MISMATCH, sentence.step, place, message, proved=True)
