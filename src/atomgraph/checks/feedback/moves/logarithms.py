"""Wrong moves with logarithms."""

from itertools import combinations

from atomgraph.checks.feedback.moves.move import (
    MOST_TERMS,
    Moves,
    WrongMove,
    each_of,
    is_call,
    signed_factors,
)
from atomgraph.maths.building import (
    folded,
    negated,
    product,
    raised,
    total,
)
from atomgraph.maths.forms import unsigned
from atomgraph.maths.tree import Call, Expr, bare, call, is_closed


def _as_logarithm(term: Expr) -> tuple[Call, Expr] | None:
    """The logarithm in an unsigned term, and its operand with any coefficient taken in as a power."""
    *others, last = signed_factors(term)
    if not isinstance(last, Call) or last.name not in ("log", "ln") or not all(map(is_closed, others)):
        return None
    return last, folded(raised(last.args[0], product(*others)))


def log_law(part: Expr) -> Moves:
    def of(log: Call, operand: Expr) -> Expr:
        return call(log.name, folded(operand), *log.args[1:])

    match part:
        case Call("+", terms):
            logs = [(term, found) for term in terms[:MOST_TERMS] if (found := _as_logarithm(unsigned(term)))]
            for (one, (log, a)), (other, (_, b)) in combinations(logs, 2):
                rest = [term for term in terms if term is not one and term is not other]
                same, opposite = ("/", "*") if is_call(other, "-") else ("*", "/")
                wrongs = [
                    of(log, call("+", a, negated(b) if is_call(other, "-") else b)),
                    call(same, of(log, a), of(log, b)),
                    of(log, call(opposite, a, b)),
                ]
                if not is_call(one, "-"):
                    right = total(of(log, product(a, b) if same == "*" else call(same, a, b)), *rest)
                    yield from each_of([total(wrong, *rest) for wrong in wrongs], right)
        case Call("*" | "implicit", (factor, Call("log" | "ln", (a, *_)) as log)):
            yield from each_of(
                [of(log, product(factor, a)), call("^", log, factor)], of(log, raised(a, factor))
            )
        case Call("/" | "frac", (Call("log" | "ln", (a, *_)) as log, Call("log" | "ln", (b, *_)))):
            yield from each_of(
                [of(log, call("/", a, b)), of(log, call("+", a, negated(b)))], call("log", a, b)
            )
        case Call("log" | "ln", (operand, *_)) as log:
            match bare(operand):
                case Call("+", (a, b)):
                    yield WrongMove(
                        total(of(log, a), negated(of(log, unsigned(b))) if is_call(b, "-") else of(log, b)),
                        folded(part),
                    )
                case Call("*" | "implicit", (a, b)):
                    yield WrongMove(call("*", of(log, a), of(log, b)), total(of(log, a), of(log, b)))
                case Call("/" | "frac", (a, b)):
                    yield WrongMove(call("/", of(log, a), of(log, b)), total(of(log, a), negated(of(log, b))))
                case Call("^", (a, b)):
                    yield WrongMove(call("^", of(log, a), b), product(b, of(log, a)))
