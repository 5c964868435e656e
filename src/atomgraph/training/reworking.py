"""Change a solution in its text, and work out again everything that depends on the change."""

import re
from collections.abc import Mapping
from fractions import Fraction

from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.numerals import decimal_places, exact
from atomgraph.parse.prose.nouns import DIMENSION
from atomgraph.parse.prose.sentences import read_sentences
from atomgraph.parse.prose.syntax import Form, Quantity
from atomgraph.parse.prose.trees import plain_value
from atomgraph.parse.text.glossing import glossed
from atomgraph.span import Span

Edits = dict[Span, str]
_DIGITS = re.compile(r"[0-9.,]*[0-9]")


def is_plain(reasoning: Reasoning) -> bool:
    """Whether every value is worked out as `working = number`, so that it can be worked out again."""
    return reasoning.nodes[-1].kind is AtomKind.ANSWER and all(map(_is_plain, reasoning.nodes))


def _is_plain(node: Node) -> bool:
    if not node.equation:
        return node.kind is not AtomKind.STATEMENT or node.restates
    first, *rest = node.equation.sides
    return len(rest) == 1 and is_in_digits(node.result) and plain_value(first.expression) == node.value


def is_in_digits(quantity: Quantity | None) -> bool:
    return quantity is not None and quantity.form is Form.DIGITS and quantity.unit != "%"


def working_of(node: Node) -> Span:
    return node.equation.sides[0].span if node.equation else node.span


def digits_of(quantity: Quantity, text: str) -> Span:
    """A number's span without its currency sign."""
    found = _DIGITS.search(text, *quantity.span)
    return Span(*found.span()) if found else quantity.span


def carry_forward(
    reasoning: Reasoning, edits: Edits, values: Mapping[int, Fraction], places: int = 0
) -> list[str] | None:
    """The steps after `edits` to the text, and with new `values` for some atoms.

    None if the answer stays the same, or the change would show in the style: by a negative result, a count
    with decimals, or a measure with more decimals than before and than `places`.
    """
    document, nodes, edits, changed = reasoning.document, reasoning.nodes, dict(edits), dict(values)
    for atom, node in enumerate(nodes):
        if node.step is None or atom in changed:
            continue
        for _, quantity, origin, sources in node.uses:
            if changed.keys().isdisjoint(sources):
                continue
            is_copy = origin is Origin.SOURCE and len(sources) == 1
            if not is_copy or not quantity or quantity.value != nodes[sources[0]].value:
                return None
            edits.setdefault(digits_of(quantity, document.text), exact(changed[sources[0]]))
        if node.equation and node.result and any(node.span.start <= e.start <= node.span.end for e in edits):
            value = value_of(edited(document.text, working_of(node), edits))
            allowed = max(node.result.places, places if node.unit in DIMENSION else 0)
            if value is None or value <= 0 or decimal_places(value) not in range(allowed + 1):
                return None
            changed[atom] = value
            edits[digits_of(node.result, document.text)] = exact(value)
    answer = changed.get(next(nodes[-1].sources, 0), nodes[-1].value)
    if answer is None or answer == nodes[-1].value:
        return None
    for stated in document.answers:
        written = (q for q in stated.sentence.quantities if q.span.end == stated.span.end)
        edits |= {digits_of(quantity, document.text): exact(answer) for quantity in written}
    return [edited(document.text, step, edits) for step in document.steps]


def edited(text: str, span: Span, edits: Edits) -> str:
    pieces, position = [], span.start
    for edit in sorted(edits):
        if position <= edit.start and edit.end <= span.end:
            pieces += [text[position : edit.start], edits[edit]]
            position = edit.end
    return "".join(pieces) + text[position : span.end]


def value_of(working: str) -> Fraction | None:
    sentences = read_sentences(glossed(working), Span(0, len(working)), 0)
    equations = [equation for sentence in sentences for equation in sentence.equations]
    return plain_value(equations[0].sides[0].expression) if len(equations) == 1 else None
