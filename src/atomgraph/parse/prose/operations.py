"""Arithmetic in words: operators, relations, and sentences such as "the sum of 14 and 19 is 33"."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from atomgraph.language.cues import Phrases
from atomgraph.language.english import English
from atomgraph.parse.prose.syntax import Kind, Quantity, Token

OPERATORS, RELATIONS = English.operators, English.relations
OPERATOR_STARTS = frozenset(phrase[0] for phrase in OPERATORS)

RELATION_STARTS = frozenset(phrase[0] for phrase in RELATIONS)
RELATION_MARKS = frozenset(word for phrase in RELATIONS for word in phrase) - English.weak_in_relations

_LONGEST = 5  # words in a phrase
_MAX_UNIT_WORDS = 2
_PARTICLES = frozenset(word for opening in English.calculations for word in opening[1:-1])
_SPELLING = {operator: phrase for phrase, operator in reversed([*OPERATORS.items()])}  # the first listed
_JOINERS = frozenset(opening[-1] for opening in English.calculations)
_OPENING_STARTS = frozenset(opening[0] for opening in English.calculations)


def phrase_at(table: Phrases, tokens: Sequence[Token], index: int) -> tuple[str, int]:
    """The meaning of the longest phrase at `index` ("" for none), and the index after it."""
    words = tuple([token.text for token in tokens[index : index + _LONGEST]])
    for length in range(len(words), 0, -1):
        if meaning := table.get(words[:length]):
            return meaning, index + length
    return "", index


def with_infix_operators(tokens: Sequence[Token]) -> Sequence[Token]:
    """Rewrite "subtracting 29 from 84 gives 55" as "29 subtracted from 84 gives 55", and the like."""
    if _OPENING_STARTS.isdisjoint([token.text for token in tokens]):
        return tokens
    rewritten, index = list[Token](), 0
    while index < len(tokens):
        found = tokens[index].text in _OPENING_STARTS and _calculation_at(tokens, index)
        infix, index = found or ([tokens[index]], index + 1)
        rewritten += infix
    return rewritten


def _calculation_at(tokens: Sequence[Token], start: int) -> tuple[list[Token], int] | None:
    """The tokens to put in place of "verb A joiner B", if a relation and a number follow it."""
    first = start + 1 + (_text(tokens, start + 1) in _PARTICLES)
    left = _amount_at(tokens, first)
    right = left and _amount_at(tokens, left[1] + 1)
    if not left or not right or _is_part_of_more(tokens, start):
        return None
    joiner, end = tokens[left[1]], right[1] + (_text(tokens, right[1]) == English.together)
    operator = English.calculations.get((*(token.text for token in tokens[start:first]), joiner.text))
    after_comma = end + (_text(tokens, end) == ",")
    relation, result = phrase_at(RELATIONS, tokens, after_comma)
    if _text(tokens, after_comma) == "=":
        relation, result = "=", after_comma + 1
    if not operator or not relation or (operator == "over" and _text(tokens, after_comma) == English.leaves):
        return None
    if operator == "difference":
        operator = "minus" if left[0] >= right[0] or _text(tokens, result) == "-" else "from"
    words = [replace(joiner, text=word) for word in _SPELLING[operator]]
    before = replace(tokens[first], start=tokens[start].start)  # so that a quotation includes the verb
    pause = Token(Kind.PAUSE, ",", before.start, before.start)
    return [pause, before, *words, tokens[left[1] + 1]], after_comma


def _amount_at(tokens: Sequence[Token], index: int) -> tuple[Fraction, int] | None:
    """A plain number, and the index after its unit. "Adding 10% to 50" is not plain."""
    quantity: Quantity | None = tokens[index].quantity if index < len(tokens) else None
    if not quantity or quantity.is_label or quantity.unit == "%":
        return None
    end = index + 1
    while end <= index + _MAX_UNIT_WORDS and end < len(tokens) and _is_unit_word(tokens[end]):
        end += 1
    return quantity.value, end


def _is_unit_word(token: Token) -> bool:
    closed_classes = (
        English.clause_words,
        English.prepositions,
        _JOINERS,
        RELATION_STARTS,
        OPERATOR_STARTS,
        (English.together,),
    )
    return token.kind is Kind.WORD and not any(token.text in words for words in closed_classes)


def _is_part_of_more(tokens: Sequence[Token], start: int) -> bool:
    """Whether more is done with the result, as in "twice the sum of 3 and 4"."""
    before = start - 1 - (_text(tokens, start - 1) in English.determiners)
    if before < 0:
        return False
    return (
        tokens[before].kind in (Kind.NUMBER, Kind.OPERATOR)
        or tokens[before].text in English.acting_on_a_result
    )


def _text(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""
