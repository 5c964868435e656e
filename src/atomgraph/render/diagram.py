"""A graph as Graphviz DOT or as a Mermaid flowchart."""

import re
from collections.abc import Sequence

from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind, Graph
from atomgraph.render.printable import printable
from atomgraph.render.wording import numbers_of, value_text
from atomgraph.report import Report

_DOT_ATOMS = {
    AtomKind.QUESTION: "shape=note",
    AtomKind.GIVEN: "shape=ellipse",
    AtomKind.STATEMENT: "shape=box, style=rounded",
    AtomKind.COMPUTATION: "shape=box",
    AtomKind.OUTPUT: "shape=box, style=dashed",
    AtomKind.ANSWER: "shape=box, peripheries=2",
}
_DOT_EDGES = {
    EdgeKind.SEQUENTIAL: "style=dotted, color=gray",
    EdgeKind.NUMERICAL: "style=solid",
    EdgeKind.GROUNDING: "color=steelblue",
    EdgeKind.TERMINAL: "style=bold",
}
_MERMAID_ATOMS = {
    AtomKind.QUESTION: '>"{}"]',
    AtomKind.GIVEN: '(["{}"])',
    AtomKind.STATEMENT: '("{}")',
    AtomKind.COMPUTATION: '["{}"]',
    AtomKind.OUTPUT: '[/"{}"/]',
    AtomKind.ANSWER: '[["{}"]]',
}
_MERMAID_EDGES = {
    EdgeKind.SEQUENTIAL: "-.->",
    EdgeKind.NUMERICAL: "-->",
    EdgeKind.GROUNDING: "-->",
    EdgeKind.TERMINAL: "==>",
}


def to_dot(report: Report) -> str:
    """The graph in DOT. Each node and edge has its kind as its `class`, which Graphviz passes on to SVG."""
    graph, numbers = report.graph, numbers_of(report)
    lines = ["digraph atomgraph {", '  node [fontname="Helvetica"];', '  edge [fontname="Helvetica"];']
    for atom in graph.atoms:
        label = _dot_text(_atom_label(atom, numbers))
        lines.append(f'  a{atom.id} [label="{label}", class={atom.kind}, {_DOT_ATOMS[atom.kind]}];')
    for edge in graph.edges:
        label = _dot_text(_edge_label(edge, graph))
        style = "style=dashed, arrowhead=empty" if edge.guessed else _DOT_EDGES[edge.kind]
        lines.append(f'  a{edge.source} -> a{edge.target} [label="{label}", class={edge.kind}, {style}];')
    return "\n".join([*lines, "}", ""])


def to_mermaid(report: Report) -> str:
    """The graph as a flowchart. An arrow with no label is reading order, and any other carries a value."""
    graph, numbers = report.graph, numbers_of(report)
    lines = ["flowchart TD"]
    for atom in graph.atoms:
        lines.append(
            f"  a{atom.id}" + _MERMAID_ATOMS[atom.kind].format(_mermaid_text(_atom_label(atom, numbers)))
        )
    for edge in graph.edges:
        label = _mermaid_text(_edge_label(edge, graph))
        arrow = ("-.->" if edge.guessed else _MERMAID_EDGES[edge.kind]) + (f'|"{label}"|' if label else "")
        lines.append(f"  a{edge.source} {arrow} a{edge.target}")
    return "\n".join([*lines, ""])


def _atom_label(atom: Atom, numbers: Sequence[str]) -> str:
    is_working = atom.step is not None and atom.kind is not AtomKind.ANSWER
    prefix = f"Step {numbers[atom.step or 0]}" if is_working else atom.kind.capitalize()
    return " ".join(f"{prefix}: {printable(atom.label)}".split())


def _edge_label(edge: Edge, graph: Graph) -> str:
    if edge.kind is EdgeKind.SEQUENTIAL:
        return ""
    return "perhaps " * edge.guessed + " ".join(value_text(graph.atoms[edge.source]).split())


def _dot_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _mermaid_text(text: str) -> str:
    """The text with unusual signs as entities, as Mermaid reads HTML and directives even in quotes."""
    return re.sub(r"[^\w .,:?+=/()×÷−-]|_", lambda sign: f"#{ord(sign[0])};", text)
