"""Guards for signs that may not have their usual meaning."""

import re
from collections.abc import Sequence
from fractions import Fraction

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_true
from atomgraph.language.english import English
from atomgraph.linking.claims import given_claims
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.building import rational_of
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import (
    Call,
    Expr,
    Listing,
    Matrix,
    Number,
    Symbol,
    Words,
    bare,
    children,
    has_call,
    is_closed,
    number,
    relation,
    unknowns,
    walk,
    with_children,
)
from atomgraph.maths.units import read_unit
from atomgraph.parse.document import wording_of
from atomgraph.parse.prose.nouns import singular

_LARGEST_SIDE = 10
_MAX_GIVEN = 8
_LEGENDRE = re.compile(r"\(\\[dt]?frac\{[^{}]+\}\{[0-9]*[13579]\}(?:\\right)?\) ?= ?(?:-?1$|(?:-|\\left)*\()")
_PI, _NEARLY_PI = r"(?:π|\\?\bpi\b)", r"3(?:[.,]1[0-9]{0,6})?(?![.,]?[0-9])"
_VALUE_OF_PI = re.compile(
    rf"{_PI}[^0-9\n+*×/-]{{1,12}}(?P<after>{_NEARLY_PI})|(?<![0-9.])(?P<before>{_NEARLY_PI})\W+\w+\W+{_PI}"
)
_E_NOTATION = re.compile(r"[0-9]e[-+]?[0-9]")


def uses_own_sign(link: Link) -> bool:
    """The text gave a sign such as * a meaning of its own."""
    return any(sign in link.claim.written for sign in link.claim.scope.own_signs)


def mistakes_a_constant(link: Link) -> bool:
    """`i` or `e` was read as a letter and may be the number, or a constant names something else: i = 1."""
    is_counter = not {Call("i"), Call("e"), Call("π")}.isdisjoint(
        link.relation.sides[: 1 if link.place == 0 else 0]
    )
    is_an_exponent = has_call(link.relation, "e") and _E_NOTATION.search(link.claim.written) is not None
    return is_counter or is_an_exponent or not unknowns(link.relation).isdisjoint({Symbol("i"), Symbol("e")})


def has_log_to_a_named_base(link: Link) -> bool:
    """The words name a base of logarithms, which then carry no mark."""
    if not English.log_base.search(link.claim.before) or not has_call(link.relation, "log"):
        return False
    parts = walk(link.relation)
    return any(isinstance(part, Call) and part.name == "log" and len(part.args) == 1 for part in parts)


def has_vectors(link: Link) -> bool:
    """Vectors do not multiply as numbers do. Beside j and k, i is one."""
    has_axes = has_call(link.relation, "i") and {Symbol("j"), Symbol("k")} <= unknowns(link.relation)
    return has_axes or any(isinstance(part, Symbol) and part.name[0] == "→" for part in walk(link.relation))


def is_no_ratio(link: Link) -> bool:
    """A colon also writes times of day, and labels."""
    ratios = [side for side in map(bare, link.relation.sides) if isinstance(side, Call) and side.name == ":"]
    if len(ratios) < 2:
        return has_call(link.relation, ":")
    return ratios[0].args[1] == ratios[1].args[1] or has_call(link.relation, "+")


def ends_in_exclamation(link: Link) -> bool:
    """A last "!" may be punctuation: 108 - 35 = 73!"""
    match link.right:
        case Call("!", (result,)):
            return link.is_last and is_true(link.left, result)
    return False


def is_legendre_symbol(link: Link) -> bool:
    """A fraction alone in brackets, where remainders are in play or only such symbols and ±1 are."""
    if link.claim.scope.moduli:
        return any(map(_is_over_an_odd_number, walk(link.relation)))
    return _LEGENDRE.search(link.claim.written) is not None and value_of(link.claim.relation.sides[-1]) in (
        1,
        -1,
    )


def _is_over_an_odd_number(part: Expr) -> bool:
    match part:
        case Call("()", (Call("frac", (_, bottom)),)):
            return not isinstance(bottom, Number) or bottom.value % 2 == 1
    return False


def applies_pi(link: Link) -> bool:
    """π(100) = 25 gives a function's value, as no multiple of π is a whole number."""
    match link.relation.sides:
        case Call("implicit", (Call("π"), Call("()", (Number(places=0),)))), Number(places=0):
            return link.sign == "="
    return False


def takes_a_value_as_given(link: Link) -> bool:
    """It holds with a rough value that the problem gives, as √3 = 1.7, or that it or the work gives to π."""
    document = link.reasoning.document
    texts = (document.problem.text, document.text[: link.span.start]) if has_call(link.relation, "π") else ()
    of_pi = (found["after"] or found["before"] for text in texts for found in _VALUE_OF_PI.finditer(text))
    values: list[Sequence[Expr]] = [(Call("π"), number(Fraction(each.replace(",", ".")))) for each in of_pi]
    posed = (each for claim in given_claims(document.problem) for each in claim.links if is_closed(each))
    values += [each.sides for each in posed if each.signs[0] in "=≈" and rational_of(each.sides[0]) is None]
    return any(
        is_true(*(_with_value(side, exact, rough) for side in link.relation.sides))
        for exact, rough in values[:_MAX_GIVEN]
        if exact in walk(link.relation)
    )


def _with_value(part: Expr, exact: Expr, rough: Expr) -> Expr:
    return rough if part == exact else with_children(part, lambda child: _with_value(child, exact, rough))


def has_uncertainties(link: Link) -> bool:
    """Measurements with errors, which combine by rules of their own: (5 ± 0.3) + (3 ± 0.4) = 8 ± 0.5."""
    errors = [part for part in walk(link.left) if isinstance(part, Call) and part.name == "±"]
    return len(errors) > 1 and all(numeral_of(error.args[-1]) for error in errors)


def gives_an_order(link: Link) -> bool:
    """Where groups are spoken of, bars give the order of an element: |2| = 3."""
    problem = link.reasoning.document.problem
    return has_call(link.left, "abs") and English.group_theory.search(wording_of(problem)) is not None


def may_be_no_vector(link: Link) -> bool:
    """Round brackets also write cycles, intervals and a gcd. Two bare tuples are only paired off."""
    is_bare = all(
        isinstance(bare(side), Listing | Matrix)
        and all(len([*walk(item)]) <= 2 for item in children(bare(side)))
        for side in link.relation.sides
    )
    tuples_multiplied = any(
        isinstance(part, Call)
        and part.name == "implicit"
        and sum(isinstance(arg, Listing) for arg in part.args) > 1
        for part in walk(link.relation)
    )
    return is_bare or tuples_multiplied


def names_a_size(link: Link) -> bool:
    """Two whole numbers name a shape, where a noun follows them here or elsewhere: "2 × 3 = 3 tilings"."""
    match bare(link.left):
        case Call("*", (Number(places=0), Call("unit", (Number(places=0), Words(noun))))) if not numeral_of(
            link.right
        ):
            return not read_unit(noun)
        case Call("*", (Number(across, 0), Number(_, 0))) if not link.place and across < _LARGEST_SIDE:
            sized = re.compile(
                rf"(?<![0-9.]){across} ?(?:[×x]|\\times) ?(?:[0-9]+|[a-z])(?:\$|\\\))? ([a-z]+)"
            )
            document = link.reasoning.document
            nouns = (
                found[1] for text in (document.problem.text, document.text) for found in sized.finditer(text)
            )
            return any(singular(noun) in English.shapes for noun in nouns)
    return False


def is_no_binomial(link: Link) -> bool:
    """In brackets of its own it counts multisets, and one that is added or scaled may be a column vector."""
    binomials = [part for part in walk(link.relation) if isinstance(part, Call) and part.name == "binom"]
    if any(
        isinstance(part, Call) and part.name == "()" and part.args[0] in binomials
        for part in link.relation.sides
    ):
        return True
    if not binomials or not all(has_call(side, "binom") for side in link.relation.sides):
        return False
    return all(
        truth(relation(_entry(link.left, row), link.sign, _entry(link.right, row))) is Truth.EXACT
        for row in (0, 1)
    )


def _entry(part: Expr, row: int) -> Expr:
    is_column = isinstance(part, Call) and part.name == "binom"
    return children(part)[row] if is_column else with_children(part, lambda child: _entry(child, row))
