"""Guards that find a side of an equation to be only part of what was meant. Such a side cannot fail."""

from collections.abc import Sequence
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.parse.prose.nouns import DIMENSION, singular
from atomgraph.parse.prose.syntax import Expression, Form, Formula, Kind, Quantity, Side, Token, Unary

_MATHEMATICS = (Kind.NUMBER, Kind.VARIABLE, Kind.OPERATOR, Kind.COMMAND, Kind.OPAQUE)
_REACH = 4  # tokens that a guard looks at, on either side


class ParsedSide(NamedTuple):
    """A side that has just been parsed: `tokens[start:end]`. `tokens` are padded at their end."""

    tokens: Sequence[Token]
    expression: Expression
    start: int
    end: int
    after_unit: int
    earlier: Sequence[Side]  # the one before it, if any
    relation: str  # before it
    next_relation: str
    following: Expression | None

    @property
    def first(self) -> int:
        """Where it starts, with any brackets that were opened just before it and never closed."""
        index = self.start
        while self.tokens[index - 1].text == "(":
            index -= 1
        return index

    @property
    def before(self) -> Token:
        return self.tokens[self.first - 1]

    @property
    def recent(self) -> Sequence[Token]:
        return self.tokens[max(0, self.first - _REACH) : self.first]


def is_clipped(side: ParsedSide) -> bool:
    guards = (
        *_ANY_SIDE,
        *(() if side.earlier else _FIRST_SIDE),
        *(_NOT_THE_LAST_SIDE if side.next_relation else _LAST_SIDE),
    )
    return any(guard(side) for guard in guards)


def is_range(expression: Expression) -> bool:
    """Whether it is written like "2-3": no spaces, and the smaller number first."""
    match expression:
        case Formula((Quantity() as low, Quantity() as high), ("-",)):
            return low.span.end + 1 == high.span.start and low.value < high.value
    return False


def _takes_an_operand_for_a_unit(side: ParsedSide) -> bool:
    """The words after a number stand for a value: "1/3 of the boys + 5", "2 more than Tom + 3"."""
    tokens, end = side.tokens, side.after_unit + 1 if side.following else side.end
    for index in range(side.start, end - 1):
        word, next_token = tokens[index].text, tokens[index + 1]
        stands_for_value = word == English.than or (
            word in English.before_what_is_scaled and _scales(tokens[index - 1], word)
        )
        if stands_for_value and next_token.kind is Kind.WORD and not tokens[index + 2].quantity:
            return not (word == English.times and next_token.text in English.frequency)
    return False


def _divides_by_a_name(side: ParsedSide) -> bool:
    """The word under a slash names a value, and is no unit: "1/Rtotal", "12/Req = 3"."""
    return any(
        (amount := number.quantity) is not None
        and (slash.text, name.kind) == ("/", Kind.WORD)
        and not amount.unit
        and singular(name.text) not in DIMENSION
        and (amount.value == 1 or (side.end - side.start == 1 and bool(side.next_relation)))
        for index in range(side.start, side.end)
        for number, slash, name in [side.tokens[index : index + 3]]
    )


def _changes_by_a_share(side: ParsedSide) -> bool:
    """A share is a rise or fall, and no factor: "25 * 20% less"."""
    tokens, end = side.tokens, side.after_unit + 1 if side.following else side.end
    return any(
        tokens[index].text in English.changes and _is_multiplier(tokens[index - 1])
        for index in range(side.start, end - 1)
    )


def _has_a_power_for_a_unit(side: ParsedSide) -> bool:
    """The word after a number works on it: "3 squared + 4"."""
    return any(
        token.quantity and token.quantity.after in English.powers
        for token in side.tokens[side.start : side.end]
    )


def _is_described_by_a_formula(side: ParsedSide) -> bool:
    """The formula after "is" may only describe: "3 times 5 is 2 more than 12"."""
    return side.next_relation in ("is", "yields") and isinstance(side.following, Formula)


def _follows_mathematics(side: ParsedSide) -> bool:
    return side.before.kind in (*_MATHEMATICS, Kind.CLOSE) or side.before.text == "{"


def _may_end_a_longer_number(side: ParsedSide) -> bool:
    """Its first number may have begun earlier: "14, 400", "2 and 1/2"."""
    token = side.tokens[side.first]
    if not side.tokens[side.first - 2].quantity or side.before.start == side.before.end:
        return False
    is_fraction = token.quantity is not None and token.quantity.form is Form.FRACTION
    return (side.before.text == "," and token.end - token.start == 3) or (
        side.before.text == English.joiner and is_fraction
    )


def _ends_a_list(side: ParsedSide) -> bool:
    """The subject is a whole list: "the common denominator for 1/2 and 5/3 is 6"."""
    earlier = side.tokens[max(0, side.first - 3) : side.first - 1]
    has_one_subject = not any(
        token.kind is Kind.RELATION or token.text == English.copula
        for token in side.tokens[max(0, side.first - 2 * _REACH) : side.first]
    )
    is_listed = side.before.text == English.joiner and any(
        token.quantity or token.kind is Kind.CLOSE for token in earlier
    )
    return side.next_relation == "is" and is_listed and has_one_subject


def _starts_inside_a_unit(side: ParsedSide) -> bool:
    """Its first number is part of another's unit: "1 check every 3 months * 4"."""
    first = side.tokens[side.first].quantity
    is_in_words = first is not None and first.form is Form.WORDS and side.before.text in English.prepositions
    is_in_unit = is_in_words or side.before.text in English.inside_a_unit
    return is_in_unit and any(token.quantity for token in side.recent)


def _is_an_argument(side: ParsedSide) -> bool:
    """It touches a word: "round(7/2)"."""
    touches = side.before.kind is Kind.WORD and side.before.end == side.tokens[side.first].start
    return touches and not side.before.is_set_apart


def _follows_an_operation_in_words(side: ParsedSide) -> bool:
    """Words before it work on it: "Ann's share + the last 2 * 5", "the square of 2 + 3"."""
    for token in reversed(side.recent):
        if token.kind is not Kind.WORD or token.text in English.clause_words:
            return token.kind is Kind.OPERATOR or token.text == English.root or _is_multiplier(token)
        is_attached = token is side.before or side.before.text in English.attaching
        if (
            token.text in English.operations_before
            and is_attached
            and not _names_its_own_operation(token, side)
        ):
            return True
    return False


def _names_its_own_operation(verb: Token, side: ParsedSide) -> bool:
    """The verb only announces the sum, and nothing else is added: "add 3 + 4 = 7"."""
    return verb.text in English.naming_an_operation and side.next_relation in ("=", "≈")


def _is_a_second_operand(side: ParsedSide) -> bool:
    """A verb and its first operand stand before it: "divide 42 pens by 21/20 = 40"."""
    earlier = side.tokens[max(0, side.first - 2 * _REACH) : side.first]
    return (
        side.before.text == English.by
        and any(token.quantity for token in side.recent)
        and any(token.text in English.operations_before for token in earlier)
    )


def _only_describes(side: ParsedSide) -> bool:
    """Its numbers only say what is worked out: "the cost of 2 x 4 boards = 10 * 3"."""
    tokens, start = side.tokens, side.start
    before, has_noun = tokens[start - 1], tokens[side.end].kind is Kind.WORD
    after_noun = before.kind is Kind.WORD and before.text not in English.function_words
    if isinstance(side.expression, Quantity):
        return (has_noun or after_noun) and side.expression.form is not Form.FRACTION
    if after_noun and tokens[start].text == "(" and tokens[side.end - 1].text == ")":
        return True  # "$12 for cheese (3 * 4) = 27"
    starts_on_noun = tokens[start + 1].kind is Kind.WORD and before.text not in English.before_an_amount
    in_phrase = before.text in English.prepositions and (has_noun or starts_on_noun)
    return in_phrase and isinstance(side.following, Formula)


def _is_used_rather_than_worked_out(side: ParsedSide) -> bool:
    """The result comes of using it: "we subtract 2 * 3 to get 14", unlike "I did 2 * 3 and got 6"."""
    return (
        side.next_relation == "yields"
        and side.before.kind is Kind.WORD
        and side.before.text not in English.calculating
    )


def _may_be_a_range(side: ParsedSide) -> bool:
    """The dash may mean "to": "pages 10-20 = 11 pages". After "is" or "=", it subtracts."""
    is_stated_value = (
        side.before.text in (English.copula, "=") and side.tokens[side.end].kind is Kind.RELATION
    )
    return is_range(side.expression) and not (is_stated_value or isinstance(side.following, Unary))


def _runs_into_mathematics(side: ParsedSide) -> bool:
    after = side.tokens[side.after_unit]
    is_factor = after.kind is Kind.OPEN and after.start == side.tokens[side.end - 1].end
    return after.kind in _MATHEMATICS or (
        is_factor and side.tokens[side.after_unit + 1].kind is not Kind.WORD
    )


def _is_a_share_of_something(side: ParsedSide) -> bool:
    """The whole is in words: "10 + 5 = 25% of the class". Shares of one whole may still be added."""
    if side.tokens[side.end].text != English.part_of or not isinstance(side.expression, Quantity):
        return False
    only_shares = side.earlier and all(map(_is_fraction_or_percent, side.earlier[-1].quantities))
    return _is_fraction_or_percent(side.expression) and not only_shares


def _precedes_an_operation_in_words(side: ParsedSide) -> bool:
    """Words after it work on it: "= 5 squared", "= 3 times her age", "= 2 more than Tom"."""
    word, next_word = side.tokens[side.end].text, side.tokens[side.end + 1].text
    if word == English.times:
        return next_word in English.after_times
    return word in English.operations and (word not in English.more_or_less or next_word == English.than)


def _counts_numbers(side: ParsedSide) -> bool:
    """Its unit is itself a number: "30 + 40 = 7 tens", "2 * 6 is 3 groups of 4"."""
    word, joiner, number = side.tokens[side.end : side.end + 3]
    is_grouping = word.text in English.groups and joiner.text == English.part_of and bool(number.quantity)
    return word.text in English.counted_numbers or (is_grouping and side.relation != "=")


def _is_a_comparison(side: ParsedSide) -> bool:
    """Here "is" does not equate: "23² is 240 greater than 17²", "3 + 4 is one way to make 7"."""
    if side.relation not in ("is", "yields"):
        return False
    words = []
    for token in side.tokens[side.end : side.end + _REACH]:
        if token.kind is not Kind.WORD or token.text in English.clause_words - English.comparing:
            break
        words.append(token.text)
    number = side.expression
    is_pronoun = isinstance(number, Quantity) and number.value == 1 and number.form is Form.WORDS
    return bool(words) and (is_pronoun or not English.comparing.isdisjoint(words))


def _has_a_number_in_a_name(side: ParsedSide) -> bool:
    """A hyphen ties a word to its first or last number, and is no minus: "carbon-14", "2-door"."""
    return any(
        sign.text == "-"
        and before.end == sign.start == after.start - 1
        and any(each.kind is Kind.WORD and len(each.text) > 2 for each in (before, after))
        and after.kind is not Kind.OPEN
        and (before.kind is not Kind.WORD or not side.tokens[index - 1].quantity)
        for index in range(side.start, side.end)
        for before, sign, after in [side.tokens[index : index + 3]]
    )


def _repeats_an_operand(side: ParsedSide) -> bool:
    """A remark says how often its last term counts: "1 + 2 (for each of the other 9 values)"."""
    tokens = side.tokens[side.start : side.after_unit]
    operators = [index for index, token in enumerate(tokens) if token.kind is Kind.OPERATOR]
    last = tokens[operators[-1] :] if operators else ()
    words = [token.text for token in last]
    return words[:1] in (["+"], ["-"]) and "(" in words and English.each in words


_ANY_SIDE = (
    _takes_an_operand_for_a_unit,
    _divides_by_a_name,
    _changes_by_a_share,
    _has_a_power_for_a_unit,
    _has_a_number_in_a_name,
    _repeats_an_operand,
)
_FIRST_SIDE = (
    _follows_mathematics,
    _may_end_a_longer_number,
    _ends_a_list,
    _starts_inside_a_unit,
    _is_an_argument,
    _follows_an_operation_in_words,
    _is_a_second_operand,
    _only_describes,
    _is_used_rather_than_worked_out,
)
_NOT_THE_LAST_SIDE = (_may_be_a_range, _is_described_by_a_formula)
_LAST_SIDE = (
    _runs_into_mathematics,
    _is_a_share_of_something,
    _precedes_an_operation_in_words,
    _counts_numbers,
    _is_a_comparison,
)


def _scales(token: Token, next_word: str) -> bool:
    return _is_multiplier(token) or (
        token.kind is Kind.NUMBER and next_word in (English.times, English.part_of)
    )


def _is_multiplier(token: Token) -> bool:
    """Whether it can scale what follows, as in "twice the sum 3 + 4" or "20% of the total 30 + 10"."""
    return token.quantity is not None and (
        token.quantity.form is Form.MULTIPLIER or _is_fraction_or_percent(token.quantity)
    )


def _is_fraction_or_percent(quantity: Quantity) -> bool:
    return quantity.unit == "%" or bool(quantity.parts)
