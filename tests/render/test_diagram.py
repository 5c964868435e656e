import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from atomgraph.graph import Atom, AtomKind, Graph
from atomgraph.render.diagram import to_dot, to_mermaid
from atomgraph.report import Report, Verdict
from atomgraph.span import Span

AWKWARD = r'say "hi"]; a0 --> a9 <b>&amp; \N %%{init}%% `x`' + "\\"
AWKWARD_GRAPH = Graph((Atom(0, AtomKind.QUESTION, None, Span(0, 0), AWKWARD),))
AWKWARD_REPORT = Report(verdict=Verdict.UNCHECKED, score=0, reason="", graph=AWKWARD_GRAPH)


@pytest.mark.parametrize("export", [to_dot, to_mermaid])
def test_every_edge_is_exported(refuted, export):
    pairs = re.findall(r"^  a(\d+) [-.=]+>.*? a(\d+)", export(refuted), re.MULTILINE)
    assert pairs == [(str(edge.source), str(edge.target)) for edge in refuted.graph.edges]
    assert "Step 2: 84 - 19 = 63" in export(refuted)


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_labels_as_written(refuted):
    def texts(report):
        drawn = subprocess.run(
            ["dot", "-Tsvg"], input=to_dot(report).encode(), capture_output=True, check=True
        )
        return [text.text for text in ElementTree.fromstring(drawn.stdout).findall(".//{*}text")]

    assert texts(AWKWARD_REPORT) == [f"Question: {AWKWARD}"]
    assert "Step 1: 6 × 14 = 84" in texts(refuted)


def test_mermaid_labels_hold_no_syntax():
    [label] = re.findall(r'^  a0>"([^"<>`%\]]*)"\]$', to_mermaid(AWKWARD_REPORT), re.MULTILINE)
    assert re.sub(r"#(\d+);", lambda entity: chr(int(entity[1])), label) == f"Question: {AWKWARD}"


@pytest.mark.parametrize("export", [to_dot, to_mermaid])
def test_steps_have_the_writer_s_numbers(verify, export):
    assert "Step 1: 84 - 19 = 65" in export(verify(["6 * 14 = 84", "1. 84 - 19 = 65", "2. 65 + 8 = 73"]))
