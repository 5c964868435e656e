"""A tree as one line of plain Unicode, for messages, labels and terminals."""

from atomgraph.maths.numerals import exact
from atomgraph.maths.tree import (
    Applied,
    Call,
    Either,
    Expr,
    Listing,
    Matrix,
    Number,
    Relation,
    Symbol,
    Words,
    bare,
)

_RAISED = str.maketrans("0123456789-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUM, _PRODUCT, _IMPLICIT, _POWER, _ATOM = range(5)
_BINDING = {
    **dict.fromkeys(("+", "-", "±", "∓", ":", "∪", "∩", "mod", "sum", "product", "integral"), _SUM),
    **dict.fromkeys(("*", "/", "frac", "cross", "unit", "derivative", "limit"), _PRODUCT),
    "implicit": _IMPLICIT,
    **dict.fromkeys(("^", "sqrt", "root", "!", "%", "°"), _POWER),
}
_BETWEEN = {
    "*": " × ",
    "cross": " × ",
    ":": ":",
    "∪": " ∪ ",
    "∩": " ∩ ",
    "mod": " mod ",
    "mixed": " ",
    "or": " or ",
    "and": " and ",
    "unit": " ",
    "scaled": " × ",
    "remainder": " remainder ",
}
_ROUND = {"()": "()", "abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}
_BIG = {"sum": "Σ", "product": "Π"}


def spell(expr: Expr) -> str:
    """What was not read is shown as an ellipsis."""
    if type(expr) is Symbol:
        return expr.name
    if type(expr) is Number:
        return _number(expr)
    if type(expr) is Call:
        return _call(expr) if expr.args else expr.name
    match expr:
        case Relation((first, *rest), signs, modulus):
            chain = spell(first)
            for sign, side in zip(signs, rest, strict=True):
                chain += f" {sign} {spell(side)}"
            return f"{chain} (mod {spell(modulus)})" if modulus else chain
        case Words(text):
            return text
        case Applied(name, args) if name.endswith("_"):
            return name[:-1] + _script(_listed(args), _LOWERED, "_")
        case Applied(name, args):
            return f"{name}({_listed(args)})"
        case Listing(items, brackets):
            return brackets[:1] + _listed(items) + brackets[1:]
        case Matrix(rows):
            return "[" + "; ".join(map(_listed, rows)) + "]"
        case Either(usual):
            return spell(usual)
    return "…"


def _number(number: Number) -> str:
    if number.base != 10:
        digits, rest = "", int(number.value)
        while rest or not digits:
            rest, digit = divmod(rest, number.base)
            digits = str(digit) + digits
        return digits + str(number.base).translate(_LOWERED)
    if not number.places and number.value.denominator == 1:
        return str(number.value.numerator)
    whole, _, decimals = exact(number.value).partition(".")
    return f"{whole}.{decimals.ljust(number.places, '0')}" if decimals or number.places else whole


def _call(expr: Call) -> str:
    match expr.name, expr.args:
        case "+", (first, *rest):
            terms = (_within(term, _SUM if _is_signed(term) else _PRODUCT) for term in rest)
            return spell(first) + "".join(f" {t[0]} {t[1:]}" if t[0] in "-±∓" else f" + {t}" for t in terms)
        case (("-" | "±" | "∓") as sign, (operand,)):
            return sign + _within(operand, _PRODUCT)
        case "/", (top, Call("implicit", (Symbol("d"), Symbol(letter)))):
            return f"{_within(top, _IMPLICIT)}/d{letter}"
        case (("/" | "frac"), (top, bottom)):
            return f"{_within(top, _IMPLICIT)}/{_within(bottom, _POWER)}"
        case "implicit", factors:
            return _side_by_side([_within(factor, _POWER) for factor in factors])
        case "^", (base, exponent):
            return _within(base, _ATOM) + _script(spell(bare(exponent)), _RAISED, "^")
        case (("sqrt" | "root"), (operand, *index)):
            return "".join(spell(i).translate(_RAISED) for i in index) + "√" + _within(operand, _ATOM)
        case (("!" | "%" | "°") as sign, (operand,)):
            return _within(operand, _ATOM) + sign
        case "log", (operand, base):
            return f"log{_script(spell(base), _LOWERED, '_')}({spell(bare(operand))})"
        case (("sum" | "product") as name, (body, letter, low, high)):
            return f"{_BIG[name]}({spell(letter)} = {spell(low)} to {spell(high)}) {_within(body, _PRODUCT)}"
        case "integral", (body, letter, *bounds):
            reach = f"({spell(bounds[0])} to {spell(bounds[1])})" if bounds else ""
            return f"∫{reach} {_within(body, _PRODUCT)} d{spell(letter)}"
        case "limit", (body, letter, point):
            return f"lim({spell(letter)} → {spell(point)}) {_within(body, _PRODUCT)}"
        case "between", (body, low, high):
            return f"[{spell(body)}]({spell(low)} to {spell(high)})"
        case "derivative", (body, letter):
            return f"d/d{spell(letter)} {_within(body, _ATOM)}"
        case name, (inside,) if name in _ROUND:
            return _ROUND[name][0] + spell(inside) + _ROUND[name][1]
        case name, operands if name.startswith("the "):
            return f"{name} of {_listed(operands)}"
        case name, operands if name in _BETWEEN:
            return _BETWEEN[name].join(_within(operand, _PRODUCT) for operand in operands)
    return f"{'C' if expr.name == 'binom' else expr.name}({_listed(tuple(map(bare, expr.args)))})"


def _is_signed(term: Expr) -> bool:
    return isinstance(term, Call) and term.name in ("-", "±", "∓")


def _within(expr: Expr, binding: int) -> str:
    """In brackets if it binds less tightly than its place needs."""
    part = expr.usual if isinstance(expr, Either) else expr
    is_loose = isinstance(part, Call) and _BINDING.get(part.name, _ATOM) < binding
    return f"({spell(part)})" if is_loose else spell(part)


def _side_by_side(factors: list[str]) -> str:
    text = factors[0]
    for factor in factors[1:]:
        is_word = factor[:2].isalpha() and len(factor) > 2
        text += ("·" if factor[0].isdigit() else " " if is_word or "√" in text[-4:] else "") + factor
    return text


def _script(text: str, small: dict[int, int], sign: str) -> str:
    if all(ord(character) in small for character in text):
        return text.translate(small)
    return sign + (text if len(text) == 1 else f"({text})")


def _listed(items: tuple[Expr, ...]) -> str:
    return ", ".join(map(spell, items))
