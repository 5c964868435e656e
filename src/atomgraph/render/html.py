"""One report as a web page, with its graph."""

from html import escape
from itertools import groupby

from markupsafe import Markup

from atomgraph.render.markup import inline, marks_in, paragraphs
from atomgraph.render.nodes import AtomBoxes
from atomgraph.render.outline import Outline
from atomgraph.render.pages import fill, page
from atomgraph.render.standing import is_place_a_guess
from atomgraph.render.thinking_summary import describe_thinking
from atomgraph.render.wording import GUESSED_PLACE, STATUSES, headline, who_judged
from atomgraph.report import Report

# Each line is routed past every node on its way, which a browser does at once only up to about here.
_MAX_ATOMS_WITH_LINES = 1000


def report_page(report: Report) -> str:
    """A whole HTML document, which works offline."""
    return page(headline(report), report_element(report))


def notebook_html(report: Report) -> str:
    """The page in a frame, which keeps a notebook's styles and maths renderer away from the user's text."""
    return (
        '<iframe title="AtomGraph report" style="width:100%;height:640px;border:0" '
        f'srcdoc="{escape(report_page(report))}"></iframe>'
    )


def report_element(report: Report, owner: str = "") -> Markup:
    """The report alone, to be set in any page that `pages.page` makes. `owner` says whose work it is."""
    outline, solution_marks = Outline(report), marks_in(report, "solution")
    marks = {True: solution_marks, False: marks_in(report, "problem")}
    edges = [
        [edge.source, edge.target, edge.kind, edge.attention, edge.guessed] for edge in report.graph.edges
    ]
    return fill(
        "render/web/report.html",
        report=report,
        owner=owner,
        headline=headline(report),
        answer=inline(outline.answer()),
        who_judged=who_judged(report),
        guessed_place=GUESSED_PLACE if is_place_a_guess(report) else "",
        rows=outline.rows,
        sections=[
            (is_thinking, [*rows]) for is_thinking, rows in groupby(outline.rows, lambda r: r.is_thinking)
        ],
        describe_thinking=describe_thinking,
        statuses=STATUSES,
        text=lambda row: paragraphs(row.text, marks[bool(row.steps)]),
        message=lambda text: inline(outline.reason(text)),
        nodes=AtomBoxes(outline, solution_marks),
        edges=edges,
        has_lines=len(report.graph.atoms) <= _MAX_ATOMS_WITH_LINES,
        has_guesses=any(edge.guessed for edge in report.graph.edges),
        has_attention=any(edge.attention is not None for edge in report.graph.edges),
    )
