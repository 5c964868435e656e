"""A graph as Graphviz DOT or as a Mermaid flowchart."""

import re

from atomgraph.graph import Atom, AtomKind, Edge, EdgeKind, Graph
from atomgraph.render.printable import printable
from atomgraph.render.wording import value_text

_DOT_ATOMS = {
    AtomKind.QUESTION: "shape=note",
    AtomKind.GIVEN: "shape=ellipse",
    AtomKind.STATEMENT: "shape=box, style=rounded",
    AtomKind.COMPUTATION: "shape=box",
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
    AtomKind.ANSWER: '[["{}"]]',
}
_MERMAID_EDGES = {
    EdgeKind.SEQUENTIAL: "-.->",
    EdgeKind.NUMERICAL: "-->",
    EdgeKind.GROUNDING: "-->",
    EdgeKind.TERMINAL: "==>",
}


def to_dot(graph: Graph) -> str:
    """Each node and edge has its kind as its `class`, which Graphviz passes on to SVG."""
    lines = ["digraph atomgraph {", '  node [fontname="Helvetica"];', '  edge [fontname="Helvetica"];']
    for atom in graph.atoms:
        label = _dot_text(_atom_label(atom))
        lines.append(f'  a{atom.id} [label="{label}", class={atom.kind}, {_DOT_ATOMS[atom.kind]}];')
    for edge in graph.edges:
        label = _dot_text(_edge_label(edge, graph))
        style = _DOT_EDGES[edge.kind]
        lines.append(f'  a{edge.source} -> a{edge.target} [label="{label}", class={edge.kind}, {style}];')
    return "\n".join([*lines, "}", ""])


def to_mermaid(graph: Graph) -> str:
    """Dotted arrows are reading order; the others carry the value that is written on them."""
    lines = ["flowchart TD"]
    for atom in graph.atoms:
        lines.append(f"  a{atom.id}" + _MERMAID_ATOMS[atom.kind].format(_mermaid_text(_atom_label(atom))))
    for edge in graph.edges:
        label = _mermaid_text(_edge_label(edge, graph))
        arrow = _MERMAID_EDGES[edge.kind] + (f'|"{label}"|' if label else "")
        lines.append(f"  a{edge.source} {arrow} a{edge.target}")
    return "\n".join([*lines, ""])


def _atom_label(atom: Atom) -> str:
    is_working = atom.step is not None and atom.kind is not AtomKind.ANSWER
    prefix = f"Step {(atom.step or 0) + 1}" if is_working else atom.kind.capitalize()
    return " ".join(f"{prefix}: {printable(atom.label)}".split())


def _edge_label(edge: Edge, graph: Graph) -> str:
    return "" if edge.kind is EdgeKind.SEQUENTIAL else " ".join(value_text(graph.atoms[edge.source]).split())


def _dot_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _mermaid_text(text: str) -> str:
    """Mermaid reads HTML, Markdown and directives even in quotes, so unusual signs become entities."""
    return re.sub(r"[^\w .,:?+=/()×÷−-]|_", lambda sign: f"#{ord(sign[0])};", text)
