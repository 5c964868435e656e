"""Answers that a program's output does not bear out. The program itself is never run."""

from collections.abc import Iterator, Sequence, Set
from fractions import Fraction
from math import ceil, floor, prod

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rules.rule import Example, rule
from atomgraph.checks.rulings import Ruling, Topic, fails
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.numerals import decimal_places
from atomgraph.maths.parser import read
from atomgraph.maths.tree import Call, Expr, is_closed, is_read, relation
from atomgraph.parse.text.code import CodeBlock, has_failed
from atomgraph.parse.text.code_values import CodeNumber, printed_numbers, terms_of
from atomgraph.parse.text.quoting import shortened
from atomgraph.report import FindingKind
from atomgraph.span import Span

_PROBLEM = "How many hands of 5 cards can be dealt from 52?"
_MAX_PRINTED = 6  # numbers. From more, an answer may be drawn in any number of ways
_MAX_FORMULA, _CLOSING_THOUGHT = 100, 200  # characters
_RESCALINGS = (1, 100, Fraction(1, 100))  # per cent, and cents


@rule(
    "miscopied-output",
    Shape.CONCLUSION,
    Topic.OTHER,
    Example(_PROBLEM, ">>> math.comb(52, 5)\n2598960\nThe answer is «2598690|2598960»."),
    kind=FindingKind.ANSWER_MISMATCH,
    proves=False,
)
def miscopied_output(link: Link, known: Known) -> Ruling | None:
    """The answer, or a number that it is worked out from, stands where a program's last output should.

    Rounding the output is allowed, and so is one unwritten step with a number that the program left unused.
    """
    reasoning, output = link.reasoning, _last_output(link.reasoning)
    text, answer = reasoning.document.text, reasoning.nodes[-1]
    if not output or has_failed(output, text):
        return None
    prints = f"The program prints {shortened(' '.join(output.body.of(text).split()))}"
    mismatch = fails(f"{prints}, but the answer given is {reasoning.quote(answer.span)}.", span=answer.span)
    if answer.value is None:
        return mismatch if _is_another_formula(link.right, output, reasoning) else None
    printed = {abs(number.value) for number in printed_numbers(output, text)}
    if not 0 < len(printed) <= _MAX_PRINTED or _is_symbolic(output.body.of(text)):
        return None
    if copy := _garbled_copy(output, printed, reasoning):
        return fails(f"{prints}, but the working goes on with {reasoning.quote(copy)}.", span=copy)
    if _is_worked_out(answer, reasoning) or _is_drawn_from(abs(answer.value), output, reasoning):
        return None
    return mismatch


@rule(
    "answer-after-failure",
    Shape.CONCLUSION,
    Topic.OTHER,
    Example(
        _PROBLEM, ">>> comb(52, 5)\n«NameError: name 'comb' is not defined|2598960»\nThe answer is 2598960."
    ),
    kind=FindingKind.ANSWER_MISMATCH,
    proves=False,
)
def answer_after_failure(link: Link, known: Known) -> Ruling | None:
    """The last program ends in an error, and neither an earlier output nor any working gives the answer."""
    reasoning, output = link.reasoning, _last_output(link.reasoning)
    if not output or not has_failed(output, reasoning.document.text):
        return None
    answer = reasoning.nodes[-1]
    is_argued = answer.value is None and any(claim.span.start > output.span.end for claim in reasoning.claims)
    if is_argued or _is_worked_out(answer, reasoning):
        return None
    message = f"The program fails, and no working gives the answer, {reasoning.quote(answer.span)}."
    return fails(message, span=answer.span)


def _last_output(reasoning: Reasoning) -> CodeBlock | None:
    """Of a solution with an answer. Thinking tries many programs, so it counts only at the end of that."""
    document = reasoning.document
    outputs = [block for block in document.code if block.is_output]
    if not outputs or not document.answer:
        return None
    thinking_ends = max((block.end for block in document.thinking.blocks), default=0)
    return outputs[-1] if thinking_ends - outputs[-1].span.end < _CLOSING_THOUGHT else None


def _is_another_formula(answer: Expr, output: CodeBlock, reasoning: Reasoning) -> bool:
    """Whether both are exact values with a root or the like, and differ, with no working between them."""
    printed = output.body.of(reasoning.document.text)
    is_worked_on = any(claim.span.start > output.span.end for claim in reasoning.claims)
    if is_worked_on or not _is_symbolic(printed) or len(printed) > _MAX_FORMULA or "\n" in printed:
        return False
    pair = relation(read(printed), "=", answer)
    are_values = all(isinstance(side, Call) for side in pair.sides) and is_read(pair) and is_closed(pair)
    return are_values and truth(pair) is Truth.FALSE


def _is_symbolic(printed: str) -> bool:
    return any(sign in printed for sign in ("*", "sqrt", "pi", "log(", "exp("))


def _is_worked_out(answer: Node, reasoning: Reasoning) -> bool:
    """Whether a calculation or an output has its very value. Saying a number does not work it out."""
    sources = (source for use in answer.uses if use.origin <= Origin.CONVERTED for source in use.sources)
    return any(reasoning.nodes[source].kind in (AtomKind.COMPUTATION, AtomKind.OUTPUT) for source in sources)


def _garbled_copy(output: CodeBlock, printed: Set[Fraction], reasoning: Reasoning) -> Span | None:
    """A number from nowhere that looks like a printed one, where the answer makes no use of the output."""
    nodes = reasoning.nodes
    uses = [use for atom in sorted(reasoning.live) for use in nodes[atom].uses]
    sources = (source for use in uses if use.origin <= Origin.CONVERTED for source in use.sources)
    if any(nodes[source].span == output.body for source in sources):
        return None
    for span, quantity, origin, _ in uses:
        is_unexplained = origin >= Origin.MENTAL and span.start > output.span.end
        if is_unexplained and quantity and any(_is_garbled(quantity.value, value) for value in printed):
            return span
    return None


def _is_garbled(written: Fraction, printed: Fraction) -> bool:
    """Whether it has the same digits in another order, or all of them but one."""
    ours, theirs = str(abs(written)), str(printed)
    if len(ours) != len(theirs) or len(ours) < 3 or ours == theirs:
        return False
    return sorted(ours) == sorted(theirs) or sum(a != b for a, b in zip(ours, theirs, strict=True)) == 1


def _is_drawn_from(answer: Fraction, output: CodeBlock, reasoning: Reasoning) -> bool:
    printed = [number.value for number in printed_numbers(output, reasoning.document.text)]
    readings = _readings(printed, _spare_numbers(output, reasoning) - {answer})
    return any(_rounds_to(abs(value) * factor, answer) for value in readings for factor in _RESCALINGS)


def _spare_numbers(output: CodeBlock, reasoning: Reasoning) -> set[Fraction]:
    """Those of the problem that no program has, and those that are said after the output."""
    document = reasoning.document
    terms = (
        term for block in document.code if not block.is_output for term in terms_of(block, document.text)
    )
    in_programs = {term.value for term in terms if isinstance(term, CodeNumber)}
    later = (sentence for sentence in document.sentences if sentence.span.start >= output.span.end)
    givens = {quantity.value for quantity in document.problem.quantities} - in_programs
    return givens | {quantity.value for sentence in later for quantity in sentence.quantities}


def _readings(printed: Sequence[Fraction], spare: Set[Fraction]) -> Iterator[Fraction]:
    """What a writer may take from an output without showing a calculation."""
    yield from printed
    if len(printed) > 1:
        yield from (Fraction(len(printed)), sum(printed, Fraction()), Fraction(prod(printed[-_MAX_PRINTED:])))
    for index, a in enumerate(printed[-_MAX_PRINTED:]):
        for b in (*printed[-_MAX_PRINTED:][:index], *spare):
            yield from (a + b, a - b, a * b, *((a / b, b / a) if a and b else ()))


def _rounds_to(value: Fraction, answer: Fraction) -> bool:
    """Either way, at the answer's last place. A fraction must agree as far as a float shows it."""
    places = decimal_places(answer)
    if places is None:
        return abs(value - answer) < answer / 1000
    scaled = value * 10**places
    return answer * 10**places in (floor(scaled), ceil(scaled))
