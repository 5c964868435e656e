"""Tokens to expressions, by recursive descent. Words between a number and an operator are its unit."""

from collections.abc import Sequence

from atomgraph.language.english import English
from atomgraph.maths.limits import MAX_NESTING, LimitError
from atomgraph.parse.prose.nouns import DIMENSION, SIZES, singular
from atomgraph.parse.prose.operations import OPERATOR_STARTS, OPERATORS, phrase_at
from atomgraph.parse.prose.syntax import Expression, Form, Formula, Kind, Quantity, Token, Unary, Variable
from atomgraph.span import Span

_END = Token(Kind.BREAK, "", -1, -1)
_MAX_UNIT_WORDS = 7
_UNIT_ENDS = (Kind.OPERATOR, Kind.RELATION, Kind.CLOSE)

Parsed = tuple[Expression, int]
"""An expression, and the index of the first token after it."""


class ExpressionParser:
    """Finds the longest expression that starts at a given token."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = [*tokens, _END, _END, _END]  # looking ahead needs no bounds check
        self._unclosed: set[int] = set()  # remembered, or nested failures would cost quadratic time

    def expression(self, index: int, depth: int = 0) -> Parsed | None:
        first = self._operand(index, depth)
        if not first:
            return None
        operands, operators, end = [first[0]], list[str](), first[1]
        while True:
            after_unit = self.skip_unit(end) if operators or not isinstance(first[0], Variable) else end
            operator, start = self._operator(operands, operators, end, after_unit)
            operand = self._operand(start, depth) if operator else None
            if not operand:
                return (Formula(tuple(operands), tuple(operators)) if operators else operands[0]), end
            operators.append(operator)
            operands.append(operand[0])
            end = operand[1]

    def skip_unit(self, index: int) -> int:
        """The index after the unit at `index` ("km/h", "for tea", "(in total)"), if mathematics follows."""
        tokens, end = self.tokens, index
        while end - index <= _MAX_UNIT_WORDS:
            kind, text = tokens[end].kind, tokens[end].text
            if kind is Kind.WORD:
                if text in English.clause_words or (text in OPERATOR_STARTS and self._phrase(end)[0]):
                    return end if text != English.joiner else index
                end += 1
            elif text == "/" and tokens[end + 1].kind is Kind.WORD:
                end += 2
            elif text == "^" and end > index and tokens[end + 1].kind is Kind.NUMBER:
                end += 2  # cm^2
            elif text == "^" and end > index and tokens[end + 1].text == "-" and tokens[end + 2].quantity:
                end += 3
            elif (
                text == "(" and tokens[end - 1].end < tokens[end].start and (remark := self._skip_remark(end))
            ):
                index = end = remark
            else:
                return end if kind in _UNIT_ENDS else index
        return index

    def _skip_remark(self, index: int) -> int | None:
        has_words = False
        for end, token in enumerate(self.tokens[index + 1 : index + 12], index + 1):
            if token.kind is Kind.CLOSE:
                return end + 1 if has_words else None
            if token.kind not in (Kind.WORD, Kind.NUMBER):
                break
            has_words |= token.kind is Kind.WORD
        return None

    def _operator(
        self, operands: list[Expression], operators: list[str], end: int, index: int
    ) -> tuple[str, int]:
        """The operator at `index` ("" for none), and where its right operand starts."""
        tokens, left = self.tokens, operands[-1]
        token, touches = tokens[index], tokens[index - 1].end == tokens[index].start
        if token.kind is Kind.OPERATOR:
            if index > end and token.text == "-" and not touches and token.end == tokens[index + 1].start:
                return "", index  # "adding 5 yields -3 + 5"
            tight = token.text == "/" and touches and token.end == tokens[index + 1].start
            return ("tight /" if tight else "/" if token.text == "÷" else token.text), index + 1
        if token.text in OPERATOR_STARTS:
            operator, start = self._phrase(index)
            if index > end and tokens[start - 1].text == English.than and not _is_measure(left):
                return "", index  # "56 ways to answer with fewer than 3"
            if operator == "of" and not (_multiplies_with_of(left) or operators[-1:] == ["tight /"]):
                return "", index
            return operator, start
        if isinstance(left, Quantity):
            if left.form is Form.MULTIPLIER and token.kind is Kind.NUMBER:
                return "of", index
            if smaller := self._smaller_unit(left, end):
                return "and", smaller
        if index == end and token.kind in (Kind.OPEN, Kind.VARIABLE, Kind.COMMAND):
            if touches and not (isinstance(left, Variable) and token.kind is Kind.OPEN):  # f(2) is no product
                return "juxtaposed", index
            if token.text == "(" and not touches:
                return "aside", index
        return "", index

    def _phrase(self, index: int) -> tuple[str, int]:
        """An operator in words, if an operand follows it."""
        operator, end = phrase_at(OPERATORS, self.tokens, index)
        start = end + (self.tokens[end].text in English.determiners)
        has_operand = self.tokens[start].kind in (Kind.NUMBER, Kind.OPEN, Kind.VARIABLE, Kind.COMMAND)
        return (operator, start) if operator and has_operand else ("", index)

    def _smaller_unit(self, left: Quantity, index: int) -> int | None:
        """Where "45 minutes" starts in "1 hour and 45 minutes"."""
        if left.unit not in DIMENSION or singular(self.tokens[index].text) != left.unit:
            return None
        start = index + 1 + (self.tokens[index + 1].text == English.joiner)
        right = self.tokens[start].quantity
        sizes = SIZES[DIMENSION[left.unit]]
        return (
            start
            if right and right.unit in sizes and right.value * sizes[right.unit] < sizes[left.unit]
            else None
        )

    def _operand(self, index: int, depth: int) -> Parsed | None:
        if depth > MAX_NESTING:
            raise LimitError(f"An expression is nested more than {MAX_NESTING} deep.")
        token = self.tokens[index]
        if token.quantity:
            return (token.quantity, index + 1) if token.quantity.form is not Form.LABEL else None
        if token.kind is Kind.VARIABLE:
            return Variable(token.text, Span(token.start, token.end)), index + 1
        if token.kind is Kind.OPEN:
            return self._group(index, depth + 1)
        if token.text == "frac" and token.kind is Kind.COMMAND:
            top = self._operand(index + 1, depth + 1)
            bottom = top and self._operand(top[1], depth + 1)
            return (Formula((top[0], bottom[0]), ("frac",)), bottom[1]) if top and bottom else None
        if (
            token.text == "+"
            and self.tokens[index + 1].start == token.end
            and self.tokens[index + 1].quantity
        ):
            return self._operand(index + 1, depth)
        is_sign = token.text == "-" and self.tokens[index + 1].text != "-"
        is_root = token.text == "sqrt" and self.tokens[index + 1].kind is not Kind.WORD
        if (is_sign or is_root) and (inner := self._operand(index + 1, depth + 1)):
            if is_root and self.tokens[inner[1]].text == "{":
                return None  # \sqrt[3]{8}
            return Unary(token.text, inner[0]), inner[1]
        return None

    def _group(self, index: int, depth: int) -> Parsed | None:
        inner = None if index in self._unclosed else self.expression(index + 1, depth)
        end = self.skip_unit(inner[1]) if inner else index
        if not inner or self.tokens[end].kind is not Kind.CLOSE:
            self._unclosed.add(index)
            return None
        # Brackets round a sign matter under a power: (-3)^2.
        return (Formula((inner[0],), ()) if isinstance(inner[0], Unary) else inner[0]), end + 1


def _multiplies_with_of(expression: Expression) -> bool:
    """Whether "of" after it multiplies: it does in "20% of 50", and not in "3 of 5" or "6 boxes of 8"."""
    if isinstance(expression, Quantity):
        return expression.unit == "%" or (not expression.unit and expression.value.denominator > 1)
    return isinstance(expression, Formula)


def _is_measure(expression: Expression) -> bool:
    return isinstance(expression, Quantity) and expression.unit in DIMENSION
