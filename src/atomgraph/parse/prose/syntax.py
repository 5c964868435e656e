"""What the reader of prose finds: tokens, quantities, flat formulas, equations and sentences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from atomgraph.span import Span


class Form(IntEnum):
    """How a quantity is written."""

    DIGITS = auto()  # 1,250.5
    FRACTION = auto()  # 3/4, 2 1/2
    WORDS = auto()  # twenty-five, two thirds
    MULTIPLIER = auto()  # twice, half
    LABEL = auto()  # Day 3, 4th, 10:40: it names something, and is no operand


class Quantity(NamedTuple):
    """A number in the text. 25% has the value 25 and the unit "%"; "3 dozen" has the value 36."""

    value: Fraction
    approx: float  # the value again, for look-ups that need speed and no proof
    span: Span
    form: Form
    unit: str = ""
    per: str = ""  # "hour" in "$5 an hour"
    before: str = ""  # the words on either side
    after: str = ""
    places: int = 0  # decimals written
    magnitude: int = 1  # 12 in "3 dozen"
    parts: tuple[int, ...] = ()  # a fraction's whole number, numerator and denominator
    rival: Fraction | None = None  # where "1.250" has two meanings, the other one

    @property
    def is_label(self) -> bool:
        return self.form is Form.LABEL

    @property
    def amount(self) -> float:
        """Its value as a factor: 0.25 for 25%."""
        return self.approx / 100 if self.unit == "%" else self.approx


class Kind(IntEnum):
    """What a token is."""

    WORD = auto()
    NUMBER = auto()
    VARIABLE = auto()
    OPERATOR = auto()
    RELATION = auto()
    OPEN = auto()
    CLOSE = auto()
    COMMAND = auto()  # \frac, \sqrt
    OPAQUE = auto()  # mathematics that the parser does not read
    PAUSE = auto()  # a comma, or anything else that ends a clause
    STOP = auto()
    BREAK = auto()


@dataclass(slots=True, unsafe_hash=True)  # quicker to make and to read than a tuple, or a frozen class
class Token:
    """`text` is canonical: words are in lower case, and every sign for times is "*"."""

    kind: Kind
    text: str
    start: int
    end: int
    quantity: Quantity | None = None
    is_set_apart: bool = False  # from the next token, where its gloss has a space that the original lacks


class Variable(NamedTuple):
    name: str
    span: Span


class Unary(NamedTuple):
    """`operator` is "-", "sqrt", or "bullet" for a dash that opens a line and may be no minus sign."""

    operator: str
    operand: Expression


class Formula(NamedTuple):
    """Operands with an operator between each two. It stays flat, as precedence depends on the reading."""

    operands: tuple[Expression, ...]
    operators: tuple[str, ...]


Expression: TypeAlias = Quantity | Variable | Unary | Formula


class Side(NamedTuple):
    """One side of an equation, with the relation before it ("=", "≈", "is", or "" for none)."""

    expression: Expression
    span: Span
    relation: str
    quantities: tuple[Quantity, ...]
    variables: tuple[Variable, ...]
    test_for_clipping: Callable[[], bool] | None = None  # it is costly, and seldom needed

    @property
    def clipped(self) -> bool:
        """Whether it runs into words or symbols that were not read, so that it can hold but never fail."""
        return self.test_for_clipping is not None and self.test_for_clipping()


class Equation(NamedTuple):
    """A chain `a = b = c`, or one expression alone."""

    sides: tuple[Side, ...]
    span: Span
    remainder: Quantity | None = None

    @property
    def working(self) -> Side:
        """The side that shows the calculation: the first with an operator and a number."""
        calculations = (
            side for side in self.sides if side.quantities and isinstance(side.expression, Formula)
        )
        return next(calculations, self.sides[0])


class Annotation(NamedTuple):
    """A calculator note, `<<3*4=12>>12`: its equation if readable, and the number shown after it."""

    span: Span
    equation: Equation | None
    shown: Quantity | None


class Sentence(NamedTuple):
    span: Span
    step: int
    tokens: tuple[Token, ...]
    quantities: tuple[Quantity, ...]
    equations: Sequence[Equation]
    annotations: tuple[Annotation, ...] = ()
