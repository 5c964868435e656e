"""Which equations of a sentence become atoms, and the value that each arrives at."""

from fractions import Fraction

from atomgraph.parse.prose.syntax import Equation, Form, Formula, Quantity, Sentence, Unary
from atomgraph.parse.prose.trees import plain_value


def computations(sentence: Sentence) -> list[tuple[Equation, Quantity | None]]:
    """The equations that work something out. A calculator note counts where the text shows no working."""
    if not (sentence.equations or sentence.annotations):
        return []
    visible = [e for e in sentence.equations if (len(e.sides) > 1 and _calculates(e)) or e.sides[0].variables]
    visible = visible or ([] if sentence.annotations else [*sentence.equations])
    found: list[tuple[Equation, Quantity | None]] = [(e, None) for e in visible if _calculates(e)]
    if not sentence.annotations:
        return found
    ends = {equation.span.end for equation, _ in found if not equation.sides[0].clipped}
    for note in sentence.annotations:
        if note.equation and _calculates(note.equation) and not (note.shown and note.shown.span.end in ends):
            found.append((note.equation, note.shown))
    return sorted(found, key=lambda pair: pair[0].span.start)


def _calculates(equation: Equation) -> bool:
    """Whether it works something out. "1 hour = 60 minutes" does not."""
    first = equation.sides[0].expression
    return any(not isinstance(side.expression, Quantity) for side in equation.sides) or (
        isinstance(first, Quantity) and first.form is Form.FRACTION
    )


def result_of(equation: Equation) -> tuple[Fraction | None, Quantity | None]:
    """The value that an equation arrives at, and the number that writes it."""
    last = equation.sides[-1]
    if any(side.variables and isinstance(side.expression, Formula) for side in equation.sides[-2:]):
        return None, None
    if last.variables and len(equation.sides) > 1:
        last = equation.sides[-2]  # 13 = x
    match last.expression:
        case Quantity() as result:
            return result.value, result
        case Unary("-", Quantity() as result):
            return -result.value, result
    return plain_value(last.expression), None
