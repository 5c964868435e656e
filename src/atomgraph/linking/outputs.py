"""What an output rests on: the numbers that its program takes from the problem and from earlier steps."""

from collections.abc import Iterator

from atomgraph.graph import AtomKind
from atomgraph.linking.ledger import Ledger
from atomgraph.linking.reasoning import Node, Origin, Use
from atomgraph.parse.prose.syntax import Form, Quantity, Sentence
from atomgraph.parse.text.code import CodeBlock, has_failed
from atomgraph.parse.text.code_values import CodeName, CodeNumber, printed_numbers, terms_of

_MAX_VALUES = 40  # at the end of an output, that later steps may rest on
_MAX_SOURCES = 12
_LEAST_BOUND = 3  # smaller numbers are next to a given by chance


class OutputLinks:
    def __init__(self, text: str, ledger: Ledger) -> None:
        self._text, self._ledger = text, ledger
        self._terms: list[CodeNumber | CodeName] = []  # of the programs that the next output comes from
        self._has_printed = False
        self._set_for: dict[str, int] = {}  # the output whose program last set each name

    def add(self, atom: int, block: CodeBlock, sentence: Sentence) -> Node | None:
        """The node for an output that is working. A failure is none, nor is a number that is only echoed."""
        if not block.is_output:
            self._terms = [] if self._has_printed else self._terms
            self._terms += terms_of(block, self._text)
            self._has_printed = False
            return None
        if has_failed(block, self._text):
            return None
        self._has_printed = True
        printed, uses = printed_numbers(block, self._text)[-_MAX_VALUES:], self._uses()
        if not self._terms or self._is_echo(printed):
            return None
        self._ledger.mark_used(uses)
        self._set_for |= {
            term.name: atom for term in self._terms if isinstance(term, CodeName) and term.is_set
        }
        for number in printed:
            if not self._is_passed_on(number):
                self._ledger.record(atom, float(number.value), None, set(), is_result=True)
        result = _quantity(printed[0]) if len(printed) == 1 else None
        value = result.value if result else None
        return Node(AtomKind.OUTPUT, sentence.step, block.body, sentence, value, result, uses=uses)

    def _is_echo(self, printed: list[CodeNumber]) -> bool:
        written = {term.value for term in self._terms if isinstance(term, CodeNumber)}
        return len(written) == 1 and written == {abs(number.value) for number in printed}

    def _is_passed_on(self, printed: CodeNumber) -> bool:
        """Whether the program was given it, so that later steps rest on its first source."""
        is_written = any(isinstance(term, CodeNumber) and term.value == printed.value for term in self._terms)
        return is_written and self._ledger.holder_of(float(printed.value)) is not None

    def _uses(self) -> tuple[Use, ...]:
        first_of_each = {use.sources: use for use in reversed([*self._all_uses()])}
        return tuple(sorted(first_of_each.values(), key=lambda use: use.span))[:_MAX_SOURCES]

    def _all_uses(self) -> Iterator[Use]:
        own_names = set()
        for term in self._terms:
            if isinstance(term, CodeNumber):
                source, origin = self._source_of(float(term.value))
            else:
                source = None if term.is_set or term.name in own_names else self._set_for.get(term.name)
                origin = Origin.SOURCE
                own_names.add(term.name)
            if source is not None:
                yield Use(term.span, None, origin, (source,))

    def _source_of(self, value: float) -> tuple[int | None, Origin]:
        """A loop's bound is often one off: range(1, 201) for "up to 200"."""
        if (source := self._ledger.holder_of(value)) is not None or value < _LEAST_BOUND:
            return source, Origin.SOURCE
        return self._ledger.holder_of(value - 1) or self._ledger.holder_of(value + 1), Origin.CONVERTED


def _quantity(number: CodeNumber) -> Quantity:
    return Quantity(number.value, float(number.value), number.span, Form.DIGITS)
