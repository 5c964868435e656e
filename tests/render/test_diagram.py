import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from atomgraph.graph import Atom, AtomKind, Graph
from atomgraph.render.diagram import to_dot, to_mermaid
from atomgraph.span import Span

AWKWARD = r'say "hi"]; a0 --> a9 <b>&amp; \N %%{init}%% `x`' + "\\"
AWKWARD_GRAPH = Graph((Atom(0, AtomKind.QUESTION, None, Span(0, 0), AWKWARD),))


@pytest.mark.parametrize("export", [to_dot, to_mermaid])
def test_every_edge_is_exported(refuted, export):
    pairs = re.findall(r"^  a(\d+) [-.=]+>.*? a(\d+)", export(refuted.graph), re.MULTILINE)
    assert pairs == [(str(edge.source), str(edge.target)) for edge in refuted.graph.edges]
    assert "Step 2: 84 - 19 = 63" in export(refuted.graph)


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_labels_as_written(refuted):
    def texts(graph):
        drawn = subprocess.run(
            ["dot", "-Tsvg"], input=to_dot(graph).encode(), capture_output=True, check=True
        )
        return [text.text for text in ElementTree.fromstring(drawn.stdout).findall(".//{*}text")]

    assert texts(AWKWARD_GRAPH) == [f"Question: {AWKWARD}"]
    assert "Step 1: 6 × 14 = 84" in texts(refuted.graph)


def test_mermaid_labels_hold_no_syntax():
    [label] = re.findall(r'^  a0>"([^"<>`%\]]*)"\]$', to_mermaid(AWKWARD_GRAPH), re.MULTILINE)
    assert re.sub(r"#(\d+);", lambda entity: chr(int(entity[1])), label) == f"Question: {AWKWARD}"
