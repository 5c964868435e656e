"""Forms by which two sides look like one expression written twice, and not like an equation to solve."""

from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring
from atomgraph.maths.tree import Call, Expr, contents, has_call, unknowns

_POLYNOMIAL = frozenset({"+", "-", "*", "implicit", "^", "()"})
_LONG_SUM = 4  # terms


def are_alike(left: Expr, right: Expr) -> bool:
    """Whether one may be a slip for the other: multiplied out, they have much the same terms."""
    ring = Ring()
    try:
        a, b = ring.ratio(left), ring.ratio(right)
    except UnreadError:
        return True
    if not (a.bottom.is_one() and b.bottom.is_one()) or len(ring.parts) > len(unknowns(left)) + len(
        ring.constants
    ):
        return True
    terms, others = a.top.to_dict(), b.top.to_dict()
    has_same_terms = terms.keys() <= others.keys() or others.keys() <= terms.keys()
    return has_same_terms and a.top.total_degree() == b.top.total_degree()


def collects_terms(left: Expr, right: Expr) -> bool:
    """A longer polynomial beside a shorter, which differ by a number alone. That is no equation to solve."""
    try:
        gap = Ring().difference(left, right)
    except UnreadError:
        return False
    return gap.is_constant() and contents(left).size != contents(right).size


def multiplies_out(left: Expr, right: Expr) -> bool:
    """A product of brackets beside a long sum that starts with the same term. Few equations look so."""
    product, expansion = (left, right) if has_call(left, "()") else (right, left)
    is_product = isinstance(product, Call) and product.name in ("implicit", "*", "^", "-")
    if (
        not is_product
        or has_call(expansion, "()")
        or not contents(left).calls | contents(right).calls <= _POLYNOMIAL
    ):
        return False
    ring = Ring()
    try:
        a, b = ([*ring.ratio(side).top.terms()] for side in (product, expansion))
    except UnreadError:
        return False
    return bool(a and b) and a[0] == b[0] and (len(b) >= _LONG_SUM or (sum(a[0][0]) > 2 and len(b) > 1))


def is_sum_formula(left: Expr, right: Expr) -> bool:
    """A sum up to n, beside its formula."""
    return (
        isinstance(left, Call)
        and left.name == "sum"
        and not has_call(right, "sum")
        and has_call(right, "frac")
    )
