"""The steps of a solution that do something, each as the numbers and letters in it."""

import re
from collections.abc import Iterator, Set
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from atomgraph.graph import AtomKind
from atomgraph.language.english import English
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.amounts import numeral_of
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.tree import (
    Call,
    Expr,
    Number,
    Relation,
    Symbol,
    bare,
    contents,
    is_closed,
    is_read,
    numerals_in,
    walk,
)
from atomgraph.parse.document import Document
from atomgraph.parse.prose.trees import relation_of
from atomgraph.parse.text.code_values import terms_of
from atomgraph.span import Span

Size: TypeAlias = int | Fraction  # a whole one is an int, which is far quicker to hash
Term: TypeAlias = Size | str  # the size of a number, or a letter

_TERM = re.compile(
    r"\\[A-Za-z]+|(?P<number>[0-9]{1,40}(?:\.[0-9]{1,40})?)|(?<![A-Za-z'’])(?P<letters>[A-Za-z]{1,2})(?![A-Za-z])"
)
_THOUSANDS = re.compile(r"(?<=[0-9])(?:,(?:\\!)?|\{,\}|\\,)(?=[0-9]{3}\b)")
_ARITHMETIC = frozenset({"+", "-", "*", "implicit", "/", "frac", "^", "()"})
_COPIED_SENTENCE = 24  # characters


class Move(NamedTuple):
    """A step that does something. A calculation takes its operands and gives its result.

    An equation in letters can be read either way, so it both takes and gives all that it holds.
    """

    span: Span
    takes: Set[Term]
    gives: Set[Term]
    formula: Expr | None = None
    atom: int | None = None

    @property
    def starts_from(self) -> Set[Term]:
        """What it takes, but for the numbers that a chain only reaches after its first link."""
        sides = self.formula.sides if isinstance(self.formula, Relation) else ()
        return self.takes & (_numbers(sides[0]) | _numbers(sides[1])) if sides[2:] else self.takes

    @property
    def only_names(self) -> bool:
        """As `x = 3` does."""
        sides = self.formula.sides if isinstance(self.formula, Relation) else ()
        return len(sides) == 2 and all(isinstance(bare(side), Symbol) or numeral_of(side) for side in sides)


@cache_short_texts(2_048, longest=200)  # the samples of a problem share many lines
def terms_in(text: str) -> Set[Term]:
    found: set[Term] = set()
    for number, letters in _TERM.findall(_THOUSANDS.sub("", text)):
        if number:
            found.add(Fraction(number) if "." in number else int(number))
        elif len(letters) == 1 or letters.lower() not in English.function_words:
            found.update(letters)
    return frozenset(found)


def size_of(value: Fraction) -> Size:
    return abs(value.numerator) if value.denominator == 1 else abs(value)


def copied_sentences(document: Document) -> list[Span]:
    """Those that only say the problem again, word for word."""
    spans = (sentence.span for sentence in document.sentences)
    long = (span for span in spans if span.end - span.start >= _COPIED_SENTENCE)
    return [span for span in long if span.of(document.text).strip() in document.problem.as_given]


def moves_of(reasoning: Reasoning) -> list[Move]:
    """In reading order."""
    copied = copied_sentences(reasoning.document)
    moves = (*_calculations(reasoning), *_expressions(reasoning.document), *_programs(reasoning))
    own = (move for move in moves if not any(each.start <= move.span.start < each.end for each in copied))
    return sorted(own, key=lambda move: move.span)


def _calculations(reasoning: Reasoning) -> Iterator[Move]:
    """Where no equation is written, a sentence that gives a new number stands for one."""
    nodes = [*enumerate(reasoning.nodes)]
    chains = {reasoning.atom_of(claim): claim.relation for claim in reasoning.claims}
    written = [(atom, node) for atom, node in nodes if node.kind is AtomKind.COMPUTATION]
    for atom, node in written or ((atom, node) for atom, node in nodes if node.is_mental_step):
        chain = chains.get(atom) or (node.equation and relation_of(node.equation))
        sources = _sources(node, reasoning, Origin.CONVERTED if chain else Origin.MENTAL)
        result = set[Term]() if node.value is None else {size_of(node.value)}
        if not chain:
            yield Move(node.span, sources, result)
        elif not _is_idle(chain, reasoning.document):
            terms = terms_in(reasoning.document.glossed.of(node.span)) | _numbers(chain) | result
            if is_closed(chain) and chain.signs[:1] in (("=",), ("≈",)) and not numeral_of(chain.sides[0]):
                operands = _numbers(chain.sides[0]) | sources
                yield Move(node.span, operands, terms - operands | _numbers(chain.sides[-1]) | result, chain)
            else:
                yield Move(node.span, terms, terms, chain, atom)


def _sources(node: Node, reasoning: Reasoning, loosest: Origin) -> set[Term]:
    """The values that its numbers stand for, as 0.2 does for the problem's 20%."""
    uses = (use for use in node.uses if use.quantity and use.origin <= loosest)
    values = (reasoning.nodes[source].value for use in uses for source in use.sources)
    return {size_of(value) for value in values if value is not None}


def _numbers(expr: Expr) -> set[Term]:
    return {size_of(part.value) for part in walk(expr) if isinstance(part, Number)}


def _is_idle(chain: Relation, document: Document) -> bool:
    """Whether it ends on what it began with, as 7 · 1 = 7 and 9 - 9 + 7 = 7 do, and not by chance."""
    first, last = chain.sides[0], chain.sides[-1]
    if all(side == last for side in chain.sides):
        return bool(chain.signs) and is_read(chain)
    if not is_closed(chain) or last not in walk(first):
        return False
    problem, operands = document.problem, numerals_in(first)
    is_posed = any(first in walk(passage.expr) for passage in problem.mathematics.passages)
    are_given = {*operands} <= {quantity.value for quantity in problem.quantities}
    is_by_chance = len(operands) == 2 and (min(operands) > 1 or are_given)  # 36 / 6 = 6
    return contents(first).calls - contents(last).calls <= _ARITHMETIC and not is_posed and not is_by_chance


def _expressions(document: Document) -> Iterator[Move]:
    """Formulas that are no equations: a bound, or the product in "this factors as (x - 2)(x + 5)"."""
    answers = [answer.found.span for answer in document.answers]
    for passage in document.mathematics.passages:
        span, expr = passage.span, passage.expr
        is_a_bound = isinstance(expr, Relation) and "=" not in expr.signs and not is_closed(expr)
        is_a_calculation = isinstance(expr, Call) and expr.args and not numeral_of(expr)
        if (is_a_bound or is_a_calculation) and not any(map(span.overlaps, answers)):
            terms = terms_in(document.glossed.of(span))
            yield Move(span, terms, terms, expr)


def _programs(reasoning: Reasoning) -> Iterator[Move]:
    """An output takes all that the programs before it hold. A loop's bound is often one off a given."""
    text, held = reasoning.document.text, set[Term]()
    outputs = {node.span for node in reasoning.nodes if node.kind is AtomKind.OUTPUT}
    for block in reasoning.document.code:
        if not block.is_output:
            terms = terms_in(" ".join(term.span.of(text) for term in terms_of(block, text)))
            bounds = [term for term in terms if not isinstance(term, str) and term > 10]
            held = held | terms | {bound + step for bound in bounds for step in (-1, 1)}
        elif block.body in outputs:
            # A rule sees to it that an answer which is drawn from the last output is drawn rightly.
            is_drawn_from = reasoning.rests_on_code and block.body == max(outputs)
            answer = terms_in(reasoning.nodes[-1].span.of(text)) if is_drawn_from else set()
            yield Move(block.body, held, terms_in(block.body.of(text)) | answer)
