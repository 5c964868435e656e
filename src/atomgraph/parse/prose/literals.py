"""Signed numbers and fractions among a sentence's tokens."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from atomgraph.parse.prose.syntax import Form, Quantity, Token
from atomgraph.span import Span


class Literal(NamedTuple):
    """`end` is the index of the token after it."""

    value: Fraction
    unit: str
    span: Span
    end: int


def literals(tokens: Sequence[Token]) -> Iterator[Literal]:
    index = 0
    while index < len(tokens):
        token, touches_next = (
            tokens[index],
            index + 1 < len(tokens) and tokens[index + 1].start == tokens[index].end,
        )
        is_sign = token.text == "-" and touches_next and not (index and tokens[index - 1].quantity)
        is_number = token.quantity and token.quantity.form not in (Form.LABEL, Form.MULTIPLIER)
        literal = _literal(tokens, index) if is_sign or is_number or token.text == "frac" else None
        is_exponent = (
            "^" in [before.text for before in tokens[max(0, index - 2) : index] if before.text != "{"][-1:]
        )
        if literal and not is_exponent:
            yield literal
        index = literal.end if literal else index + 1


def _literal(tokens: Sequence[Token], start: int) -> Literal | None:
    sign = -1 if tokens[start].text == "-" else 1
    first = start + (sign < 0)
    places = [index for index in range(first, min(first + 7, len(tokens))) if tokens[index].text not in "{}"]
    match [tokens[index].quantity or tokens[index].text for index in places[:3]]:
        case ["frac", Quantity() as top, Quantity() as bottom] | [
            Quantity() as top,
            "/" | "÷",
            Quantity() as bottom,
        ]:
            if not bottom.value:
                return None
            value, unit, last = top.value / bottom.value, bottom.unit, places[2]
            last += tokens[first].text == "frac" and last + 1 < len(tokens) and tokens[last + 1].text == "}"
        case [Quantity() as number, *_] if not (
            number.form is Form.LABEL and number.parts
        ):  # not a clock time
            value, unit, last = number.value, number.unit, places[0]
        case _:
            return None
    return Literal(sign * value, unit, Span(tokens[start].start, tokens[last].end), last + 1)
