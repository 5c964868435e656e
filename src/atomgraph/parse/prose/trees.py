"""Flat formulas of prose as trees, so that one checker serves both readers.

Notation is often ambiguous: is `9 / 3/4` 12 or 0.75? Each ambiguity is a *choice* with a few options, and a
*reading* settles every choice. The empty reading is the plain one.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, pairwise, product

from flint import fmpq

from atomgraph.maths.amounts import with_remainder
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import MAX_BITS, MAX_NESTING, UnreadError
from atomgraph.maths.tree import Call, Either, Expr, Number, Relation, Unread, Words, call, number
from atomgraph.maths.values import fraction
from atomgraph.parse.prose.nouns import DIMENSION
from atomgraph.parse.prose.syntax import Equation, Expression, Formula, Quantity, Side, Unary, Variable
from atomgraph.span import Span

Reading = Mapping[str, str]

_PLAIN: Reading = {}
_MAX_READINGS = 24
_MAX_NESTED = 2 * MAX_NESTING  # quotients and powers in one side
# How tightly each operator binds, and its name in the tree.
_OPERATORS = {
    "+": (2, "+"),
    "-": (2, "-"),
    "*": (3, "*"),
    "/": (3, "/"),
    "tight /": (3, "/"),  # 3/4
    "frac": (3, "frac"),
    "juxtaposed": (3, "implicit"),  # 2(3 + 4)
    "aside": (3, "*"),  # 12 (3 * 4)
    "^": (5, "^"),
    "and": (6, "+"),  # 1 hour 45 minutes
    "plus": (2, "+"),
    "minus": (2, "-"),
    "from": (2, "from"),  # 4 less than 22
    "times": (3, "*"),
    "of": (3, "*"),
    "over": (3, "/"),
}
_PHRASES = frozenset({"plus", "minus", "from", "times", "of", "over"})
_OPERATOR_CHOICES = {
    "tight /": ("tight /", "first"),
    "juxtaposed": ("juxtaposed", "first"),
    "aside": ("aside", "ignored"),
    "^": ("sign", "last"),
    "over": ("over", "last"),  # 7 times 6 divided by 2 times 1
}


def relation_of(equation: Equation) -> Relation:
    """A side with a letter is left unread, as prose cannot tell a letter from a unit."""
    sides = [*map(_side, equation.sides)]
    if equation.remainder:
        sides[-1] = with_remainder(sides[-2], sides[-1], _quantity(equation.remainder, _PLAIN))
    signs = tuple("≈" if side.relation == "≈" else "=" for side in equation.sides[1:])
    return Relation(tuple(sides), signs, span=equation.span)


def plain_tree(expression: Expression) -> Expr:
    try:
        return _Builder(_PLAIN).tree(expression)
    except UnreadError:
        return Unread()


def plain_value(expression: Expression) -> Fraction | None:
    """The exact value under the plain reading, if there is one."""
    value = value_of(plain_tree(expression))
    return fraction(value) if isinstance(value, fmpq) and value.height_bits() <= MAX_BITS else None


def _side(side: Side) -> Expr:
    options: dict[str, list[str]] = {}
    for choice, option in sorted({*_choices(side.expression)}):
        options.setdefault(choice, [""]).append(option)
    readings = (
        {choice: option for choice, option in zip(options, chosen, strict=True) if option}
        for chosen in islice(product(*options.values()), _MAX_READINGS)
    )
    try:
        usual, *others = (_Builder(reading).tree(side.expression) for reading in readings)
    except UnreadError:
        return Unread(span=side.span)
    usual.span = side.span  # it is not yet part of any tree
    return Either(usual, tuple(others), span=side.span) if others else usual


class _Builder:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._nested = reading, 0

    def tree(self, expression: Expression) -> Expr:
        if isinstance(expression, Quantity):
            return _quantity(expression, self._reading)
        if isinstance(expression, Formula):
            return self._formula(_as_read(expression, self._reading) if self._reading else expression)
        if isinstance(expression, Variable):
            raise UnreadError
        operand = self.tree(expression.operand)
        if expression.operator == "bullet" and "bullet" in self._reading:
            return operand
        return call("sqrt" if expression.operator == "sqrt" else "-", operand)

    def _formula(self, formula: Formula) -> Expr:
        """By precedence. The terms of one sum or product gather in a list, so a long one stays flat."""
        parts = [("", [self.tree(formula.operands[0])])]
        waiting: list[tuple[float, str]] = []
        levels = _precedences(formula, self._reading)
        for operator, level, operand in zip(formula.operators, levels, formula.operands[1:], strict=True):
            while waiting and waiting[-1][0] >= level and operator != "^":
                self._apply(waiting.pop()[1], parts)
            waiting.append((level, _OPERATORS[operator][1]))
            parts.append(("", [self.tree(operand)]))
        while waiting:
            self._apply(waiting.pop()[1], parts)
        return _joined(*parts[0])

    def _apply(self, name: str, parts: list[tuple[str, list[Expr]]]) -> None:
        right, (open_name, operands) = _joined(*parts.pop()), parts[-1]
        if name == "-":
            name, right = "+", call("-", right)
        if name == open_name and name in ("+", "*"):
            operands.append(right)
            return
        self._nested += bool(open_name) or name == "^"
        if self._nested > _MAX_NESTED:
            raise UnreadError
        left = _joined(open_name, operands)
        if name == "^":
            parts[-1] = "", [_power(left, right)]
            return
        parts[-1] = ("+", [right, call("-", left)]) if name == "from" else (name, [left, right])


def _power(base: Expr, exponent: Expr) -> Expr:
    """The unit that follows 10^-9 belongs to the power, and not to the 9."""
    match exponent:
        case Call("unit", (times, unit)):
            return Call("unit", (call("^", base, times), unit), span=Span(base.span.start, exponent.span.end))
        case Call("-", (Call("unit", (times, unit), span=span),)):
            return _power(base, Call("unit", (call("-", times), unit), span=span))
    return call("^", base, exponent)


def _joined(name: str, operands: list[Expr]) -> Expr:
    return call(name, *operands) if name else operands[0]


def _quantity(quantity: Quantity, reading: Reading) -> Expr:
    span, has_rival = quantity.span, quantity.rival is not None
    value = quantity.value if quantity.magnitude == 1 else quantity.value / quantity.magnitude
    if quantity.rival and "rival" in reading:
        value = quantity.rival
    places = (
        3 if has_rival and value.denominator > 1 else quantity.places
    )  # "1.250" has three decimals or none
    amount: Expr = Number(value, places, span=span)
    if quantity.parts and not quantity.is_label:
        whole, top, bottom = (Number(Fraction(part), span=span) for part in quantity.parts)
        share = call("frac", top, bottom)
        amount = call("+", whole, share) if whole.value else share
    if quantity.magnitude > 1:
        amount = Call("scaled", (amount, number(quantity.magnitude)), span=span)
    if quantity.unit == "%":
        return call("%", amount)
    is_rate = quantity.unit and quantity.per in DIMENSION
    unit = f"{quantity.unit} per {quantity.per}" if is_rate else quantity.unit
    return Call("unit", (amount, Words(unit)), span=span) if unit else amount


def _as_read(formula: Formula, reading: Reading) -> Formula:
    """Rewrite the formula where the reading takes part of it for prose, or a sign for a factor."""
    if "dash" in reading and _opens_with_a_remark(formula):
        formula = Formula(formula.operands[1:], formula.operators[1:])
    operands, operators = [formula.operands[0]], list[str]()
    for operator, operand in zip(formula.operators, formula.operands[1:], strict=True):
        base = operands[-1]
        if (operator == "aside" and "aside" in reading) or (
            "period" in reading and operand is _period(formula)
        ):
            continue
        if (
            operator in _PHRASES
            and reading.get("phrase") == "prose"
            and formula.operators[-1] not in _PHRASES
        ):
            operands, operators = [operand], []  # "half of 4 * 5 = 20" may equate only the symbols
        elif operator == "^" and "sign" in reading and isinstance(base, Unary) and base.operator == "-":
            operands[-1] = Unary("-", Formula((base.operand, operand), ("^",)))
        else:
            operands.append(operand)
            operators.append(operator)
    return Formula(tuple(operands), tuple(operators))


def _opens_with_a_remark(formula: Formula) -> bool:
    """Whether its first dash may be punctuation, as in "ants have 6 legs each - 40 * 6"."""
    match formula:
        case Formula((Quantity() as quoted, *_), ("-", _, *_)):
            return bool(quoted.after)
    return False


def _period(formula: Formula) -> Quantity | None:
    """The "3 years" of `6 inches/3 years * 4 intervals`, which may be part of a unit and no divisor."""
    match formula:
        case Formula(
            (Quantity() as amount, Quantity() as period, Quantity() as count), ("/" | "tight /", "*")
        ):
            return period if amount.unit and period.unit and count.unit not in ("", period.unit) else None
    return None


def _precedences(formula: Formula, reading: Reading) -> list[float]:
    levels = [_precedence(operator, reading) for operator in formula.operators]
    for index in () if "ten" in reading else _tens_below_a_slash(formula):
        levels[index] = 4
    for index in _slashes_after_a_power(formula) if "exponent" in reading else ():
        levels[index] = 6
    return levels


def _slashes_after_a_power(formula: Formula) -> list[int]:
    """The places of those such as in 8^2/3, which may be part of the exponent."""
    return [index for index, pair in enumerate(pairwise(formula.operators), 1) if pair == ("^", "tight /")]


def _tens_below_a_slash(formula: Formula) -> list[int]:
    """The places of signs such as the × of `3 / 1.5 × 10^8`, which is part of one number."""
    operands, operators = formula
    return [
        index
        for index in range(1, len(operators) - 1)
        if operators[index - 1 : index + 2] in (("/", "*", "^"), ("tight /", "*", "^"))
        and isinstance(ten := operands[index + 1], Quantity)
        and ten.value == 10
    ]


def _precedence(operator: str, reading: Reading) -> float:
    if reading.get(operator) == "last":
        return 2.5  # after products, and before sums
    if reading.get(operator) == "first":
        return 4
    if operator in _PHRASES and reading.get("phrase") == "last":
        return 1
    return _OPERATORS[operator][0]


def _choices(expression: Expression) -> Iterator[tuple[str, str]]:
    if isinstance(expression, Quantity):
        if expression.rival:
            yield "rival", "as in English"
    elif isinstance(expression, Formula):
        operands, operators = expression
        yield from (_OPERATOR_CHOICES[each] for each in operators if each in _OPERATOR_CHOICES)
        if operators == ("*", "tight /", "*"):
            yield "tight /", "last"  # 2*9/7*9 may be a fraction whose brackets were left out
        if _tens_below_a_slash(expression):
            yield "ten", "a factor"
        if _slashes_after_a_power(expression):
            yield "exponent", "a fraction"
        if _period(expression):
            yield "period", "part of a unit"
        if _opens_with_a_remark(expression):
            yield "dash", "punctuation"
        if not _PHRASES.isdisjoint(operators):
            yield from (("phrase", "last"), ("phrase", "prose"))
        for operand in operands:
            yield from _choices(operand)
    elif isinstance(expression, Unary):
        if expression.operator == "bullet":
            yield "bullet", "no sign"
        yield from _choices(expression.operand)
