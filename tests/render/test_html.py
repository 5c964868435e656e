import io
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from atomgraph.render.html import report_element
from atomgraph.render.terminal import print_report
from atomgraph.report import JudgeNote, JudgeOutcome

PIECES = [
    *("6 * 14 = 84", "84 - 19 = 63", "x", " = ", "8", ". ", "\n", "\r\n", "#### 8", "1. ", "**", "$", "^"),
    *(r"\frac{", "}{", "}", r"\\", "<think>", "</think>", "<<", ">>", "<evil>", '" evil="', "\ud800", "\x1b"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


class Elements(HTMLParser):
    """The tag and attributes of each element."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append({"tag": tag, **dict(attrs)})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(problem=texts, solution=texts | st.lists(texts, max_size=4))
def test_any_text_is_shown_and_stays_text(verify, problem, solution):
    report = verify(solution, problem)
    elements = Elements(report_element(report).encode().decode()).found
    assert not any("evil" in element or element["tag"] == "evil" for element in elements)
    print_report(report, Console(file=(terminal := io.StringIO()), color_system=None))
    assert b"\x1b" not in terminal.getvalue().encode()


def node_states(report):
    classes = (element.get("class", "").split() for element in Elements(report_element(report)).found)
    return [" ".join(names[1:]) for names in classes if "node" in names and "given" not in names]


def test_only_the_false_equation_of_a_step_is_marked(verify):
    report = verify(["First 6 * 14 = 84. Then 84 - 19 = 63. Then 63 + 8 = 71.", "#### 71"])
    assert node_states(report) == [
        "computation",
        "computation refuted",
        "computation inherited",
        "answer inherited",
    ]


def test_a_sentence_that_only_restates_a_given_has_no_node(verify):
    assert node_states(verify(["There are 6 coops.", "6 * 14 = 84", "#### 84"])) == ["computation", "answer"]


def test_a_huge_graph_is_shown_without_lines(verify):
    html = report_element(verify([f"{n} + 1 = {n + 1}" for n in range(6, 1010)]))
    assert 'class="lines"' not in html
    assert "too large for its lines" in html


def test_it_says_how_much_was_checked_and_explains_its_signs(refuted):
    text = " ".join(report_element(refuted).striptags().split())
    assert f"Claims checked{refuted.claims_checked} of {refuted.claims}" in text
    assert "✓checked, and holds ·nothing that a check could settle" in text


def test_a_reason_and_an_answer_are_typeset(verify):
    html = report_element(verify(r"\frac{\sqrt{3}}{2} \cdot 2 = 7, so \boxed{5\sqrt{3}}"))
    summary = html[: html.index("</header>")]
    assert "<mfrac><msqrt><mn>3</mn></msqrt><mn>2</mn></mfrac>" in summary
    assert "<mn>5</mn><msqrt><mn>3</mn></msqrt>" in summary
    assert "\\" not in html[: html.index("as-written")]


def test_a_judge_is_named_and_its_explanation_is_unproved_text(consistent):
    judge = JudgeNote(
        name="prm",
        outcome=JudgeOutcome.JUDGED,
        explanation="<evil>Step 2 looks odd.",
        own_verdict=consistent.verdict,
        own_score=consistent.score,
    )
    report = replace(consistent, judge=judge)
    print_report(report, Console(file=(terminal := io.StringIO()), color_system=None))
    for text in (report_element(report).striptags(), terminal.getvalue()):
        assert "Also judged by prm." in text
        assert "not proved: <evil>Step 2 looks odd." in text


def test_a_list_of_numbers_that_lead_nowhere_has_no_nodes(verify):
    page = verify(["The divisors are 335, 402, 670 and 1005.", "$1005 - 7 = 998$"], "Find $n$.").to_html()
    assert page.count('class="node statement') == 1


@pytest.mark.parametrize(
    ("solution", "words"),
    [
        ("<think>Hens, then.</think>6 * 14 = 84. 84 - 19 + 8 = 73. The answer is 73.", "only screened"),
        ("<think>6 * 14 - 19 + 8 = 73.</think>The answer is 73.", "words · checked in full"),
        ("<think>6 * 14 = 84, and", "words · not checked"),
    ],
)
def test_the_bar_says_what_was_done_with_the_thinking(verify, solution, words):
    assert words in verify(solution).to_html()
