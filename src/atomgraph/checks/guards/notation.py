"""Guards for signs that may not have their usual meaning."""

import re
from bisect import bisect_right
from itertools import islice, pairwise, takewhile

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_true
from atomgraph.language.english import English
from atomgraph.maths.amounts import numeral_of, unit_words
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import (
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
    call,
    children,
    difference,
    has_call,
    is_closed,
    relation,
    unknowns,
    walk,
    with_children,
)
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import rational
from atomgraph.parse.prose.nouns import singular
from atomgraph.parse.prose.syntax import Form, Quantity
from atomgraph.parse.symbols.passages import ends_a_phrase

_MAX_SENTENCES = 400
_LARGEST_SIDE = 10
_DESCRIBING = re.compile(r"(?<=[0-9])-([a-z]{3,})")  # "4-door cars"
_LONGEST_WORD = 12
_GOES_ON = re.compile(r" ?[-−] ?[0-9]")
_ROW_WITHOUT_BREAK = re.compile(r"\\begin\{[pbv]?matrix\}(?:(?!\\\\|\\end).){1,200} \\ ")
_TIGHT_TIMES, _FLAT_NAME = re.compile(r"(?<=[0-9])x[0-9]\b"), re.compile(r"(?<![0-9] )\bx[0-9]\b")
_E_NOTATION = re.compile(r"[0-9]e[-+]?[0-9]")
_WORDS_OF_A_TERM = re.compile(r"[0-9] ([A-Za-z]{3,}(?: [A-Za-z]+){0,2}) ?[-+]")
_FOLLOWING_LINES = 300  # characters
_MAX_PASSAGES, _MAX_SIDES = 8, 40
_FACTORIAL_NEXT = re.compile(r"(?:\$|\\\)) ?!(?: ?[-+,)]| [a-z])")


def uses_own_sign(link: Link) -> bool:
    """The text gave a sign such as * a meaning of its own."""
    return any(sign in link.claim.written for sign in link.claim.scope.own_signs)


def is_one_of_a_list(link: Link) -> bool:
    """In "x, y = 2, 3" the sides next to the sign do not belong together."""
    return (
        link.place == 0
        and re.search(r"[⊙⊗] , $", link.claim.before) is not None
        and link.claim.after[:3] == " , "
    )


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
    """Vectors do not multiply as numbers do."""
    return any(isinstance(part, Symbol) and part.name[0] == "→" for part in walk(link.relation))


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
    """A fraction alone in brackets, where remainders are in play."""
    inside = (part.args[0] for part in walk(link.relation) if isinstance(part, Call) and part.name == "()")
    return bool(link.claim.scope.moduli) and any(isinstance(x, Call) and x.name == "frac" for x in inside)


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


def is_clipped(link: Link) -> bool:
    """A side runs into words or signs that were not read, and so is only a part of what was meant."""
    claim = link.claim
    if not claim.is_prose or not claim.equation:
        return False  # the reader of symbols leaves such a side unread
    is_in_phrase = (
        not link.place and not numeral_of(link.right) and ends_a_phrase(link.left, claim.before[-100:])
    )
    return is_in_phrase or any(side.clipped for side in claim.equation.sides[link.place : link.place + 2])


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


def follows_a_heading(link: Link) -> bool:
    """In "Total - 3 * 4 = 20", the dash is a minus sign if the text has a 32 that the total could be."""
    if link.place or not English.heading_dash.search(link.claim.before[-10:]):
        return False
    left, document = bare(link.left), link.reasoning.document
    first = left.args[0] if isinstance(left, Call) and left.name == "+" else left
    heading = value_of(call("+", difference(link.right, left), first, first))
    numbers = (
        q for s in (*document.problem.sentences, *document.sentences)[:_MAX_SENTENCES] for q in s.quantities
    )
    return heading is None or any(rational(each.value) == heading for each in numbers)


def has_words_for_operands(link: Link) -> bool:
    """A side of prose is a lone word such as "doubled", or its remarks hold the numbers that are meant."""
    claim = link.claim
    if not claim.is_prose or not claim.equation:
        return False
    sides = claim.equation.sides[link.place : link.place + 2]
    is_verb = any(
        isinstance(side.expression, Quantity) and side.expression.form is Form.MULTIPLIER for side in sides
    )
    operands = {quantity.span for side in sides for quantity in side.quantities}
    document, (start, end) = link.reasoning.document, claim.span
    sentence = document.sentences[
        bisect_right(document.sentences, start, key=lambda each: each.span.start) - 1
    ]
    if any(not read_unit(word) for word in _DESCRIBING.findall(document.text, start, end + _LONGEST_WORD)):
        return True
    has_pronoun = any(q.form is Form.WORDS and q.value == 1 for side in sides for q in side.quantities)
    return is_verb or (
        has_pronoun
        and any(start <= q.span.start < end and q.span not in operands for q in sentence.quantities)
    )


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


def is_true_in_symbols(link: Link) -> bool:
    """Prose has read a formula in one way, and the reader of symbols finds it true in another."""
    passages, (start, end) = link.reasoning.document.mathematics.passages, link.span
    first = bisect_right(passages, start, key=lambda passage: passage.span.end)
    touched = takewhile(lambda passage: passage.span.start < end, passages[first : first + _MAX_PASSAGES])
    chains = (each.expr for each in touched if link.claim.is_prose and isinstance(each.expr, Relation))
    pairs = [
        relation(left, sign, right)
        for chain in chains
        for (left, right), sign in islice(zip(pairwise(chain.sides), chain.signs, strict=True), _MAX_SIDES)
        if left.span.start < end and start < right.span.end
    ]
    return bool(pairs) and all(truth(pair) is Truth.EXACT for pair in pairs)


def has_a_stray_factorial(link: Link) -> bool:
    """The formula was closed too soon, and goes on outside: "$4 = 0! + 1$ ! + 2 !"."""
    return _FACTORIAL_NEXT.match(link.reasoning.document.text, link.span.end) is not None


def starts_with_a_bullet(link: Link) -> bool:
    """A dash and a space before the first term mark an item of a list, and it is true without them."""
    text, start = link.reasoning.document.text, link.left.span.start
    if link.place or not text.startswith(("- ", "– "), start):
        return False
    return truth(relation(_without_first_sign(link.left), link.sign, link.right)) <= Truth.ROUNDED


def _without_first_sign(side: Expr) -> Expr:
    match side:
        case Call("-", (inside,)) | Either(Call("-", (inside,))):
            return inside
        case Call(name, (first, *rest)):
            return call(name, _without_first_sign(first), *rest)
    return side


def names_its_unknown_in_words(link: Link) -> bool:
    """The words after a number stand alone before a later "=", so they are no unit: "2 wins + 8 = 22"."""
    text, (start, end) = link.reasoning.document.text, link.left.span
    names = _WORDS_OF_A_TERM.findall(text, start, end) if link.claim.is_prose else ()
    has_bare_term = len(unit_words(link.left)) < len(children(link.left))
    return has_bare_term and any(
        re.search(rf"(?m)(?:^|[,.] |so )[ \t]*{name} ?=", text[end : end + _FOLLOWING_LINES])
        for name in names
    )


def has_lost_its_rows(link: Link) -> bool:
    """The \\\\ between a matrix's rows has lost a backslash, so the rows were read as a product."""
    return _ROW_WITHOUT_BREAK.search(link.claim.written) is not None


def has_flat_subscripts(link: Link) -> bool:
    """The text has names such as x1, so 3x1 is no product of 3 and 1."""
    typed = _TIGHT_TIMES.findall(link.claim.written)
    return bool(typed) and not {*typed}.isdisjoint(_FLAT_NAME.findall(link.reasoning.document.text))


def may_have_lost_its_sign(link: Link) -> bool:
    """The dash before its bracket was taken for a bullet, and may be a minus: "- (7 + 8k)/2 = -15"."""
    text, start = link.reasoning.document.text, link.claim.span.start
    if link.place or not text.startswith("\n- (", max(0, start - 3)):
        return False
    return not is_closed(link.relation) or is_true(call("-", link.left), link.right)


def has_a_worked_remainder(link: Link) -> bool:
    """The number after "remainder" only starts a subtraction: "40 ÷ 32 = 1, remainder 40 - 32 = 8"."""
    has_remainder = link.claim.equation is not None and link.claim.equation.remainder is not None
    return has_remainder and _GOES_ON.match(link.reasoning.document.text, link.claim.span.end) is not None
