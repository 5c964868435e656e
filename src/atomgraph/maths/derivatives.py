"""Derivatives of elementary functions."""

from collections.abc import Callable

from atomgraph.maths.building import ONE, ZERO, negated, product, quotient, raised, total
from atomgraph.maths.limits import MAX_TOKENS, UnreadError
from atomgraph.maths.tree import Call, Expr, bare, call, contents, number, unknowns

_TWO = number(2)


def _root_of_one_minus_square(u: Expr) -> Expr:
    return call("sqrt", total(ONE, negated(raised(u, _TWO))))


_OF_FUNCTIONS: dict[str, Callable[[Expr], Expr]] = {
    "sin": lambda u: call("cos", u),
    "cos": lambda u: negated(call("sin", u)),
    "tan": lambda u: raised(call("sec", u), _TWO),
    "cot": lambda u: negated(raised(call("csc", u), _TWO)),
    "sec": lambda u: product(call("sec", u), call("tan", u)),
    "csc": lambda u: negated(product(call("csc", u), call("cot", u))),
    "arcsin": lambda u: quotient(ONE, _root_of_one_minus_square(u)),
    "arccos": lambda u: negated(quotient(ONE, _root_of_one_minus_square(u))),
    "arctan": lambda u: quotient(ONE, total(ONE, raised(u, _TWO))),
    "exp": lambda u: call("exp", u),
    "ln": lambda u: quotient(ONE, u),
    "sqrt": lambda u: quotient(ONE, product(_TWO, call("sqrt", u))),
    "abs": lambda u: quotient(u, call("abs", u)),
}


def derivative(body: Expr, letter: Expr) -> Expr:
    """Other letters are constants. Raises `UnreadError` for a function that is not elementary."""
    if contents(body).size > MAX_TOKENS:
        raise UnreadError
    return by_the_rules(body, letter, lambda part: derivative(part, letter))


def by_the_rules(body: Expr, letter: Expr, of: Callable[[Expr], Expr]) -> Expr:
    """One use of a rule of differentiation. `of` gives the derivatives of the parts."""
    body = bare(body)
    if body == letter:
        return ONE
    if isinstance(body, Call) and body.name == "integral" and len(body.args) == 2:
        return product(body.args[0], of(body.args[1]))  # its letter may be a function of this one
    if not any(letter in (unknown, *getattr(unknown, "args", ())) for unknown in unknowns(body)):
        return ZERO
    match body:
        case Call("+", terms):
            return total(*map(of, terms))
        case Call("-", (inside,)):
            return product(negated(ONE), of(inside))
        case Call("*" | "implicit", factors):
            return total(*(product(*factors[:i], of(f), *factors[i + 1 :]) for i, f in enumerate(factors)))
        case Call("/" | "frac", (top, bottom)) if letter not in unknowns(bottom):
            return quotient(of(top), bottom)
        case Call("/" | "frac", (top, bottom)):
            above = total(product(of(top), bottom), product(negated(top), of(bottom)))
            return quotient(above, raised(bottom, _TWO))
    if chain := outer_derivative(body, letter):
        return product(of(chain[1]), chain[0])
    match body:
        case Call("^", (base, exponent)):
            return product(body, of(product(exponent, call("ln", base))))
    raise UnreadError


def outer_derivative(body: Expr, letter: Expr) -> tuple[Expr, Expr] | None:
    """For a function of something: its derivative with respect to that thing, and the thing."""
    match body:
        case Call(name, (inside,)) if name in _OF_FUNCTIONS:
            return _OF_FUNCTIONS[name](inside), inside
        case Call("^", (base, exponent)) if letter not in unknowns(exponent):
            return product(exponent, raised(base, total(exponent, negated(ONE)))), base
        case Call("^", (base, exponent)) if letter not in unknowns(base):
            return (body if base == call("e") else product(body, call("ln", base))), exponent
        case Call("root", (inside, index)):
            return outer_derivative(call("^", inside, call("frac", ONE, index)), letter)
        case Call("log", (inside,)):  # in this form it is right whatever base is meant
            return quotient(call("log", call("e")), inside), inside
        case Call("log", (inside, base)) if letter not in unknowns(base):
            return quotient(ONE, product(inside, call("ln", base))), inside
    return None
