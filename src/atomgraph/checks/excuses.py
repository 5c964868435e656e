"""Guards for an equation that is false as bare arithmetic, but may be meant in another way."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from atomgraph.checks.equality import compare
from atomgraph.checks.evidence import Outcome
from atomgraph.linking.reasoning import Node
from atomgraph.parse.document import Document
from atomgraph.parse.prose.ambiguities import plain_value
from atomgraph.parse.prose.nouns import DIMENSION
from atomgraph.parse.prose.syntax import Form, Formula, Kind, Quantity, Side, Token, Unary
from atomgraph.parse.text.conventions import is_foreign

_PRICES = ("money", "leg", "wheel", "point")
_COUNTED_OF = ("divisors of", "factors of", "digits of", "multiples of")
_SIZED = ("squares", "grids", "subgrids", "rectangles")
_MAX_TOKENS = 400  # of a sentence, that a guard reads
_MAX_NEIGHBOURS = 200  # sentences


class Link(NamedTuple):
    """Two neighbouring sides of the equation in `node`."""

    document: Document
    node: Node
    left: Side
    right: Side

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.node.sentence.tokens[:_MAX_TOKENS] if self.node.sentence else ()


def excuse(link: Link) -> Outcome | None:
    """The outcome to give in place of a failure, if there is one."""
    rereadings = (_is_running_total, _takes_first_terms_first, _holds_after_a_dash, _divides_the_whole_sum)
    if any(guard(link) for guard in rereadings):
        return Outcome.REREAD
    doubts = (
        _is_clipped,
        _ends_a_name,
        _is_correspondence,
        _is_modular,
        _heading_may_be_a_term,
        _mixes_foreign_units,
    )
    return Outcome.UNREAD if any(guard(link) for guard in doubts) else None


def _is_running_total(link: Link) -> bool:
    """In `5 * 16 = 80 - 26 = 54`, the result of one side is an operand of the next."""
    right, formula = link.right, link.right.expression
    if not isinstance(formula, Formula) or (formula.operators == ("frac",) and right.clipped):
        return False
    is_one_number = formula.operators in (("juxtaposed",), ("tight /",), ("frac",))
    loosest = Outcome.REREAD if is_one_number else Outcome.ROUNDED
    return any(
        compare(link.left, right._replace(expression=operand), is_announced=False) <= loosest
        for operand in (formula.operands[0], formula.operands[-1])
    )


def _takes_first_terms_first(link: Link) -> bool:
    """As in `32 + 54 + 12 = 32 + 54 = 86`."""
    terms, first_terms = (
        [quantity.value for quantity in side.quantities] for side in (link.left, link.right)
    )
    return 1 < len(first_terms) < len(terms) and first_terms == terms[: len(first_terms)]


def _holds_after_a_dash(link: Link) -> bool:
    """In "ants have 6 legs each - 40 * 6 = 240", the dash is punctuation."""
    match link.left.expression:
        case Formula((Quantity() as quoted, *operands), ("-", *operators)) if quoted.after and operators:
            rest = link.left._replace(expression=Formula(tuple(operands), tuple(operators)))
            return compare(rest, link.right) is Outcome.EXACT
    return False


def _divides_the_whole_sum(link: Link) -> bool:
    """In `19 + 21 + 23 / 3 = 63 / 3`, the right side shows that the brackets were only left out."""
    match link.left.expression, link.right.expression:
        case Formula((*terms, by), (*signs, "/" | "tight /")), Formula((total, also_by), ("/" | "tight /",)):
            values = [*map(plain_value, (Formula(tuple(terms), tuple(signs)), by))] if signs else []
            return None not in values and values == [plain_value(total), plain_value(also_by)]
    return False


def _ends_a_name(link: Link) -> bool:
    """In "the divisors of 12 - 1 = 6 - 1" and "2 × 2 squares = 3 × 5", the left side is not its value."""
    index = bisect_left(link.tokens, link.left.span.start, key=lambda token: token.start)
    before = " ".join(token.text for token in link.tokens[max(0, index - 2) : index])
    is_a_size = len(link.left.quantities) == 2 and link.left.quantities[1].after in _SIZED
    return (before in _COUNTED_OF or is_a_size) and isinstance(link.right.expression, Formula)


def _is_clipped(link: Link) -> bool:
    return link.left.clipped or link.right.clipped


def _is_correspondence(link: Link) -> bool:
    """Whether "=" means "corresponds to", as in "3 parts = 24 tiles" or "2 adults + 1 child = $25"."""
    match link.left.expression, link.right.expression:
        case Quantity(form=Form.FRACTION, unit=""), Quantity() as share:
            return share.unit != "%" and share.value >= 1
        case Quantity(form=Form.FRACTION, unit=""), Formula(
            (Quantity(), Quantity(unit="")), ("tight /" | "/",)
        ):
            return False
        case ((Quantity() | Unary("-" | "bullet", Quantity())), _):
            return True
        case Formula(_, operators), claimed if {*operators} <= {"+", "plus", "and"}:
            things, results = (
                {DIMENSION.get(q.unit, q.unit) for q in side.quantities} for side in (link.left, link.right)
            )
            is_priced = isinstance(claimed, Formula) or not results.isdisjoint(_PRICES)
            return all(things) and things.isdisjoint(results) and is_priced
    return False


def _is_modular(link: Link) -> bool:
    return any(t.kind is Kind.OPAQUE and ("mod" in t.text or t.text == "\\equiv") for t in link.tokens)


def _heading_may_be_a_term(link: Link) -> bool:
    """In "Total - 3 * 4 = 20", the dash is a minus sign if the text has a 32 that the total could be."""
    index = bisect_left(link.tokens, link.left.span.start, key=lambda token: token.start)
    if not index or link.tokens[index - 1].text != "dash":
        return False
    formula, result = link.left.expression, plain_value(link.right.expression)
    if not isinstance(formula, Formula) or result is None:
        return False
    rest = plain_value(Formula((Unary("-", formula.operands[0]), *formula.operands[1:]), formula.operators))
    sentences = (
        *link.document.problem.sentences[:_MAX_NEIGHBOURS],
        *link.document.sentences[:_MAX_NEIGHBOURS],
    )
    return rest is None or any(q.value == result - rest for s in sentences for q in s.quantities)


def _mixes_foreign_units(link: Link) -> bool:
    """As in "2 Stunden + 30 Minuten = 150 Minuten": only English units are converted."""
    if not is_foreign(link.document.problem.text):
        return False
    start, end, tokens = link.left.span.start, link.right.span.end, link.tokens
    units = [
        after.text[:3]
        for number, after in pairwise(tokens)
        if number.quantity and start <= number.start < end and after.kind is Kind.WORD
    ]
    found, claimed = plain_value(link.left.expression), plain_value(link.right.expression)
    is_sum = isinstance(link.left.expression, Formula) and {*link.left.expression.operators} <= {"+", "-"}
    is_rescaled = bool(
        found and claimed and max(found / claimed, claimed / found) in (7, 10, 12, 24, 60, 100, 1000)
    )
    return len({*units}) > 1 and (is_sum or is_rescaled)
