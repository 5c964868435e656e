"""The grammar of one side of a relation.

side      = sum {(":" | "∪" | "∩") sum}
sum       = [sign] term {sign term}
term      = product {("*" | "×" | "/" | "÷" | "mod") [sign] product}
product   = power {power} [unit]
power     = primary {"^" argument | "!" | "%" | "°"}
primary   = number | letter | constant | brackets | bars | function | command
"""

import re
from collections.abc import Callable, Set
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from atomgraph.maths import products
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.limits import MAX_DIGITS, MAX_NESTING, MAX_TOKENS, UnreadError
from atomgraph.maths.notation import TRIGONOMETRIC, MathKind
from atomgraph.maths.spelling import spell
from atomgraph.maths.tokens import MathToken
from atomgraph.maths.tree import (
    Applied,
    Call,
    Either,
    Expr,
    Listing,
    Matrix,
    Number,
    Symbol,
    Words,
    bare,
    call,
    has_call,
    number,
)
from atomgraph.span import Span


class Alphabet(NamedTuple):
    """What letters mean in one text."""

    functions: Set[str] = frozenset("fgh")  # so that f(x + 1) is no product
    constants: Set[str] = frozenset("ei")


USUAL = Alphabet()
_END = MathToken(MathKind.SEPARATOR, "end", 0, 0)
_SIGNS = ("+", "-", "±", "∓")
_TIMES_OR_OVER = ("*", "×", "/", "÷", "mod")
_PRIMARIES = {
    MathKind.NUMBER,
    MathKind.LETTER,
    MathKind.CONSTANT,
    MathKind.FUNCTION,
    MathKind.COMMAND,
    MathKind.OPEN,
    MathKind.BAR,
}
_AFTER_A_PRIMARY = ("!", "^", "%", "°")
_CLOSERS = {"(": ")]", "[": "])", "{": "}", "⟨": "⟩"}
_DECIMAL = re.compile(r"([0-9]*)(?:\.([0-9]*)(?:\\(?:overline|bar)\W*([0-9]+))?)?")


def _number(token: MathToken) -> Number:
    value, places = _value_and_places(token.name)
    return Number(value, places, span=Span(token.start, token.end))


@cache_short_texts(4096)
def _value_and_places(written: str) -> tuple[Fraction, int]:
    digits = _DECIMAL.match(re.sub(r"\\[,!]|\{,\}|[, ]", "", written))
    if not digits or len(digits[0]) > MAX_DIGITS:
        raise UnreadError
    whole, decimals, recurring = digits.groups("")
    value = Fraction(int(whole + decimals or 0), 10 ** len(decimals))
    if recurring:
        value += Fraction(int(recurring), (10 ** len(recurring) - 1) * 10 ** len(decimals))
    return value, 0 if recurring else len(decimals)


class SideParser:
    """Reads one side, or raises `UnreadError`."""

    def __init__(self, tokens: list[MathToken], alphabet: Alphabet) -> None:
        if len(tokens) > MAX_TOKENS:
            raise UnreadError
        self.ahead = [_END, *reversed(tokens)]
        self._next = self.ahead[-1]
        self.alphabet = alphabet
        self.depth = 0
        self.end = 0  # of the last token taken
        self.open_bars = 0

    def whole(self) -> Expr:
        is_one_token = len(self.ahead) == 2
        expr = self._primary() if is_one_token else self._side()
        if self._next is not _END:
            raise UnreadError
        return expr

    # Moving along the tokens.

    def _take(self) -> MathToken:
        if self._next is _END:
            raise UnreadError
        token = self.ahead.pop()
        self.end, self._next = token.end, self.ahead[-1]
        return token

    def _accept(self, name: str) -> bool:
        return self._next.name == name and self._next.kind is not MathKind.WORDS and bool(self._take())

    def _call(self, name: str, start: int, *args: Expr) -> Call:
        return Call(name, args, span=Span(start, self.end))

    def _nested(self, rule: Callable[[], Expr]) -> Expr:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise UnreadError
        expr = rule()
        self.depth -= 1
        return expr

    def _with_letters(self, letters: Set[str], rule: Callable[[], Expr]) -> Expr:
        """Read with these as plain letters: the i of an index is not the number."""
        outside = self.alphabet
        self.alphabet = outside._replace(constants=outside.constants - letters)
        expr, self.alphabet = rule(), outside
        return expr

    # Operators, from the loosest to the tightest.

    def _side(self) -> Expr:
        parts, name = [self._sum()], self._next.name
        if name not in (":", "∪", "∩", "choose", "over"):
            return parts[0]
        while self._accept(name):
            parts.append(self._sum())
        if name in ("choose", "over") and len(parts) > 2:
            raise UnreadError
        return call({"choose": "binom", "over": "frac"}.get(name, name), *parts)

    def _sum(self) -> Expr:
        terms = [] if self._next.name in _SIGNS else [self._term()]
        while self._next.name in _SIGNS:
            terms.append(self._signed(self._term))
        return call("+", *terms) if len(terms) > 1 else terms[0]

    def _signed(self, rule: Callable[[], Expr]) -> Expr:
        if self._next.name not in _SIGNS:
            return rule()
        sign = self._take()
        operand = self._nested(lambda: self._signed(rule))
        return operand if sign.name == "+" else self._call(sign.name, sign.start, operand)

    def _term(self) -> Expr:
        operands, operators = [self._product()], []
        while self._next.name in _TIMES_OR_OVER:
            operators.append(self._take().name)
            operands.append(self._signed(self._product))
        return products.join(operands, operators) if operators else operands[0]

    def _product(self, is_operand: bool = False) -> Expr:
        """A function's operand ends at a degree sign, the next function or a bracket: cos 5x (cos 2x + 1)."""
        factors = [self._power()]
        while self._next.kind in _PRIMARIES and not (self.open_bars and self._next.kind is MathKind.BAR):
            is_bracket = self._next.name.endswith(("(", "[", "matrix")) and (
                not isinstance(factors[-1], Number) or self.ahead[-2].kind is MathKind.FUNCTION
            )
            if is_operand and (
                is_bracket or self._next.kind is MathKind.FUNCTION or has_call(factors[-1], "°")
            ):
                break
            factors.append(self._power())
        product = products.side_by_side(factors) if len(factors) > 1 else factors[0]
        return call("unit", product, self._unit()) if self._next.kind is MathKind.WORDS else product

    def _unit(self) -> Words:
        start, text = self._next.start, ""
        while self._next.kind is MathKind.WORDS:
            text += " " + self._take().name
            if self._accept("^"):
                text += f"^{self._name_of(self._argument())}"
            if self._next.name == "/" and self.ahead[-2].kind is MathKind.WORDS:
                text += " " + self._take().name
        return Words(text.strip(), span=Span(start, self.end))

    def _power(self) -> Expr:
        start, expr = self._next.start, self._nested(self._primary)
        if self._next.name not in _AFTER_A_PRIMARY:
            return expr
        if self._accept("!"):
            expr = self._call("!", start, expr)
        if self._accept("^"):
            expr = self._raised(expr, start)
        if self._next.name == "%" and self.ahead[-2].kind is MathKind.NUMBER:
            raise UnreadError  # a % 5 is a remainder
        if self._next.name in ("%", "°"):
            expr = self._call(self._take().name, start, expr)
        return expr

    def _raised(self, base: Expr, start: int) -> Expr:
        """TeX takes one digit of `2^35` for the exponent, while whoever typed it may have meant both."""
        token = self._next
        if token.name == "-" and self.ahead[-2].kind is MathKind.NUMBER:  # 10^-34
            return self._call("^", start, base, self._call("-", self._take().start, _number(self._take())))
        if token.kind is not MathKind.NUMBER or len(token.name) == 1 or self.ahead[-2].name == "^":
            return self._call("^", start, base, self._signed(self._argument))
        power = self._call("^", start, base, _number(self._take()))
        if not token.name.isdigit() or token.name[1] in "01":
            return power
        first, rest = number(int(token.name[0])), number(int(token.name[1:]))
        return Either(power, (call("*", call("^", base, first), rest),), span=power.span)

    def _argument(self) -> Expr:
        """As TeX reads one: a group, or a single character."""
        token = self._next
        if token.kind is MathKind.NUMBER and len(token.name) > 1 and token.name.isdigit():
            self._next = MathToken(MathKind.NUMBER, token.name[0], token.start, token.start + 1)
            self.ahead[-1:] = (
                MathToken(MathKind.NUMBER, token.name[1:], token.start + 1, token.end),
                self._next,
            )
        if token.kind is MathKind.NUMBER:
            return _number(self._take())
        if token.kind is MathKind.LETTER:
            return self._letter_alone(self._take().name, token.start)
        return self._nested(self._primary)

    # Primaries.

    def _primary(self) -> Expr:
        token = self._take()
        match token.kind:
            case MathKind.NUMBER:
                return self._in_base(token) if self._accept("_") else _number(token)
            case MathKind.LETTER | MathKind.WORDS:
                return self._letter(token)
            case MathKind.CONSTANT if token.name in self.alphabet.functions and self._next.name == "(":
                return self._applied(token.name, token.start)
            case MathKind.CONSTANT:
                return self._call(token.name, token.start)
            case MathKind.OPEN:
                return self._brackets(token)
            case MathKind.BAR:
                return self._bars(token)
            case MathKind.FUNCTION:
                return self._function(token)
            case MathKind.COMMAND:
                return _COMMANDS[token.name](self, token)
        raise UnreadError

    def _in_base(self, digits: MathToken) -> Number:
        try:
            base = int(self._name_of(self._subscript()))
            value = int(str(_number(digits).value), base or 1)  # to `int`, base 0 means "guess"
        except ValueError:
            raise UnreadError from None
        return Number(Fraction(value), base=base, span=Span(digits.start, self.end))

    def _subscript(self) -> Expr:
        return _number(self._take()) if self._next.kind is MathKind.NUMBER else self._argument()

    def _letter_alone(self, name: str, start: int) -> Expr:
        span = Span(start, self.end)
        return Call(name, span=span) if name in self.alphabet.constants else Symbol(name, span=span)

    def _letter(self, token: MathToken) -> Expr:
        name = token.name
        if self._accept("_"):
            index = bare(self._with_letters(self.alphabet.constants, self._subscript))
            if not isinstance(index, Symbol) or len(index.name) == 1:
                indices = index.items if isinstance(index, Listing) else (index,)
                if self._next.name != "(" or self.alphabet.functions.isdisjoint((name, f"{name}_")):
                    return Applied(f"{name}_", indices, span=Span(token.start, self.end))
                return self._applied(f"{name}_{spell(index)}", token.start)
            name += f"_{self._name_of(index)}"
        while self._accept("'"):
            name += "'"
        if name in self.alphabet.functions and [t.name for t in self.ahead[-5:]] == ["}", "1", "-", "{", "^"]:
            del self.ahead[-5:]
            self._next = self.ahead[-1]
            name += "⁻¹"
        if self._next.name == "(" and self._is_function(name, token):
            return self._applied(name, token.start)
        if self._next.kind is MathKind.NUMBER and self._next.start == self.end:
            raise UnreadError  # x2, or the digits of A3
        return self._letter_alone(name, token.start)

    def _is_function(self, name: str, token: MathToken) -> bool:
        if name.rstrip("'⁻¹").partition("_")[0] in self.alphabet.functions or name.endswith("'"):
            return True
        return token.kind is MathKind.WORDS or (name[0].isupper() and len(name) == 1) or len(name) > 2

    def _applied(self, name: str, start: int) -> Expr:
        args = self._arguments()
        match name, args:
            case "C", (Number(top), Number(bottom)) if top >= bottom:
                return self._call("binom", start, *args)
        return Applied(name, args, span=Span(start, self.end))

    def _arguments(self) -> tuple[Expr, ...]:
        inside = bare(self._nested(self._primary))
        return inside.items if isinstance(inside, Listing) else (inside,)

    @staticmethod
    def _name_of(expr: Expr) -> str:
        match bare(expr):
            case Symbol(name) | Call(name, ()):
                return name
            case Number(value):
                return str(value)
        raise UnreadError

    def _brackets(self, opening: MathToken) -> Expr:
        if opening.name.endswith("matrix"):
            return self._matrix(opening)
        bars, self.open_bars = self.open_bars, 0
        items = [] if opening.name == "set" == self._next.name else [self._side()]
        while self._accept(","):
            items.append(self._side())
        closing, self.open_bars = self._take(), bars
        span = Span(opening.start, closing.end)
        if closing.kind is not MathKind.CLOSE or closing.name not in _CLOSERS.get(opening.name, opening.name):
            raise UnreadError
        brackets = "{}" if opening.name == "set" else opening.name + closing.name
        if opening.name == "set" or (len(items) > 1 and len(brackets) == 2):
            return Listing(tuple(items), brackets, span=span)
        match brackets, items:
            case "{}", [inside]:
                inside.span = span  # it is not yet part of any tree
                return inside
            case "[]", [inside] if self._accept("_"):
                return self._between(inside, opening.start)
            case "[]", [Symbol(name)] if name.isupper():
                return Symbol(f"[{name}]", span=span)  # an area
            case "[]", [inside] if not has_call(inside, "+", "()"):
                return Either(Call("()", (inside,), span=span), (call("floor", inside),), span=span)
            case (("()" | "[]"), [inside]):
                return Call("()", (inside,), span=span)
            case _, [inside] if opening.name in ("floor", "ceil"):
                return Call(opening.name, (inside,), span=span)
        raise UnreadError

    def _matrix(self, opening: MathToken) -> Expr:
        rows = [[self._side()]]
        while not self._accept(opening.name):
            if self._accept("&"):
                rows[-1].append(self._side())
            elif not self._accept("line"):
                raise UnreadError
            elif self._next.kind is not MathKind.CLOSE:
                rows.append([self._side()])
        if len({len(row) for row in rows}) > 1:
            raise UnreadError
        matrix = Matrix(tuple(map(tuple, rows)), span=Span(opening.start, self.end))
        return call("det", matrix) if opening.name == "vmatrix" else matrix

    def _bars(self, opening: MathToken) -> Expr:
        self.open_bars += 1
        inside = self._sum()
        self.open_bars -= 1
        if not self._accept("|"):
            raise UnreadError
        return self._call("abs", opening.start, inside)

    def _function(self, token: MathToken) -> Expr:
        name, base, exponent = token.name, [], None
        if name == "log" and self._accept("_"):
            # \log_10 100 has the base 10, while \log_232 has the base 2.
            has_operand = self.ahead[-2:][0].kind in (
                MathKind.NUMBER,
                MathKind.LETTER,
                MathKind.COMMAND,
                MathKind.OPEN,
            )
            base = [self._subscript() if has_operand else self._argument()]
        elif name == "log" and self._next.start == token.end and self._next.kind is MathKind.NUMBER:
            base = [_number(self._take())] if self.ahead[-2:][0].name == "(" else []  # log2(16)
        elif name in TRIGONOMETRIC and self._has_dropped_inverse():
            self._accept("-")
            self._accept("1")
            name = "arc" + name
        if self._accept("^"):
            exponent = self._argument()
        if name in TRIGONOMETRIC and exponent == call("-", number(1)):
            name, exponent = "arc" + name, None
        if name in ("gcd", "lcm", "min", "max") and self._next.name not in ("(", "[", "set"):
            raise UnreadError
        if self._next.name not in ("(", "[", "set"):
            operand = self._signed(lambda: self._product(is_operand=True))
            applied: Expr = self._call(name, token.start, operand, *base)
            match operand:
                case Call("implicit", (Number() as first, Call("()"), *_)) if name in ("log", "ln"):
                    outside = call("implicit", call(name, first, *base), *operand.args[1:])  # ln 2 (x + 1)
                    applied = Either(applied, (outside,), span=applied.span)
        else:
            args = self._arguments()
            applied = self._call(name, token.start, *args, *base)
            if self._next.name == "°" and len(args) == 1:
                applied = self._call(name, token.start, self._call(self._take().name, token.start, *args))
            elif self._next.name == "(" and name in ("log", "ln"):
                factor = self._power()
                inside = call(name, call("*", args[0], factor), *base)
                applied = Either(
                    call("implicit", applied, factor), (inside,), span=Span(token.start, self.end)
                )
            elif self._accept("^"):
                power = self._argument()
                inside = call(name, call("^", args[0], power), *base)
                applied = Either(call("^", applied, power), (inside,), span=Span(token.start, self.end))
        return self._call("^", token.start, applied, exponent) if exponent else applied

    def _has_dropped_inverse(self) -> bool:
        """The -1 of tan-1(2) was raised before it was pasted."""
        return [token.name for token in self.ahead[-3:]] == ["(", "1", "-"]

    # Commands.

    def _fraction(self, token: MathToken) -> Expr:
        top, bottom = self._argument(), self._argument()
        match top, bottom:
            case Symbol("d"), Call("implicit", (Symbol("d"), Symbol() as letter)):
                return self._call("derivative", token.start, self._nested(self._product), letter)
            case Call("implicit", (Symbol("d"), Symbol(of))), Call("implicit", (Symbol("d"), Symbol(by))):
                return Symbol(f"d{of}/d{by}", span=Span(token.start, self.end))
        return self._call("frac", token.start, top, bottom)

    def _binomial(self, token: MathToken) -> Expr:
        return self._call("binom", token.start, self._argument(), self._argument())

    def _root(self, token: MathToken) -> Expr:
        index = [bare(self._nested(self._primary))] if self._next.name == "[" else []
        return self._call("root" if index else "sqrt", token.start, self._argument(), *index)

    def _root_sign(self, token: MathToken) -> Expr:
        if self._next.name == "[" and [each.name for each in self.ahead[-4:-2]] in (["{", "]"], ["(", "]"]):
            return self._root(token)  # √[3]{8}
        operand = bare(self._signed(lambda: self._nested(self._primary)))
        index = [number(3)] if token.name == "∛" else []
        return self._call("root" if index else "sqrt", token.start, operand, *index)

    def _series(self, token: MathToken) -> Expr:
        if not (self._accept("_") and self._accept("{")):
            raise UnreadError
        letter = self._take()
        if letter.kind is not MathKind.LETTER or not self._accept("="):
            raise UnreadError
        low = self._sum()
        if not (self._accept("}") and self._accept("^")):
            raise UnreadError
        high = self._subscript()
        body = self._with_letters({letter.name}, lambda: self._nested(self._term))
        return self._call(token.name, token.start, body, Symbol(letter.name), low, high)

    def _integral(self, token: MathToken) -> Expr:
        bounds = [self._argument() for sign in "_^" if self._accept(sign)]
        names = [each.name for each in self.ahead]
        if "d" not in names[2:] or len(bounds) == 1:
            raise UnreadError
        differential = len(names) - 1 - names[::-1].index("d")
        self.ahead[differential] = replace(self.ahead[differential], kind=MathKind.SEPARATOR)
        self._next = self.ahead[-1]
        body = self._nested(self._sum)
        if not self._accept("d"):
            raise UnreadError
        return self._call("integral", token.start, body, Symbol(self._take().name), *bounds)

    def _limit(self, token: MathToken) -> Expr:
        if not (self._accept("_") and self._accept("{")):
            raise UnreadError
        letter = self._take()
        if letter.kind is not MathKind.LETTER or not (self._accept("?") or self._accept("⇒")):
            raise UnreadError
        point = self._sum()
        if not self._accept("}"):
            raise UnreadError
        return self._call("limit", token.start, self._nested(self._sum), Symbol(letter.name), point)

    def _between(self, antiderivative: Expr, start: int) -> Expr:
        """What follows the brackets of [F]_a^b."""
        low = self._argument()
        if not self._accept("^"):
            raise UnreadError
        return self._call("between", start, antiderivative, low, self._subscript())

    def _overline(self, token: MathToken) -> Expr:
        inside = self._argument()
        match inside:
            case Symbol(name) if name.isupper():
                return replace(inside, span=Span(token.start, self.end))
            case Call("implicit") | Number():
                raise UnreadError  # the digits of a number
        return self._call("conjugate", token.start, inside)

    def _marked_name(self, token: MathToken) -> Expr:
        """A vector, an angle or a triangle. The mark stays in its name, which tells it from a letter."""
        mark = "→" if token.name == "vector" else token.name
        return Symbol(mark + self._name_of(self._argument()), span=Span(token.start, self.end))


_COMMANDS: dict[str, Callable[[SideParser, MathToken], Expr]] = {
    "frac": SideParser._fraction,
    "binom": SideParser._binomial,
    "sqrt": SideParser._root,
    "√": SideParser._root_sign,
    "∛": SideParser._root_sign,
    "sum": SideParser._series,
    "product": SideParser._series,
    "integral": SideParser._integral,
    "limit": SideParser._limit,
    "overline": SideParser._overline,
    "vector": SideParser._marked_name,
    "∠": SideParser._marked_name,
    "△": SideParser._marked_name,
}
