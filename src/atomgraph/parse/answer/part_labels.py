"""The labels of parts and of options: (a), (ii), B."""

import re
from collections.abc import Iterator, Sequence

from atomgraph.language.cues import Cue
from atomgraph.parse.answer.words import WORDS

PART_NAMES = (
    ["a", "b", "c", "d", "e", "f", "g", "h"],
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"],
    ["1", "2", "3", "4", "5", "6", "7", "8"],
)
OPTION_NAMES = [*"ABCDEFGHIJ"]

_PART = Cue(
    r"(?:(?<![\w)\]^_}])\(|(?<![^\s*;,:])(?=[a-hiv]))(?P<name>[a-h1-8]|[iv]{1,4})\)(?![\w(^+=/]| [-+=/] )"
    rf"|{WORDS.part} \(?(?P<named>[a-hA-H1-8]|[iv]{{1,4}})\b\)?"
)
_OPTION = re.compile(
    r"(?:\\[a-z]{4,6} ?\{ ?)?(?:\(|(?<![A-Za-z0-9(_\\]))(?P<name>[A-Ja-e])(?:\)|[.:](?=\s)|"
    r"(?<=[A-J])[.．、](?![A-Z]))"
    r"(?:\\? ?\})?"
)


def part_name(label: re.Match[str]) -> str:
    return label["name"] or label["named"].lower()


def part_labels(text: str) -> Iterator[re.Match[str]]:
    return _PART.regex.finditer(text)


def last_run(
    labels: Sequence[re.Match[str]], written: Sequence[str], names: Sequence[str]
) -> list[re.Match[str]]:
    """The last run of two or more labels that goes through `names` from the first."""
    runs: list[list[re.Match[str]]] = [[]]
    for label, name in zip(labels, written, strict=True):
        if name == names[0]:
            runs.append([label])
        elif 0 < len(runs[-1]) < len(names) and name == names[len(runs[-1])]:
            runs[-1].append(label)
    return next((run for run in reversed(runs) if len(run) > 1), [])


def labelled_parts(text: str) -> list[re.Match[str]]:
    """The labels of the parts that a text is in, if it has any."""
    labels = [*part_labels(text)] if ")" in text or "art " in text else []
    written = [*map(part_name, labels)]
    return next(filter(None, (last_run(labels, written, names) for names in PART_NAMES)), [])


def labelled_options(text: str) -> list[re.Match[str]]:
    labels = [*_OPTION.finditer(text)]
    return last_run(labels, [label["name"].upper() for label in labels], OPTION_NAMES)


def after_each(labels: Sequence[re.Match[str]]) -> list[str]:
    """The text from each label to the next."""
    text = labels[0].string
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return [text[label.end() : end].strip() for label, end in zip(labels, ends, strict=True)]


def split_parts(answer: str) -> list[str]:
    """The parts of an answer such as "(a) 24; (b) 22", or none if it does not start with a label."""
    labels = labelled_parts(answer)
    parts = after_each(labels) if labels and not labels[0].start() else []
    parts = [re.sub(rf"(?:\\q?quad|[\s;,]|{WORDS.both})+$", "", part) for part in parts]
    return parts if all(parts) else []
