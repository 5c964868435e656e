"""What a rule is: a name, a check, and the docs and examples that go with it."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.checks.school.progress import Progress
from atomgraph.parse.school.entries import Entry
from atomgraph.report import FindingKind

_Subject = TypeVar("_Subject")
_Memory = TypeVar("_Memory")

_CHOICE = re.compile("«(.*?)[|](.*?)»")


class Example(NamedTuple):
    """With «wrong|right» in it, `work` stands for a solution that fails the rule and one that passes."""

    problem: str
    work: str
    evidence: str = "{}"  # further arguments of `verify`, as JSON that may have such a choice too

    def version(self, is_right: bool) -> "Example":
        return Example(*(_CHOICE.sub(r"\2" if is_right else r"\1", text) for text in self))


@dataclass(frozen=True, eq=False)
class Rule(Generic[_Subject, _Memory]):
    """One with no `kind` of finding never fails a link: it only says that one holds.

    One that `proves` must have earned that in `benchmarks/rules.py`. Any other only doubts.
    """

    name: str
    check: Callable[[_Subject, _Memory], Ruling | None]
    shapes: Shape
    topic: Topic
    kind: FindingKind | None
    example: Example
    proves: bool

    @property
    def docs(self) -> str:
        return " ".join(inspect.cleandoc(self.check.__doc__ or "").split())


LinkRule = Rule[Link, Known]
PageRule = Rule[Entry, Progress]


def rule(
    name: str,
    on: Shape,
    topic: Topic,
    example: Example,
    kind: FindingKind | None = FindingKind.FALSE_ALGEBRA,
    proves: bool = True,
) -> Callable[[Callable[[Link, Known], Ruling | None]], LinkRule]:
    """Makes a rule of a check, whose docstring is what users read. Reports store the name, so it stays."""
    return lambda check: Rule(name, check, on, topic, kind, example, proves)


def page_rule(
    name: str, example: Example, kind: FindingKind | None = FindingKind.FALSE_ALGEBRA, proves: bool = True
) -> Callable[[Callable[[Entry, Progress], Ruling | None]], PageRule]:
    """As `rule`, for a check that is offered each entry of a pupil's page."""
    return lambda check: Rule(name, check, Shape(0), Topic(0), kind, example, proves)
