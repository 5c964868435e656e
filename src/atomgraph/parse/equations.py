"""The equations in a sentence, and whether each side was read whole."""

from collections.abc import Iterator, Sequence

from atomgraph.parse.document import (
    Equation,
    Expression,
    Form,
    Formula,
    Kind,
    Quantity,
    Side,
    Token,
    Unary,
    Variable,
)
from atomgraph.parse.expressions import ExpressionParser, Parsed
from atomgraph.parse.words import CLAUSE_WORDS, FUNCTION_WORDS, PREPOSITIONS, word_set
from atomgraph.span import Span

_STARTS = (Kind.NUMBER, Kind.VARIABLE, Kind.OPEN, Kind.COMMAND)
_MATHEMATICS = (Kind.NUMBER, Kind.VARIABLE, Kind.OPERATOR, Kind.COMMAND, Kind.OPAQUE)
_PROSE = {Kind.WORD, Kind.NUMBER, Kind.PAUSE, Kind.STOP, Kind.BREAK}
_RELATION_WORDS = word_set("is equals gives makes")
_HEDGES = word_set("about approximately approx around roughly nearly almost")
# Words that work on the expression beside them, which then is not the whole side.
_OPERATIONS = word_set("cubed divided halved less minus more multiplied plus squared times")
_OPERATIONS_BEFORE = _OPERATIONS | word_set("average cube difference digits mean square")
_CHANGES = word_set("decrease discount higher increase less lower markup more off raise")
_REMAINDER_WORDS = word_set("with a and of , ( remainder r R rem")
_ARITHMETIC = frozenset({"+", "-", "*", "/", "tight /", "frac", "^", "juxtaposed"})


def find_equations(tokens: Sequence[Token]) -> Iterator[Equation]:
    """Chains of equations, and expressions in symbols that stand alone."""
    if not _may_calculate(tokens):
        return
    reader, index = _Reader(tokens), 0
    while index < len(tokens):
        token = tokens[index]
        signed = (token.text == "-" or (token.text == "+" and not index)) and token.end == reader.tokens[
            index + 1
        ].start
        if (token.kind in _STARTS or signed) and (found := reader.equation(index)):
            equation, index = found
            if len(equation.sides) > 1 or _is_calculation(equation.sides[0].expression):
                yield equation
        else:
            index += 1


def _may_calculate(tokens: Sequence[Token]) -> bool:
    """Most sentences are prose with a number or two, and are not worth parsing."""
    kinds = {token.kind for token in tokens}
    if Kind.NUMBER not in kinds:
        return Kind.RELATION in kinds
    return not kinds <= _PROSE or any(token.text in _RELATION_WORDS for token in tokens)


def _is_calculation(expression: Expression) -> bool:
    """Whether it works something out. A range does not, nor does a fraction such as 7/2."""
    match expression:
        case Formula((Quantity(places=0) as top, Quantity(places=0) as bottom), ("frac" | "tight /",)):
            return bool(bottom.value) and top.value % bottom.value == 0
        case Formula(_, operators):
            return not _ARITHMETIC.isdisjoint(operators) and not _is_range(expression)
    return False


def _is_range(expression: Expression) -> bool:
    """Whether it is written like "2-3": no spaces, and the smaller number first."""
    match expression:
        case Formula((Quantity() as low, Quantity() as high), ("-",)):
            return low.span.end + 1 == high.span.start and low.value < high.value
    return False


class _Reader(ExpressionParser):
    def equation(self, index: int) -> tuple[Equation, int] | None:
        parsed = self.expression(index)
        if not parsed:
            return None
        tokens, sides, relation = self.tokens, list[Side](), ""
        expression, end = parsed
        if tokens[end].kind is Kind.STOP and isinstance(expression, Quantity):
            return None
        if index == 0 or tokens[index - 1].kind is Kind.BREAK:
            expression = _with_bullet(expression)
        while True:
            next_relation, start = self._relation(expression, index, end)
            following = self.expression(start) if next_relation else None
            if following and next_relation == "is" and (sides or any(_variables(expression, following[0]))):
                following, next_relation = None, ""
            describes = following and next_relation == "is" and isinstance(following[0], Formula)
            if not following and not sides and not isinstance(expression, Formula):
                return None
            clipped = self._hides_an_operand(index, self.skip_unit(end) + 1 if following else end)
            clipped |= not sides and (
                self._clipped_before(index) or self._is_label(expression, index, end, following)
            )
            clipped |= (
                self._clipped_after(expression, end, sides) if not next_relation else _is_range(expression)
            )
            sides.append(self._side(expression, index, end, relation, clipped or bool(describes)))
            if not following:
                break
            (expression, end), index, relation = following, start, next_relation
        remainder = self._remainder(end) if len(sides) > 1 else None
        if remainder:
            sides[-1] = sides[-1]._replace(clipped=False)
        span = Span(sides[0].span.start, remainder.span.end if remainder else sides[-1].span.end)
        return Equation(tuple(sides), span, remainder), end

    def _side(self, expression: Expression, start: int, end: int, relation: str, clipped: bool) -> Side:
        leaves = [*_leaves(expression)]
        quantities = tuple(leaf for leaf in leaves if isinstance(leaf, Quantity))
        variables = tuple(leaf for leaf in leaves if isinstance(leaf, Variable))
        span = Span(self.tokens[start].start, self.tokens[end - 1].end)
        return Side(expression, span, relation, clipped, quantities, variables)

    def _relation(self, left: Expression, start: int, end: int) -> tuple[str, int]:
        """The relation after the side at `start:end` ("" for none), and where the next side starts."""
        tokens = self.tokens
        index = end if isinstance(left, Variable) else self.skip_unit(end)
        if tokens[index].kind is Kind.RELATION:
            relation, index = tokens[index].text, index + 1
        elif isinstance(left, Formula):
            relation, index = self._relation_in_words(
                index, index > end or tokens[start - 1].text in PREPOSITIONS
            )
        else:
            return "", end
        if relation and tokens[index].text in _HEDGES:
            return "≈", index + 1
        return relation, index

    def _relation_in_words(self, index: int, in_phrase: bool) -> tuple[str, int]:
        tokens = self.tokens
        after_comma = index + (tokens[index].text == ",")
        if tokens[after_comma].text == "which":
            index, in_phrase = after_comma + 1, False
        word = tokens[index].text
        if word == "is" and tokens[index + 1].text == "equal" and tokens[index + 2].text == "to":
            return "=", index + 3
        if word == "equals":
            return "=", index + 1
        # "The price of 2 + 3 pens is $10" is no equation.
        return ("is", index + 1) if word in ("is", "gives", "makes") and not in_phrase else ("", index)

    def _hides_an_operand(self, start: int, end: int) -> bool:
        """In "1/3 of the boys + 5" and "2 more than Tom + 3", the words taken for a unit are a value."""
        tokens = self.tokens
        for index in range(start, end - 1):
            word, next_token = tokens[index].text, tokens[index + 1]
            stands_for_value = word == "than" or (
                word in ("of", "times", "the", "as") and _scales(tokens[index - 1], word)
            )
            if stands_for_value and next_token.kind is Kind.WORD and not tokens[index + 2].quantity:
                return not (word == "times" and next_token.text in ("a", "per", "each"))
            if word in _CHANGES and _is_multiplier(tokens[index - 1]):
                return True  # "25 * 20% less"
        return False

    def _is_label(self, expression: Expression, start: int, end: int, following: Parsed | None) -> bool:
        """In "the cost of 2 x 4 boards = 10 * 3", the first numbers only describe what is worked out."""
        before, has_noun = self.tokens[start - 1], self.tokens[end].kind is Kind.WORD
        after_noun = before.kind is Kind.WORD and before.text not in FUNCTION_WORDS
        if isinstance(expression, Quantity):
            return (has_noun or after_noun) and expression.form is not Form.FRACTION
        if after_noun and self.tokens[start].text == "(" and self.tokens[end - 1].text == ")":
            return True  # "$12 for cheese (3 * 4) = 27"
        starts_on_noun = self.tokens[start + 1].kind is Kind.WORD and before.text not in ("of", "to")
        in_phrase = before.text in PREPOSITIONS and (has_noun or starts_on_noun)
        return in_phrase and bool(following and isinstance(following[0], Formula))

    def _clipped_before(self, index: int) -> bool:
        tokens = self.tokens
        while tokens[index - 1].text == "(":
            index -= 1  # a bracket that was never closed
        before = tokens[index - 1]
        if before.text == "," and tokens[index - 2].quantity and tokens[index].end - tokens[index].start == 3:
            return True  # "14, 400" may be one number
        if before.kind in (*_MATHEMATICS, Kind.CLOSE) or before.text == "{":
            return True
        if before.text in ("every", "per") and any(
            token.quantity for token in tokens[max(0, index - 4) : index]
        ):
            return True  # "1 check every 3 months * 4"
        if before.kind is Kind.WORD and before.end == tokens[index].start:
            return True  # round(7/2)
        first = tokens[index].quantity
        if before.text == "and" and first and first.form is Form.FRACTION and tokens[index - 2].quantity:
            return True
        # An operator may have an operand in words: "Ann's share + the last 2 * 5".
        for token in reversed(tokens[max(0, index - 4) : index]):
            if token.kind is not Kind.WORD or token.text in CLAUSE_WORDS:
                return token.kind is Kind.OPERATOR or token.text == "root" or _is_multiplier(token)
            if token.text in _OPERATIONS_BEFORE and (
                token is before or before.text in ("of", "than", "by", "the")
            ):
                return True
        return False

    def _clipped_after(self, expression: Expression, end: int, earlier: list[Side]) -> bool:
        tokens = self.tokens
        after = tokens[self.skip_unit(end)]
        if after.kind in _MATHEMATICS or (after.kind is Kind.OPEN and after.start == tokens[end - 1].end):
            return True
        word, next_word = tokens[end].text, tokens[end + 1].text
        if word == "of":  # "10 + 5 = 25% of the class"
            only_shares = earlier and all(map(_is_fraction_or_percent, earlier[-1].quantities))
            return (
                isinstance(expression, Quantity) and _is_fraction_or_percent(expression) and not only_shares
            )
        if word == "times":
            return next_word in ("as", "the", "more", "her", "his", "that")
        return word in _OPERATIONS and (word not in ("more", "less") or next_word == "than")

    def _remainder(self, index: int) -> Quantity | None:
        named = False
        for token in self.tokens[index : index + 7]:
            if token.quantity:
                return token.quantity if named else None
            named |= token.text in ("remainder", "r", "R", "rem")
            if token.text not in _REMAINDER_WORDS:
                break
        return None


def _scales(token: Token, next_word: str) -> bool:
    return _is_multiplier(token) or (token.kind is Kind.NUMBER and next_word in ("times", "of"))


def _is_multiplier(token: Token) -> bool:
    """Whether it can scale what follows, as in "twice the sum 3 + 4" or "20% of the total 30 + 10"."""
    return token.quantity is not None and (
        token.quantity.form is Form.MULTIPLIER or _is_fraction_or_percent(token.quantity)
    )


def _is_fraction_or_percent(quantity: Quantity) -> bool:
    return quantity.unit == "%" or bool(quantity.parts)


def _with_bullet(expression: Expression) -> Expression:
    match expression:
        case Formula((Unary("-", Quantity() as first), *rest), operators) if first.unit:
            return Formula((Unary("bullet", first), *rest), operators)
    return expression


def _variables(*expressions: Expression) -> Iterator[Variable]:
    return (leaf for expression in expressions for leaf in _leaves(expression) if isinstance(leaf, Variable))


def _leaves(expression: Expression) -> Iterator[Quantity | Variable]:
    if isinstance(expression, Formula):
        for operand in expression.operands:
            yield from _leaves(operand)
    elif isinstance(expression, Unary):
        yield from _leaves(expression.operand)
    else:
        yield expression
