"""A fraction that is put in other terms: "6/8 can be simplified to 3/4", or "convert 6/8 to 30/40"."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.parse.prose.operations import phrase_at
from atomgraph.parse.prose.syntax import Form, Kind, Token

_MAX_UNIT_WORDS = 4


class _Fraction(NamedTuple):
    tokens: list[Token]
    terms: tuple[object, ...]  # numerator and denominator
    words: list[str]  # that follow it, as "of an hour" may
    end: int


def with_restatements_as_equations(tokens: Sequence[Token]) -> Sequence[Token]:
    if len([token for token in tokens if token.text == "/" or (token.quantity and token.quantity.parts)]) < 2:
        return tokens
    rewritten, index = list[Token](), 0
    while index < len(tokens):
        equation, index = _restatement_at(tokens, index) or ([tokens[index]], index + 1)
        rewritten += equation
    return rewritten


def _restatement_at(tokens: Sequence[Token], start: int) -> tuple[list[Token], int] | None:
    before = [token.text for token in tokens[max(0, start - 3) : start]]
    left = _fraction_at(tokens, start)
    if not left or (start and _ends_part_of_a_formula(tokens[start - 1])):
        return None
    if not English.converting.isdisjoint(before) and not English.converted_to.isdisjoint(left.words[:1]):
        unit, end = list[str](), left.end + 1
    else:
        unit = left.words if left.words[:1] == [English.part_of] else []
        relation, end = phrase_at(English.same_as, tokens, left.end + len(unit))
        if not relation or (not unit and end == left.end + 1):
            return None  # a bare "=" needs no rewriting
    right = _fraction_at(tokens, end)
    if not right or right.terms == left.terms[::-1] or not _has_unit(right, unit):
        return None  # a divisor is "converted" to its reciprocal
    equals = Token(Kind.RELATION, "=", tokens[end - 1].start, tokens[end - 1].end)
    return [*left.tokens, equals, *right.tokens], right.end + len(unit)


def _ends_part_of_a_formula(token: Token) -> bool:
    """Whether the fraction after it is an operand, as 1/3 is in "the sum of 1/2 and 1/3 is equal to 5/6"."""
    return token.kind is Kind.OPERATOR or token.text in English.before_an_operand


def _has_unit(fraction: _Fraction, unit: list[str]) -> bool:
    return fraction.words == unit if unit else fraction.words[:1] != [English.part_of]


def _fraction_at(tokens: Sequence[Token], start: int) -> _Fraction | None:
    """A fraction, bare or in brackets, with no unit of its own."""
    is_bracketed = start < len(tokens) and tokens[start].text == "("
    first = start + is_bracketed
    match tokens[first : first + 3]:
        case [Token(quantity=top), Token(text="/"), Token(quantity=bottom)] if top and bottom:
            terms: tuple[object, ...] = top.value, bottom.value
            end = first + 3
        case [Token(quantity=number), *_] if number and number.form is Form.FRACTION:
            terms, end = number.parts[1:], first + 1
        case _:
            return None
    if is_bracketed and [token.text for token in tokens[end : end + 1]] != [")"]:
        return None
    end += is_bracketed
    words = []
    for token in tokens[end : end + _MAX_UNIT_WORDS]:
        if token.kind is not Kind.WORD:
            break
        words.append(token.text)
    return _Fraction([*map(_without_false_unit, tokens[start:end])], terms, words, end)


def _without_false_unit(token: Token) -> Token:
    """The lexer takes the verb of "6/8 simplifies to" for a unit."""
    number = token.quantity
    is_verb = number and number.after in English.restating_verbs
    return replace(token, quantity=number._replace(unit="")) if number and is_verb else token
