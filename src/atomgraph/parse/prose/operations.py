"""Arithmetic in words: operators, relations, and sentences such as "the sum of 14 and 19 is 33"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from atomgraph.language.cues import word_set
from atomgraph.language.english import English
from atomgraph.parse.prose.syntax import Kind, Quantity, Token

Phrases = Mapping[tuple[str, ...], str]


def phrases(spellings: Mapping[str, str]) -> Phrases:
    """From each meaning's phrases, parted by commas, to each phrase's meaning."""
    return {tuple(phrase.split()): key for key, listed in spellings.items() for phrase in listed.split(",")}


OPERATORS = phrases(
    {
        "plus": "plus, add, added to, more than, increased by",
        "minus": "minus, take away, takeaway, subtract, less, decreased by, reduced by",
        "from": "less than, fewer than, subtracted from, taken from, taken away from",
        "times": "times, multiplied by, multiplied with, multiply by, times by, timesed by, lots of",
        "over": "divided by, divide by, shared by, shared between, shared among, split between",
        "of": "of",
        "^": "to the power of, to the power, raised to the power of",
    }
)
OPERATOR_STARTS = frozenset(phrase[0] for phrase in OPERATORS)

# "is" may also describe, and "yields" may tell what was done with the value. See `clipping`.
RELATIONS = phrases(
    {
        "=": "equals, is equal to, equal, are equal to",
        "is": "is, gives, makes, make, gives us, gives me, gives you, gives a total of, comes to,"
        "comes out to, works out to, works out at, works out as, results in, yields, totals, adds up to,"
        "simplifies to, reduces to, would be, will be, was, leaves, leaves us with",
        "yields": "and got, and get, and i got, and i get, and we get, and we got, and you get, to get,"
        "we get, i get, i got, you get, giving, getting",
    }
)
RELATION_STARTS = frozenset(phrase[0] for phrase in RELATIONS)
RELATION_MARKS = frozenset(word for phrase in RELATIONS for word in phrase) - word_set(
    "a and are at as i in me of out to total up us we with you"
)

_LONGEST = 5  # words in a phrase
_MAX_UNIT_WORDS = 2
# The words that open a calculation, the word between its two numbers, and what is done with them.
_OPENINGS = {
    (*opening.split(), joiner): operator
    for openings, joiners, operator in (
        ("sum of, total of, add, adding, added, add up, adding up, add together", "and", "plus"),
        ("add, adding, added", "to", "plus"),
        ("subtract, subtracting, subtracted, take, taking, took, take away, taking away", "from", "from"),
        ("took away, removing, deducting", "from", "from"),
        ("difference between, difference of", "and", "difference"),
        ("product of", "and", "times"),
        ("multiply, multiplying, multiplied", "by and with", "times"),
        ("quotient of", "and", "over"),
        ("divide, dividing, divided", "by", "over"),
        ("share, sharing, shared, split, splitting", "between among", "over"),
    )
    for opening in openings.split(",")
    for joiner in joiners.split()
}
_JOINERS = frozenset(opening[-1] for opening in _OPENINGS)
_OPENING_STARTS = frozenset(opening[0] for opening in _OPENINGS)
_SPELLING = {
    "plus": "plus",
    "minus": "minus",
    "from": "subtracted from",
    "times": "times",
    "over": "divided by",
}
_ACT_ON_A_RESULT = English.prepositions - {"after"} | word_set("plus minus times and square cube")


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
    first = start + 1 + (_text(tokens, start + 1) in ("of", "between", "up", "away", "together"))
    left = _amount_at(tokens, first)
    right = left and _amount_at(tokens, left[1] + 1)
    if not left or not right or _is_part_of_more(tokens, start):
        return None
    joiner, end = tokens[left[1]], right[1] + (_text(tokens, right[1]) == "together")
    operator = _OPENINGS.get((*(token.text for token in tokens[start:first]), joiner.text))
    after_comma = end + (_text(tokens, end) == ",")
    relation, result = phrase_at(RELATIONS, tokens, after_comma)
    if _text(tokens, after_comma) == "=":
        relation, result = "=", after_comma + 1
    if not operator or not relation or (operator == "over" and _text(tokens, after_comma) == "leaves"):
        return None
    if operator == "difference":
        operator = "minus" if left[0] >= right[0] or _text(tokens, result) == "-" else "from"
    words = [replace(joiner, text=word) for word in _SPELLING[operator].split()]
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
        ("together",),
    )
    return token.kind is Kind.WORD and not any(token.text in words for words in closed_classes)


def _is_part_of_more(tokens: Sequence[Token], start: int) -> bool:
    """As in "twice the sum of 3 and 4", or "doubling it and adding 3 to 4"."""
    before = start - 1 - (_text(tokens, start - 1) in English.determiners)
    if before < 0:
        return False
    return tokens[before].kind in (Kind.NUMBER, Kind.OPERATOR) or tokens[before].text in _ACT_ON_A_RESULT


def _text(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""
