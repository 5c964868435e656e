"""The equations in a sentence."""

from collections.abc import Iterator, Sequence
from functools import partial

from atomgraph.language.english import English
from atomgraph.parse.prose.clipping import ParsedSide, is_clipped, is_range
from atomgraph.parse.prose.formulas import ExpressionParser
from atomgraph.parse.prose.operations import RELATION_MARKS, RELATIONS, phrase_at, with_infix_operators
from atomgraph.parse.prose.restatements import with_restatements_as_equations
from atomgraph.parse.prose.syntax import (
    Equation,
    Expression,
    Formula,
    Kind,
    Quantity,
    Side,
    Token,
    Unary,
    Variable,
)
from atomgraph.span import Span

_STARTS = (Kind.NUMBER, Kind.VARIABLE, Kind.OPEN, Kind.COMMAND)
_PROSE = {Kind.WORD, Kind.NUMBER, Kind.PAUSE, Kind.STOP, Kind.BREAK}
_REMAINDER_REACH = 9  # tokens
_ARITHMETIC = frozenset({"+", "-", "*", "/", "tight /", "frac", "^", "juxtaposed"})


def find_equations(tokens: Sequence[Token]) -> Iterator[Equation]:
    """Chains of equations, and expressions in symbols that stand alone."""
    tokens = with_restatements_as_equations(tokens)
    if not _may_calculate(tokens):
        return
    tokens = with_infix_operators(tokens)
    reader, index = _Reader(tokens), 0
    while index < len(tokens):
        may_start = tokens[index].kind in _STARTS or reader.is_sign(index)
        if may_start and (found := reader.equation(index)):
            equation, index = found
            if len(equation.sides) > 1 or _is_calculation(equation.sides[0].expression):
                yield equation
        else:
            index += 1


def _may_calculate(tokens: Sequence[Token]) -> bool:
    """Most sentences are prose with a number or two, and are not worth parsing."""
    kinds = [token.kind for token in tokens]
    if Kind.NUMBER not in kinds:
        return Kind.RELATION in kinds
    if not _PROSE.issuperset(kinds):
        return True
    return kinds.count(Kind.NUMBER) > 2 and any(token.text in RELATION_MARKS for token in tokens)


def _is_calculation(expression: Expression) -> bool:
    """Whether it works something out. A range does not, nor does a fraction such as 7/2."""
    match expression:
        case Formula((Quantity(places=0) as top, Quantity(places=0) as bottom), ("frac" | "tight /",)):
            return bool(bottom.value) and top.value % bottom.value == 0
        case Formula(_, operators):
            return not _ARITHMETIC.isdisjoint(operators) and not is_range(expression)
    return False


class _Reader(ExpressionParser):
    def is_sign(self, index: int) -> bool:
        token = self.tokens[index]
        return (token.text == "-" or (token.text == "+" and not index)) and (
            token.end == self.tokens[index + 1].start
        )

    def equation(self, start: int) -> tuple[Equation, int] | None:
        parsed = self.expression(start)
        if not parsed:
            return None
        sides, relation, (expression, end) = list[Side](), "", parsed
        if start == 0 or self.tokens[start - 1].kind is Kind.BREAK:
            expression = _with_bullet(expression)
        while True:
            next_relation, next_start = self._relation(expression, start, end)
            following = self.expression(next_start) if next_relation else None
            if following and _is_prose_relation(next_relation, sides, expression, following[0]):
                following, next_relation = None, ""
            if not following and not sides and not isinstance(expression, Formula):
                return None
            candidate = ParsedSide(
                self.tokens, expression, start, end, self.skip_unit(end), sides[-1:], relation, next_relation,
                following[0] if following else None,
            )  # fmt: skip
            sides.append(self._side(candidate))
            if not following:
                break
            (expression, end), start, relation = following, next_start, next_relation
        remainder = self._remainder(end) if len(sides) > 1 else None
        if remainder:
            sides[-1] = sides[-1]._replace(test_for_clipping=None)
        span = Span(sides[0].span.start, remainder.span.end if remainder else sides[-1].span.end)
        return Equation(tuple(sides), span, remainder), end

    def _side(self, side: ParsedSide) -> Side:
        leaves = [*_leaves(side.expression)]
        return Side(
            side.expression,
            Span(self.tokens[side.start].start, self.tokens[side.end - 1].end),
            "is" if side.relation == "yields" else side.relation,
            tuple([leaf for leaf in leaves if isinstance(leaf, Quantity)]),
            tuple([leaf for leaf in leaves if isinstance(leaf, Variable)]),
            partial(is_clipped, side),
        )

    def _relation(self, left: Expression, start: int, end: int) -> tuple[str, int]:
        """The relation after the side at `start:end` ("" for none), and where the next side starts."""
        tokens = self.tokens
        index = end if isinstance(left, Variable) else self.skip_unit(end)
        if tokens[index].kind is Kind.RELATION:
            relation, index = tokens[index].text, index + 1
        elif isinstance(left, Formula):
            index = end if phrase_at(RELATIONS, tokens, end)[0] else index
            is_in_phrase = index > end or tokens[start - 1].text in English.prepositions
            if is_in_phrase and left.operators == ("aside",):
                return "", end  # "the multiples of 27 (3^3), which is 4"
            relation, index = self._relation_in_words(index, is_in_phrase)
        else:
            return "", end
        if relation and tokens[index].text in English.roughly:
            return "≈", index + 1
        return relation, index

    def _relation_in_words(self, index: int, is_in_phrase: bool) -> tuple[str, int]:
        after_comma = index + (self.tokens[index].text == ",")
        if self.tokens[after_comma].text == English.which:
            after_comma, is_in_phrase = after_comma + 1, False
            index = after_comma
        relation, end = phrase_at(RELATIONS, self.tokens, after_comma)
        if after_comma > index and relation != "yields":
            return "", index
        # "The price of 2 + 3 pens is $10" is no equation.
        return ("", index) if is_in_phrase and relation != "=" else (relation, end)

    def _remainder(self, index: int) -> Quantity | None:
        """The 2 of "= 3 remainder 2", or of "= 3 full boxes with a remainder of 2"."""
        is_named, is_in_unit = False, True
        for token in self.tokens[index : index + _REMAINDER_REACH]:
            if token.quantity:
                return token.quantity if is_named else None
            is_named |= token.text in English.remainder_names
            is_in_unit &= (
                token.kind is Kind.WORD and token.text not in English.function_words and not is_named
            )
            if token.text not in English.remainder_words and not is_in_unit:
                break
        return None


def _is_prose_relation(relation: str, earlier: Sequence[Side], left: Expression, right: Expression) -> bool:
    """A relation such as "is" equates two numbers. With letters, or after a chain, it starts a new clause."""
    if relation not in ("is", "yields"):
        return False
    return bool(earlier) or any(isinstance(leaf, Variable) for leaf in (*_leaves(left), *_leaves(right)))


def _with_bullet(expression: Expression) -> Expression:
    match expression:
        case Formula((Unary("-", Quantity() as first), *rest), operators) if first.unit:
            return Formula((Unary("bullet", first), *rest), operators)
    return expression


def _leaves(expression: Expression) -> Iterator[Quantity | Variable]:
    if isinstance(expression, Formula):
        for operand in expression.operands:
            yield from _leaves(operand)
    elif isinstance(expression, Unary):
        yield from _leaves(expression.operand)
    else:
        yield expression
