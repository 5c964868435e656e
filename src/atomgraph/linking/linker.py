"""Cuts a document into atoms, and finds what each rests on."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from fractions import Fraction

from atomgraph.graph import AtomKind
from atomgraph.language.english import English
from atomgraph.linking.claims import Claim, given_claims, made_claims
from atomgraph.linking.computations import computations, result_of
from atomgraph.linking.ledger import Ledger
from atomgraph.linking.outputs import OutputLinks
from atomgraph.linking.reasoning import Node, Origin, Reasoning, Use
from atomgraph.linking.symbols import SymbolLinks, result_of_claim
from atomgraph.maths.tree import bare
from atomgraph.parse.answer.stated import conclusion_of
from atomgraph.parse.document import Answer, Document, Problem, once_per_problem
from atomgraph.parse.prose.nouns import singular
from atomgraph.parse.prose.syntax import Equation, Form, Formula, Kind, Quantity, Sentence, Token
from atomgraph.span import Span

_CONTEXT = 6  # tokens on each side of a given that describe it
_MAX_MENTIONS = 20  # that one statement keeps
_MAX_WORDS = 60  # of a sentence, that describe its result


def link(document: Document) -> Reasoning:
    claims = tuple(made_claims(document))
    return Reasoning(document, _Linker(document).run(claims), claims)


def _content_words(tokens: Iterable[Token]) -> set[str]:
    word = Kind.WORD
    return {
        singular(token.text)
        for token in tokens
        if token.kind is word and token.text not in English.function_words
    }


@once_per_problem
def _givens(problem: Problem) -> tuple[Set[str], list[tuple[Node, Quantity, Set[str]]]]:
    """All the problem's words, and each given with the words that describe it."""
    all_words, givens = set[str](), list[tuple[Node, Quantity, Set[str]]]()
    for sentence in problem.sentences:
        all_words |= _content_words(sentence.tokens) | {quantity.unit for quantity in sentence.quantities}
        in_prose = {quantity.span for quantity in sentence.quantities}
        for index, token in enumerate(sentence.tokens):
            if (given := token.quantity) and given.span in in_prose:
                node = Node(AtomKind.GIVEN, None, given.span, sentence, given.value, given)
                context = sentence.tokens[max(0, index - _CONTEXT) : index + _CONTEXT]
                givens.append((node, given, _content_words(context)))
    return all_words, givens


def _by_sentence(sentences: Sequence[Sentence], claims: Iterable[Claim]) -> dict[int, list[Claim]]:
    """The claims in symbols, each with the sentence in which it ends."""
    found = defaultdict(list)
    for claim in claims:
        if claim.passage.is_symbolic:
            index = bisect_left(sentences, claim.span.end, key=lambda sentence: sentence.span.start)
            found[max(0, index - 1)].append(claim)
    return found


class _Linker:
    def __init__(self, document: Document) -> None:
        self.document = document
        problem = document.problem
        self.nodes = [
            Node(AtomKind.QUESTION, None, problem.asked.span if problem.asked else Span(0, 0), problem.asked)
        ]
        problem_words, givens = _givens(problem)
        self.ledger = Ledger(problem_words)
        self.symbols = SymbolLinks(self.ledger)
        self.variables: dict[str, int] = {}  # the last atom that spoke of each
        relations = [claim for claim in given_claims(problem) if claim.passage.is_symbolic]
        for node, given, words in givens:
            while relations and relations[0].span < node.span:
                self._add_claim(relations.pop(0), None)
            self.ledger.record(len(self.nodes), given.approx, given, words, is_result=False)
            self.nodes.append(node)
        for claim in relations:
            self._add_claim(claim, None)

    def run(self, claims: Iterable[Claim]) -> tuple[Node, ...]:
        seen: dict[tuple[object, ...], range] = {}
        answer_spans = {answer.span.end for answer in self.document.answers if answer.marked}
        in_symbols = _by_sentence(self.document.sentences, claims)
        code = {block.span: block for block in self.document.code}
        outputs = OutputLinks(self.document.text, self.ledger)
        for index, sentence in enumerate(self.document.sentences):
            if code and (block := code.get(sentence.span)):
                self.nodes += filter(None, [outputs.add(len(self.nodes), block, sentence)])
            own_claims = in_symbols.get(index, [])
            if not (sentence.quantities or sentence.equations or sentence.annotations or own_claims):
                continue
            wording = tuple(
                [t.quantity.approx if t.quantity else t.text for t in sentence.tokens if t.text != "."]
            )
            first = len(self.nodes)
            if wording in seen and not sentence.annotations and not own_claims:
                self._add_repeat(sentence, seen[wording])
            else:
                self._add_sentence(sentence, own_claims, answer_spans)
                seen[wording] = range(first, len(self.nodes))
        if self.document.answer:
            self._add_answer(self.document.answer)
        return tuple(self.nodes)

    def _add(
        self,
        kind: AtomKind,
        sentence: Sentence,
        span: Span,
        value: Fraction | None,
        result: Quantity | None,
        uses: Iterable[Use],
        equation: Equation | None = None,
        repeats: bool = False,
    ) -> None:
        self.nodes.append(
            Node(kind, sentence.step, span, sentence, value, result, equation, tuple(uses), repeats)
        )

    def _add_repeat(self, sentence: Sentence, originals: range) -> None:
        """A sentence said again adds nothing to the ledger, so repeating cannot change what rests on what."""
        if originals:
            use = Use(sentence.span, None, Origin.SOURCE, (originals[-1],))
            value = self.nodes[originals[-1]].value
            self._add(AtomKind.STATEMENT, sentence, sentence.span, value, None, [use], repeats=True)

    def _add_sentence(self, sentence: Sentence, claims: list[Claim], answer_spans: Set[int]) -> None:
        has_prose = sentence.quantities or sentence.equations or sentence.annotations
        words = _content_words(sentence.tokens[:_MAX_WORDS] if has_prose else ())
        covered, waiting = claims[-1].span.end if claims else 0, claims[::-1]
        for equation, shown in computations(sentence):
            while waiting and waiting[-1].span < equation.span:
                self._add_claim(waiting.pop(), sentence)
            self._add_computation(sentence, equation, shown, words)
            covered = max(covered, (shown or equation).span.end)
        for claim in reversed(waiting):
            self._add_claim(claim, sentence)
        loose = [
            quantity
            for quantity in sentence.quantities
            if quantity.span.start >= covered and quantity.form is not Form.LABEL
            if quantity.span.end not in answer_spans
        ]
        if loose:
            self._add_statements(sentence, loose, words)

    def _add_claim(self, claim: Claim, sentence: Sentence | None) -> None:
        """With no sentence, it is one of the problem's."""
        atom, value = len(self.nodes), result_of_claim(claim)
        uses = self.symbols.add(atom, claim)
        self.ledger.mark_used(uses)
        if value is not None:
            self.ledger.record(atom, float(value), None, set(), is_result=bool(sentence))
        kind, step = (AtomKind.COMPUTATION, sentence.step) if sentence else (AtomKind.GIVEN, None)
        self.nodes.append(Node(kind, step, claim.span, sentence, value, uses=uses, claim=claim))

    def _add_computation(
        self, sentence: Sentence, equation: Equation, shown: Quantity | None, words: Set[str]
    ) -> None:
        index, sides = len(self.nodes), equation.sides
        names = {variable.name: variable.span for side in reversed(sides) for variable in side.variables}
        in_algebra = not self.variables.keys().isdisjoint(names) and len(sides) > 1
        operands = equation.working.quantities
        if any(side.variables and isinstance(side.expression, Formula) for side in sides):
            operands = tuple(quantity for side in sides[:2] for quantity in side.quantities)
        uses = [*self._trace(operands, words, in_algebra), *self._trace_variables(names)]
        self.ledger.mark_used(uses)

        value, result = result_of(equation)
        result = shown or result
        if value is not None:
            self.ledger.record(index, float(value), result, words, is_result=True)
        passed = [quantity.approx for side in sides[1:-1] for quantity in side.quantities]
        passed += [use.quantity.approx for use in uses if use.quantity and use.origin is Origin.ALGEBRA]
        passed += [equation.remainder.approx] if equation.remainder else []
        self.ledger.record_intermediate(
            index, {*passed} - {use.quantity.approx for use in uses if use.quantity and use.sources}, words
        )
        self._add(AtomKind.COMPUTATION, sentence, equation.span, value, result, uses, equation)

    def _trace(
        self, quantities: Iterable[Quantity], words: Set[str], in_algebra: bool = False
    ) -> Iterator[Use]:
        taken: set[int] = set()
        for quantity in quantities:
            use = self.ledger.trace(quantity, words, taken, in_algebra)
            taken.update(use.sources)
            yield use

    def _trace_variables(self, names: dict[str, Span]) -> Iterator[Use]:
        for name, span in names.items():
            if name in self.variables:
                yield Use(span, None, Origin.SOURCE, (self.variables[name],))
            self.variables[name] = len(self.nodes)

    def _add_statements(self, sentence: Sentence, loose: list[Quantity], words: Set[str]) -> None:
        """One statement for each new number, or a single one if the sentence only repeats known numbers."""
        known: list[Use] = []
        for quantity in loose:
            use = self.ledger.trace(
                quantity, words, set(), mentioned={s for use in known for s in use.sources}
            )
            if use.origin in (Origin.MENTAL, Origin.UNKNOWN):
                self.ledger.mark_used([use])
                self.ledger.record(len(self.nodes), quantity.approx, quantity, words, is_result=True)
                self._add_statement(sentence, quantity, [use])
            else:
                known = [*known[-_MAX_MENTIONS:], use]
        if self.nodes[-1].sentence is not sentence:
            self._add_statement(sentence, loose[-1], known)

    def _add_statement(self, sentence: Sentence, result: Quantity, uses: list[Use]) -> None:
        span = result.span if self.nodes[-1].sentence is sentence else sentence.span
        self._add(AtomKind.STATEMENT, sentence, span, result.value, result, uses)

    def _add_answer(self, answer: Answer) -> None:
        worked_until = next((node.span.start for node in reversed(self.nodes) if node.equation), 0)
        stated = (a for a in self.document.answers if a.value == answer.value and a.span.end > worked_until)
        answer = next(stated, answer)
        sentence, uses = answer.sentence, tuple[Use, ...]()
        result = next((q for q in sentence.quantities if q.span.end == answer.span.end), None)
        if answer.value is not None:
            uses = (self._trace_answer(answer.value, answer.span, result),)
        elif (source := self._concluding_claim(answer)) is not None:
            uses = (Use(answer.span, None, Origin.SOURCE, (source,)),)
        self._add(AtomKind.ANSWER, sentence, answer.span, answer.value, result, uses)

    def _concluding_claim(self, answer: Answer) -> int | None:
        """For an answer that is no rational number: a claim that ends on it or holds it, or an output."""
        stated = bare(conclusion_of(answer.tree))
        for atom in range(len(self.nodes) - 1, 0, -1):
            claim = self.nodes[atom].claim
            if claim and (
                bare(claim.relation.sides[-1]) == stated
                or claim.span.start <= answer.span.start < claim.span.end
            ):
                return atom
        outputs = (atom for atom, node in enumerate(self.nodes) if node.kind is AtomKind.OUTPUT)
        return max(outputs, default=None)

    def _trace_answer(self, value: Fraction, span: Span, written: Quantity | None) -> Use:
        for index in range(len(self.nodes) - 1, 0, -1):
            node = self.nodes[index]
            if node.step is not None and node.value == value and not node.restates:
                return Use(span, written, Origin.SOURCE, (index,))
        return self.ledger.trace_value(float(value), span, written, set(), set())
