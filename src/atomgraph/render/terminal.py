"""A report for the terminal. The verdict comes last, where it stays in view however long the solution."""

import re
from collections.abc import Iterator

from rich.console import Console, Group
from rich.panel import Panel
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from atomgraph.maths.numerals import readable
from atomgraph.render.outline import STATUS_WORDS, Row, headline, origins, outline
from atomgraph.render.printable import printable
from atomgraph.render.typeset import flatten
from atomgraph.report import Report, StepStatus, Verdict

_MAX_WIDTH = 100

_VERDICT_COLOURS = {
    Verdict.REFUTED: "red",
    Verdict.SUSPECT: "yellow",
    Verdict.CONSISTENT: "green",
    Verdict.UNCHECKED: "bright_black",
}

_STATUS_MARKS = {
    StepStatus.HOLDS: ("✓", "green"),
    StepStatus.UNPROVED: ("·", "dim"),
    StepStatus.REFUTED: ("✗", "bold red"),
    StepStatus.SUSPECT: ("?", "bold yellow"),
    StepStatus.INHERITED: ("↓", "dim"),
    StepStatus.IGNORED: ("–", "dim"),
}

_ASCII = str.maketrans("✓·✗↓–×÷−", "+.xv-*/-")


def print_report(report: Report, console: Console) -> None:
    """Print the problem, each step with what it rests on, and the verdict with its reason."""
    table = Table.grid(padding=(1, 1), pad_edge=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for row in outline(report):
        if row.number or row.text:
            table.add_row(_label(row), Text("\n").join(_lines(row, report)))

    page = Group(table, _verdict(report)) if table.rows else _verdict(report)
    segments = console.render(page, console.options.update_width(min(console.width, _MAX_WIDTH)))
    if console.options.ascii_only:
        segments = (Segment(_encodable(text, console.encoding), style) for text, style, _ in segments)
    console.print(Segments(segments))


def _label(row: Row) -> Text:
    if row.status is None:
        return Text("Problem", "bold")
    return Text.assemble(
        (str(row.number), "bold" if row.is_first_error else "dim"), " ", _STATUS_MARKS[row.status]
    )


def _lines(row: Row, report: Report) -> Iterator[Text]:
    faded = row.status in (StepStatus.INHERITED, StepStatus.IGNORED)
    yield from _text(row, "dim" if faded else "")

    sources = (report.graph.atoms[edge.source] for edge in row.uses)
    premises = origins(atom for atom in sources if atom.step != row.number - 1)
    notes = [f"uses {premises}"] if premises else []
    if row.status and faded:
        notes.append(STATUS_WORDS[row.status])
    if notes:
        yield Text(" · ".join(notes), "dim italic")

    if row.status and (row.is_first_error or row.status in (StepStatus.REFUTED, StepStatus.SUSPECT)):
        words = STATUS_WORDS[row.status]
        yield Text(
            f"First error: {words}" if row.is_first_error else words.capitalize(),
            _STATUS_MARKS[row.status][1],
        )
    for finding in {finding.message: finding for finding in row.findings}.values():
        message = printable(finding.message)
        yield Text(message, "red") if finding.proved else Text.assemble(("Note: ", "yellow"), message)


def _text(row: Row, style: str) -> Iterator[Text]:
    """The row's own words, without blank lines, and with what was proved wrong underlined."""
    text = Text(style=style)
    wrong = [finding.span for finding in row.findings if finding.proved]
    for span, shown in flatten(row.text):
        run = Text(shown)
        for start, end in wrong:
            if start < span.end and span.start < end:
                run.stylize("red underline", max(start - span.start, 0), end - span.start)
        text.append(run)
    for line in text.split():
        words = line.divide(
            offset for gap in re.finditer(r"^\s+|(?<=\s)\s+", line.plain) for offset in gap.span()
        )
        if line.plain.strip():
            yield Text().join(words[::2])


def _verdict(report: Report) -> Panel:
    colour = _VERDICT_COLOURS[report.verdict]
    answer = "no final answer" if report.answer is None else f"answer {readable(report.answer)}"
    body = Text.assemble(
        (headline(report), "bold"),
        f"\n{printable(report.reason)}\n",
        (f"score {report.score:.2f} · {answer}", "dim"),
        overflow="fold",
    )
    title = Text(report.verdict.upper(), f"bold {colour}")
    return Panel(body, title=title, title_align="left", border_style=colour, expand=False, padding=(0, 2))


def _encodable(text: str, encoding: str) -> str:
    return text.translate(_ASCII).encode(encoding, "replace").decode(encoding)
