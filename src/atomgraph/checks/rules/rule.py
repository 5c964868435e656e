"""What a rule is: a name, a check, and the docs and examples that go with it."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.known import Known
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.report import FindingKind

Check = Callable[[Link, Known], Ruling | None]

_CHOICE = re.compile("«(.*?)[|](.*?)»")


class Example(NamedTuple):
    """With «wrong|right» in it, `work` stands for a solution that fails the rule and one that passes."""

    problem: str
    work: str
    evidence: str = "{}"  # further arguments of `verify`, as JSON that may have such a choice too

    def version(self, is_right: bool) -> "Example":
        return Example(*(_CHOICE.sub(r"\2" if is_right else r"\1", text) for text in self))


@dataclass(frozen=True, eq=False)
class Rule:
    """One with no `kind` of finding never fails a link: it only says that one holds.

    One that `proves` must have earned that in `benchmarks/rules.py`. Any other only doubts.
    """

    name: str
    check: Check
    shapes: Shape
    topic: Topic
    kind: FindingKind | None
    example: Example
    proves: bool

    @property
    def docs(self) -> str:
        return " ".join(inspect.cleandoc(self.check.__doc__ or "").split())


def rule(
    name: str,
    on: Shape,
    topic: Topic,
    example: Example,
    kind: FindingKind | None = FindingKind.FALSE_ALGEBRA,
    proves: bool = True,
) -> Callable[[Check], Rule]:
    """Makes a rule of a check, whose docstring is what users read. Reports store the name, so it stays."""
    return lambda check: Rule(name, check, on, topic, kind, example, proves)
