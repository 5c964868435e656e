"""The rules, explained for people: in the terminal, and as `docs/rules.md`."""

import json
import textwrap
from importlib.resources import files
from typing import Any

from atomgraph.checks.rules.rule import Example, Rule
from atomgraph.checks.rules.table import RULES
from atomgraph.mistakes import MISTAKES

_INTRODUCTION = """\
# Rules

<!-- Written by `atomgraph rules --markdown`. Change the rules' own files, and run that again. -->

Each finding of a rule names it in `rule`. `atomgraph rules NAME` explains one in the terminal.

| A rule that | Makes the solution | Because |
|---|---|---|
| proves | `refuted` | The claim is meant, and false. Where the words leave room, the rule only doubts |
| doubts | `suspect`, at that step | The claim is false if it means what it seems to. `proved` is false |
| confirms | | It marks a claim as checked, and never fails one |

Before a claim fails, the [guards](checks.md#guards) look for a way in which it may be rightly meant.

"""
_MISTAKES = """
## Mistakes

A finding [names one](exercises.md#feedback) where that wrong move gives the line as it is written.

| `mistake` | The pupil is told |
|---|---|
"""


def strength(rule: Rule[Any, Any]) -> str:
    return "confirms" if rule.kind is None else "proves" if rule.proves else "doubts"


def explained(rule: Rule[Any, Any]) -> str:
    """As Markdown that also reads well as plain text."""
    wrong, right = (rule.example.version(is_right) for is_right in (False, True))
    rows = [
        ("Problem", wrong.problem),
        *([("Fails", _shown(wrong))] if rule.kind else []),
        ("Passes", _shown(right)),
    ]
    example = "\n".join(f"    {label + ':':9}" + text.replace("\n", "\n" + " " * 13) for label, text in rows)
    return f"{textwrap.fill(f'{rule.docs} It {strength(rule)}.', 110)}\n\n{example}\n"


def page() -> str:
    measured = json.loads(files(__package__).joinpath("measured.json").read_text("utf-8"))
    rows = [
        f"| [`{rule.name}`](#{rule.name}) | {strength(rule)} | "
        + " | ".join(_share(measured[column].get(rule.name)) for column in ("proofs", "doubts"))
        + " |"
        for rule in RULES
    ]
    table = "\n".join(
        ["| Rule | Strength | Proofs that are real errors | Doubts that are |", "|---|---|--:|--:|", *rows]
    )
    sections = "".join(f"\n## {rule.name}\n\n{explained(rule)}" for rule in RULES)
    mistakes = "".join(f"| `{name}` | {advice} |\n" for name, advice in MISTAKES.items())
    method = textwrap.fill(measured["method"], 110)
    return f"{_INTRODUCTION}{method}\n\n{table}\n{_MISTAKES}{mistakes}{sections}"


def _shown(example: Example) -> str:
    options = json.loads(example.evidence)
    return example.work + "".join(f"\n(with {name}={value})" for name, value in options.items())


def _share(counts: list[int] | None) -> str:
    return f"{counts[0]} of {counts[1]}" if counts else ""
