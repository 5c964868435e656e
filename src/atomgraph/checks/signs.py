"""Signs of an error that prove nothing. They inform the model, and explain its suspicion."""

from collections.abc import Iterator

from atomgraph.checks.evidence import Sign
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.maths.numerals import readable
from atomgraph.parse.prose.nouns import DIMENSION
from atomgraph.parse.prose.syntax import Form, Formula, Quantity
from atomgraph.parse.text.quoting import without_markup
from atomgraph.report import Finding, FindingKind


def find_signs(reasoning: Reasoning) -> Iterator[Sign]:
    nodes, live = reasoning.nodes, reasoning.live
    if nodes[-1].kind is not AtomKind.ANSWER or reasoning.document.problem.is_symbolic:
        return  # most signs are about what a story's answer rests on
    live_results = {nodes[index].value for index in live if _works_out(nodes[index])} - {None}
    live_givens = {nodes[index].value for index in live if nodes[index].kind is AtomKind.GIVEN}
    all_positive = "-" not in reasoning.document.problem.text.replace(" - ", "")
    for index, node in enumerate(nodes):
        if node.kind is AtomKind.GIVEN:
            if index not in live and node.value not in live_givens and _is_meant_for_use(node.result):
                yield index, _unused(reasoning, node)
        elif node.repeats or (_works_out(node) and index not in live and node.value in live_results):
            yield index, Finding(FindingKind.REPEAT, node.step, node.span, "This repeats another step.")
        elif node.step is not None:
            yield from ((index, finding) for finding in _unsourced(reasoning, node))
            if _works_out(node) and node.value is not None and index not in live:
                message = f"{readable(node.value)} is worked out, but the answer does not use it."
                yield index, Finding(FindingKind.DEAD_END, node.step, node.span, message)
            if message := _implausible(node, all_positive):
                yield (
                    index,
                    Finding(FindingKind.IMPLAUSIBLE_VALUE, node.step, (node.result or node).span, message),
                )
            if message := _mixed_units(reasoning, node):
                yield index, Finding(FindingKind.UNIT_MISMATCH, node.step, node.span, message)


def _works_out(node: Node) -> bool:
    return bool(node.equation) or node.is_mental_step


def _is_meant_for_use(given: Quantity | None) -> bool:
    return given is not None and given.form is not Form.LABEL and given.approx != 1


def _unused(reasoning: Reasoning, given: Node) -> Finding:
    assert given.result
    written = without_markup(given.span.of(reasoning.document.problem.text))
    noun = f" {given.result.after}" if given.unit and given.result.after[:3] == given.unit[:3] else ""
    message = f'The problem gives "{written}{noun}", but the answer does not rest on it.'
    return Finding(FindingKind.UNUSED_GIVEN, None, given.span, message)


def _unsourced(reasoning: Reasoning, node: Node) -> Iterator[Finding]:
    for use in node.uses:
        if use.origin is Origin.UNKNOWN:
            message = f"{reasoning.quote(use.span)} comes from neither the problem nor an earlier step."
            yield Finding(FindingKind.UNSOURCED_NUMBER, node.step, use.span, message)


def _implausible(node: Node, all_positive: bool) -> str:
    if node.value is None or not _works_out(node) or not node.result:
        return ""
    if node.value < 0 and all_positive:
        return f"{readable(node.value)} is negative, which suggests a subtraction the wrong way round."
    is_count = (
        node.unit and node.unit not in DIMENSION and node.result.after.endswith("s") and not node.result.per
    )
    if is_count and node.value.denominator > 1:
        return f"{readable(node.value)} {node.result.after} is not a whole number."
    return ""


def _mixed_units(reasoning: Reasoning, node: Node) -> str:
    """Hours added to minutes, or to dollars, with no conversion."""
    expression = node.equation.working.expression if node.equation else None
    if not isinstance(expression, Formula) or not {*expression.operators} <= {"+", "-"}:
        return ""
    terms = {term.span for term in expression.operands if isinstance(term, Quantity)}
    units = {
        reasoning.nodes[use.sources[0]].unit
        for use in node.uses
        if use.span in terms and use.origin is Origin.SOURCE
    }
    first, second, *_ = [*sorted(units & DIMENSION.keys() - {"%"}), "", ""]
    return f"This adds or subtracts {first}s and {second}s as if they were one unit." if second else ""
