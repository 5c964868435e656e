"""A report for the terminal. The verdict comes last, where it stays in view however long the solution."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Console, Group
from rich.panel import Panel
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from atomgraph.render.counting import counted
from atomgraph.render.outline import Outline, StepRow
from atomgraph.render.printable import printable
from atomgraph.render.standing import has_chance, is_place_a_guess, strength_of, tone_of
from atomgraph.render.typeset import PRINTED, PROGRAM, Fragment, lines, plain, typeset_message
from atomgraph.render.wording import (
    GUESSED_PLACE,
    STATUSES,
    headline,
    mistake_text,
    renumbered,
    stated_answer,
    title_of,
    who_judged,
)
from atomgraph.report import Finding, Report, StepStatus, Verdict
from atomgraph.span import Span

_MAX_WIDTH = 100

_VERDICT_COLOURS = {
    Verdict.REFUTED: "red",
    Verdict.SUSPECT: "yellow",
    Verdict.CONSISTENT: "green",
    Verdict.UNCHECKED: "bright_black",
}

_STATUS_STYLES = {
    StepStatus.HOLDS: "green",
    StepStatus.REFUTED: "bold red",
    StepStatus.SUSPECT: "bold yellow",
}

_ASCII = str.maketrans("✓·○✗↓–×⋅÷−•", "+.oxv-**/-*")


def print_report(report: Report, console: Console) -> None:
    """Print the problem, each step with what it rests on, and the verdict with its reason."""
    table = Table.grid(padding=(1, 1), pad_edge=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    outline = Outline(report)
    for row in outline.rows:
        if row.steps or row.text:
            table.add_row(_label(row), Text("\n").join(_lines(row, outline)))

    page = Group(table, _verdict(outline)) if table.rows else _verdict(outline)
    segments = console.render(page, console.options.update_width(min(console.width, _MAX_WIDTH)))
    if console.options.ascii_only:
        segments = (Segment(_encodable(text, console.encoding), style) for text, style, _ in segments)
    console.print(Segments(segments))


def _label(row: StepRow) -> Text:
    if row.status is None:
        return Text("Problem", "bold")
    sign = (STATUSES[row.status].sign, _STATUS_STYLES.get(row.status, "dim"))
    return Text.assemble((row.number, "bold" if row.is_first_error else "dim"), " ", sign)


def _lines(row: StepRow, outline: Outline) -> Iterator[Text]:
    is_faded = row.status in (StepStatus.INHERITED, StepStatus.IGNORED)
    proofs = [finding.span for finding in row.findings if finding.proved]
    for line, fragments in lines(row.text):
        if line.role in (PROGRAM, PRINTED):
            yield Text(f"{'|' if line.role == PROGRAM else '>'} {fragments[0].text}", "dim")
        else:
            yield _underlined(fragments, proofs, "dim" if is_faded else "")

    atoms = outline.report.graph.atoms
    premises = outline.origins(edge for edge in row.uses if atoms[edge.source].step not in row.steps)
    notes = [f"uses {premises}"] if premises else []
    if row.status and is_faded:
        notes.append(STATUSES[row.status].words)
    if notes:
        yield Text(" · ".join(notes), "dim italic")

    if row.status and row.is_blamed:
        words = STATUSES[row.status].words
        style = _STATUS_STYLES.get(row.status, "")
        yield Text(f"First error: {words}" if row.is_first_error else words.capitalize(), style)
    for finding in row.findings:
        yield from _remarks(finding, outline.numbers)
    if row.is_first_error and is_place_a_guess(outline.report):
        yield Text(GUESSED_PLACE)


def _remarks(finding: Finding, numbers: Sequence[str]) -> Iterator[Text]:
    message = _message(renumbered(finding.message, numbers))
    rule = Text(f" [{printable(finding.rule)}]" if finding.rule else "", "dim")
    if finding.proved:
        yield Text.assemble((message, "red"), rule)
    else:
        yield Text.assemble((f"{strength_of(finding).capitalize()}: ", "yellow"), message, rule)
    if finding.correction:
        label = "Should be: " if finding.proved else "Perhaps: "
        yield Text.assemble((label, "dim"), (_message(finding.correction), "bold"))
    if finding.mistake:
        label = "Mistake: " if finding.proved else "Likely mistake: "
        yield Text.assemble((label, "dim"), printable(title_of(finding.mistake)))
        if hint := mistake_text(finding.mistake):
            yield Text.assemble(("Hint: ", "dim"), hint)


def _underlined(fragments: Sequence[Fragment], proofs: Sequence[Span], style: str) -> Text:
    """One line, with single spaces, and with what was proved wrong underlined."""
    line = Text(style=style)
    for fragment in fragments:
        part, (first, last) = Text(fragment.text.replace("\n", " ")), fragment.span
        for start, end in proofs:
            if start < last and first < end:
                within = (0, len(part)) if fragment.maths else (max(start - first, 0), end - first)
                part.stylize("red underline", *within)
        line.append(part)
    gaps = re.finditer(r"^\s+|(?<=\s)\s+", line.plain)
    return Text().join(line.divide(offset for gap in gaps for offset in gap.span())[::2])


def _message(text: str) -> str:
    """One of our messages, with any TeX that it quotes in Unicode."""
    return plain(typeset_message(text, is_spelled=False))


def _verdict(outline: Outline) -> Panel:
    report = outline.report
    colour = _VERDICT_COLOURS[tone_of(report)]
    answer = _message(stated_answer(report))
    figures = [f"score {report.score:.2f}"] if has_chance(report) else []
    figures.append(f"answer {answer}" if answer else "no final answer")
    if report.claims:
        figures.append(f"{report.claims_checked} of {counted(report.claims, 'claim')} checked")
    reason = _message(renumbered(report.reason, outline.numbers))
    body = Text.assemble((headline(report), "bold"), f"\n{reason}\n", overflow="fold")
    if report.judge:
        body.append(f"{who_judged(report)}\n", "dim")
        if report.judge.explanation:
            body.append(f"Its explanation, not proved: {printable(report.judge.explanation)}\n", "italic")
    body.append(" · ".join(figures), "dim")
    title = Text(report.verdict.upper(), f"bold {colour}")
    return Panel(body, title=title, title_align="left", border_style=colour, expand=False, padding=(0, 2))


def _encodable(text: str, encoding: str) -> str:
    return text.translate(_ASCII).encode(encoding, "replace").decode(encoding)
