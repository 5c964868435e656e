"""Guards for a side that is only a part of what was meant, or has words for some of its operands."""

import re
from bisect import bisect_right
from fractions import Fraction
from itertools import islice, pairwise, takewhile

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_true
from atomgraph.language.english import English
from atomgraph.maths.amounts import numeral_of, unit_words
from atomgraph.maths.building import signed_terms
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import (
    Call,
    Relation,
    bare,
    call,
    children,
    difference,
    number,
    relation,
)
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import rational
from atomgraph.parse.prose.syntax import Form, Quantity
from atomgraph.parse.symbols.passages import ends_a_phrase

_MAX_SENTENCES = 400
_DESCRIBING = re.compile(r"(?<=[0-9])-([a-z]{3,})")  # "4-door cars"
_LONGEST_WORD = 12
_ENDS_ON_A_NUMBER = re.compile(r"([0-9]+(?:\.[0-9]+)?) *\n *[-−+]\Z")
_GOES_ON = re.compile(r" ?[-−] ?[0-9]")
_WORDS_OF_A_TERM = re.compile(r"[0-9] ([A-Za-z]{3,}(?: [A-Za-z]+){0,2}) ?[-+]")
_FOLLOWING_LINES = 300  # characters
_MAX_PASSAGES, _MAX_SIDES = 8, 40


def is_clipped(link: Link) -> bool:
    """A side runs into words or signs that were not read, and so is only a part of what was meant."""
    claim = link.claim
    if not claim.is_prose or not claim.equation:
        return False  # the reader of symbols leaves such a side unread
    is_in_phrase = (
        not link.place and not numeral_of(link.right) and ends_a_phrase(link.left, claim.before[-100:])
    )
    return is_in_phrase or any(side.clipped for side in claim.equation.sides[link.place : link.place + 2])


def is_one_of_a_list(link: Link) -> bool:
    """In "x, y = 2, 3" the sides next to the sign do not belong together."""
    return (
        link.place == 0
        and re.search(r"[⊙⊗] , $", link.claim.before) is not None
        and link.claim.after[:3] == " , "
    )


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


def works_on_the_line_above(link: Link) -> bool:
    """Its line opens with a sign, and goes on from the number that ends the last: 15, then -4 = 11."""
    text, start = link.reasoning.document.text, link.left.span.start
    above = _ENDS_ON_A_NUMBER.search(text[max(0, start - _LONGEST_WORD) : start + 1])
    if link.place or not above:
        return False
    result = signed_terms(link.right)[0]  # the next line may have been joined to it
    return is_true(call("+", number(Fraction(above[1])), link.left), result)


def has_a_worked_remainder(link: Link) -> bool:
    """The number after "remainder" only starts a subtraction: "40 ÷ 32 = 1, remainder 40 - 32 = 8"."""
    has_remainder = link.claim.equation is not None and link.claim.equation.remainder is not None
    return has_remainder and _GOES_ON.match(link.reasoning.document.text, link.claim.span.end) is not None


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


def names_its_unknown_in_words(link: Link) -> bool:
    """The words after a number stand alone before a later "=", so they are no unit: "2 wins + 8 = 22"."""
    text, (start, end) = link.reasoning.document.text, link.left.span
    names = _WORDS_OF_A_TERM.findall(text, start, end) if link.claim.is_prose else ()
    has_bare_term = len(unit_words(link.left)) < len(children(link.left))
    return has_bare_term and any(
        re.search(rf"(?m)(?:^|[,.] |so )[ \t]*{name} ?=", text[end : end + _FOLLOWING_LINES])
        for name in names
    )
