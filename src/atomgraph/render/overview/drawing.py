"""The overview's page."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from markupsafe import Markup

from atomgraph.render.counting import counted
from atomgraph.render.html import report_element
from atomgraph.render.markup import NO_MARKS, inline, paragraphs
from atomgraph.render.overview import topics
from atomgraph.render.overview.listed_rows import ListedRow
from atomgraph.render.overview.shares import Proportion
from atomgraph.render.pages import fill, page
from atomgraph.render.standing import Strength
from atomgraph.render.typeset import Fragment, plain, typeset, typeset_message
from atomgraph.render.wording import FINDINGS, mistake_text, title_of
from atomgraph.report import Finding, FindingKind, Verdict

OTHERS = "(others)"
_GROUPS_SHOWN = 12
_GIST = 150  # characters


class Section(NamedTuple):
    """`cause` is the kind of proof for refuted rows, the reason for unchecked ones, and else empty."""

    verdict: Verdict
    cause: str


class Gathered(NamedTuple):
    """Counts of rows, and the rows that are listed. `bins` divides the scores from 0 to 1."""

    threshold: float | None
    verdicts: Mapping[Verdict, int]
    bins: list[dict[Verdict, int]]
    findings: Counter[tuple[FindingKind, bool]]
    topics: Counter[str]
    groups: Mapping[str, Counter[str]]
    sizes: Counter[Section]
    entries: Mapping[Section, list[ListedRow]]


class _TopicLine(NamedTuple):
    topic: str
    title: str
    meaning: str
    strength: Strength | None
    rows: int


def overview_page(gathered: Gathered) -> str:
    sizes, total = gathered.sizes, sum(gathered.verdicts.values())
    sections = sorted(sizes, key=lambda s: ([*Verdict].index(s.verdict), -sizes[s], s.cause))
    groups = sorted(gathered.groups.items(), key=lambda group: (-_rows_in(group[1]), group[0]))
    body = fill(
        "render/web/overview.html",
        **gathered._asdict(),
        total=total,
        plotted=sum(sum(counts.values()) for counts in gathered.bins),
        tallest=max(sum(counts.values()) for counts in gathered.bins),
        tables={
            "Findings": [*_kinds(gathered.findings)],
            "Rules": [*_rules(gathered.topics)],
            "Mistakes": [*_mistakes(gathered.topics)],
        },
        columns=[(name, _rows_in(counts), counts) for name, counts in groups[:_GROUPS_SHOWN]],
        column_of=lambda entry: entry.group if entry.group in gathered.groups else OTHERS,
        more_groups=len(groups[_GROUPS_SHOWN:]),
        sections=sections,
        right_answer=topics.RIGHT_ANSWER,
        false_working=topics.FALSE_WORKING,
        proportion=Proportion,
        element=report_element,
        message=lambda text: inline(typeset_message(text, is_spelled=False)),
        typeset=typeset,
        text=_text,
        gist=_gist,
    )
    title = f"Overview of {counted(total, 'solution')}"
    return page(title, body, ["render/web/overview.css", "render/web/overview.js"])


def _rows_in(counts: Counter[str]) -> int:
    return sum(counts[verdict] for verdict in Verdict)


def _kinds(findings: Counter[tuple[FindingKind, bool]]) -> Iterator[_TopicLine]:
    for (kind, proved), rows in sorted(
        findings.items(), key=lambda each: (not each[0][1], -each[1], each[0])
    ):
        strength = Strength.PROVED if proved else Strength.NOTE
        yield _TopicLine(kind, title_of(kind), FINDINGS.get(kind, ""), strength, rows)


def _rules(counts: Counter[str]) -> Iterator[_TopicLine]:
    for prefix, strength in (topics.PROVING_RULE, Strength.PROVED), (topics.DOUBTING_RULE, Strength.DOUBT):
        yield from (
            _TopicLine(prefix + name, name, "", strength, rows) for name, rows in _named(prefix, counts)
        )


def _mistakes(counts: Counter[str]) -> Iterator[_TopicLine]:
    for name, rows in _named(topics.MISTAKE, counts):
        yield _TopicLine(topics.MISTAKE + name, title_of(name), mistake_text(name), None, rows)


def _named(prefix: str, counts: Counter[str]) -> list[tuple[str, int]]:
    """The names that follow a prefix among the topics, with their counts, commonest first."""
    found = ((topic.removeprefix(prefix), rows) for topic, rows in counts.items() if topic.startswith(prefix))
    return sorted(found, key=lambda each: (-each[1], each[0]))


def _text(fragments: list[Fragment], finding: Finding | None = None) -> Markup:
    if not finding:
        return paragraphs(fragments, NO_MARKS)
    underlines = dict.fromkeys(range(*finding.span), "proved" if finding.proved else "noted")
    return paragraphs(fragments, NO_MARKS._replace(underlines=underlines))


def _gist(fragments: list[Fragment]) -> str:
    text = plain(fragments)
    return text[:_GIST] + "…" * (len(text) > _GIST)
