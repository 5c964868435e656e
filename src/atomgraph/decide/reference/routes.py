"""Every value on a route to a solution's answer, not only those that the solution happens to write.

`3 * (4 + 5) - 2` may as well be worked out through 12, 15 or 13. So the graph is multiplied out into a
sum of products, and any partial sum or partial product of it lies on a route.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations

from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.parse.prose.syntax import Expression, Formula, Quantity, Unary
from atomgraph.span import Span

Product = tuple[float, ...]
Sum = list[Product]
_MAX_TERMS, _MAX_FACTORS = 8, 6  # beyond these an expression is taken as one opaque value


def key(value: float) -> float:
    """Values that differ only by sign or by floating-point error are one."""
    return float(f"{abs(value):.6g}")


def operands(node: Node) -> frozenset[float]:
    return frozenset(key(use.quantity.amount) for use in node.uses if use.quantity)


def written_values(reasoning: Reasoning) -> set[float]:
    """The results and operands that the answer rests on."""
    nodes = [reasoning.nodes[atom] for atom in reasoning.live if reasoning.nodes[atom].step is not None]
    values = {float(node.value) for node in nodes if node.value is not None}
    values |= {
        use.quantity.approx
        for node in nodes
        for use in node.uses
        if use.quantity and use.origin > Origin.CONVERTED
    }
    return {*map(key, values)}


def route_values(reasoning: Reasoning) -> set[float]:
    expansions: dict[int, Sum] = {}
    values: set[float] = set()
    for atom in sorted(reasoning.live):
        node = reasoning.nodes[atom]
        if node.equation and node.value is not None:
            expansions[atom] = _expand_node(node, expansions)
            values.update(_partials(expansions[atom]), _partials(_expand_node(node, {})))
    return {*map(key, values)} | written_values(reasoning)


def _expand_node(node: Node, earlier: Mapping[int, Sum]) -> Sum:
    assert node.equation
    assert node.value is not None
    known = {
        use.span: earlier[use.sources[0]]
        for use in node.uses
        if use.origin is Origin.SOURCE and use.sources[0] in earlier
    }
    try:
        expansion = _expand(node.equation.working.expression, known)
        if key(_total(expansion)) == key(float(node.value)):
            return expansion
    except (ArithmeticError, ValueError):
        pass
    return [(float(node.value),)]


def _expand(expression: Expression, known: Mapping[Span, Sum]) -> Sum:
    match expression:
        case Quantity(approx=value, span=span, unit=unit):
            value = value / 100 if unit == "%" else value
            return known[span] if span in known and math.isclose(_total(known[span]), value) else [(value,)]
        case Unary("-", operand):
            return _negated(_expand(operand, known))
        case Formula(operands, operators):
            total, term = list[Product](), _expand(operands[0], known)
            for operator, operand in zip(operators, operands[1:], strict=True):
                right = _expand(operand, known)
                if operator in ("+", "plus", "-", "minus"):
                    total, term = total + term, right if operator in ("+", "plus") else _negated(right)
                else:
                    right = _inverse(right) if operator in ("/", "tight /", "frac", "over") else right
                    term = _bounded([a + b for a in term for b in right])
            return _bounded(total + term)
    raise ValueError("not plain arithmetic")


def _total(terms: Sum) -> float:
    return sum(map(math.prod, terms))


def _negated(terms: Sum) -> Sum:
    return [(-first, *rest) for first, *rest in terms]


def _inverse(terms: Sum) -> Sum:
    return [tuple(1 / factor for factor in terms[0])] if len(terms) == 1 else [(1 / _total(terms),)]


def _bounded(terms: Sum) -> Sum:
    return (
        terms
        if len(terms) <= _MAX_TERMS and all(len(t) <= _MAX_FACTORS for t in terms)
        else [(_total(terms),)]
    )


def _partials(terms: Sum) -> Iterator[float]:
    for term in terms:
        for size in range(2, len(term) + 1):
            for factors in combinations(term, size):
                yield (product := math.prod(factors))
                if 0 < abs(product) < 1:
                    yield 1 / product
    yield from _partial_sums(terms)
    # What several terms have in common may be multiplied in last.
    for factor in {abs(factor) for term in terms for factor in term} - {0, 1}:
        sharing: Sum = [(math.prod(term) / factor,) for term in terms if factor in term or -factor in term]
        yield from _partial_sums(sharing)


def _partial_sums(terms: Sum) -> Iterator[float]:
    values = [*map(math.prod, terms)]
    return (sum(chosen) for size in range(2, len(values) + 1) for chosen in combinations(values, size))
