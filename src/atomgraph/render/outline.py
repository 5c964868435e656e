"""A report regrouped by step, in the words that the terminal and the page share."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from atomgraph.graph import Atom, Edge, EdgeKind
from atomgraph.maths.numerals import readable
from atomgraph.render.printable import printable
from atomgraph.render.typeset import Fragment, typeset
from atomgraph.report import Finding, Report, StepStatus, Verdict
from atomgraph.span import Span

STATUS_WORDS = {
    StepStatus.HOLDS: "arithmetic holds",
    StepStatus.UNPROVED: "nothing to prove",
    StepStatus.REFUTED: "proved wrong",
    StepStatus.SUSPECT: "suspected, not proved",
    StepStatus.INHERITED: "inherits the error",
    StepStatus.IGNORED: "not judged",
}


@dataclass(frozen=True, slots=True)
class Row:
    """The problem (number 0, with no status) or one step."""

    number: int
    text: list[Fragment]
    status: StepStatus | None
    score: float | None
    is_first_error: bool
    atoms: list[Atom]
    uses: list[Edge]
    findings: list[Finding]


def outline(report: Report) -> list[Row]:
    """The problem, then each step. Text between two steps goes with the later one, so none is lost."""
    atoms: dict[int | None, list[Atom]] = defaultdict(list)
    uses: dict[int | None, list[Edge]] = defaultdict(list)
    findings: dict[int | None, list[Finding]] = defaultdict(list)
    for atom in report.graph.atoms:
        atoms[atom.step].append(atom)
    for edge in report.graph.edges:
        if edge.kind is not EdgeKind.SEQUENTIAL:
            uses[report.graph.atoms[edge.target].step].append(edge)
    for finding in sorted(report.findings, key=lambda finding: not finding.proved):
        findings[finding.step].append(finding)

    problem, solution = printable(report.problem), printable(report.solution)
    rows = [
        Row(0, typeset(problem, Span(0, len(problem))), None, None, False, atoms[None], [], findings[None])
    ]
    start = 0
    for index, step in enumerate(report.steps):
        end = len(solution) if index == len(report.steps) - 1 else max(start, step.span.end)
        rows.append(
            Row(
                number=index + 1,
                text=typeset(solution, Span(start, end)),
                status=step.status,
                score=step.score,
                is_first_error=index == report.first_error,
                atoms=atoms[index],
                uses=uses[index],
                findings=findings[index],
            )
        )
        start = end
    return rows


def headline(report: Report) -> str:
    """The verdict in a few words. A step is called wrong only where that was proved."""
    if report.verdict is Verdict.UNCHECKED:
        return "Too little to go on"
    if report.verdict is Verdict.CONSISTENT:
        return "No error found"
    if report.first_error is None:
        return "Proved wrong" if report.verdict is Verdict.REFUTED else "May be wrong"
    number = report.first_error + 1
    if report.steps[report.first_error].status is StepStatus.REFUTED:
        return f"Step {number} is wrong"
    if report.verdict is Verdict.REFUTED:
        return f"Proved wrong, probably from step {number}"
    return f"May be wrong, most likely at step {number}"


def place(atom: Atom) -> str:
    return "the problem" if atom.step is None else f"step {atom.step + 1}"


def value_text(atom: Atom) -> str:
    """A given as the problem words it, and a result as a number."""
    return printable(atom.label) if atom.step is None or atom.value is None else readable(atom.value)


def origins(sources: Iterable[Atom]) -> str:
    """As in "84 from step 1; 19 hens and 8 geese from the problem"."""
    values: dict[str, list[str]] = defaultdict(list)
    for atom in sources:
        values[place(atom)].append(value_text(atom))
    return "; ".join(f"{listed(texts)} from {where}" for where, texts in values.items())


def listed(words: Iterable[str]) -> str:
    """As in "a, b and c", without repeats."""
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} and {last}" if others else last
