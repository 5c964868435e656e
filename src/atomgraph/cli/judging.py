"""The options that choose a judge, and say what may be spent on it."""

from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from atomgraph.judges import Budget, ChatJudge, PrmJudge, StepJudge, StoredScores


class Judging(NamedTuple):
    judge: StepJudge | None
    budget: Budget


def _option(name: str, help: str, **settings: Any) -> tuple[str, Any]:
    flag = f"--judge-{name.replace('_', '-')}"
    return f"judge_{name}", click.option(flag, help=help, show_default=True, **settings)


OPTIONS = dict(
    [
        _option(
            "url",
            "Send unsettled solutions to this server. Its key is read from ATOMGRAPH_JUDGE_KEY.",
            metavar="URL",
        ),
        _option("model", "The judge's model on that server.", metavar="NAME"),
        _option(
            "kind",
            "An OpenAI-compatible chat model, or a Qwen-style PRM on vLLM.",
            type=click.Choice(["chat", "prm"]),
            default="chat",
        ),
        _option(
            "sure_enough",
            "Spare the judge where AtomGraph is surer than this. With 1, ask about all.",
            type=click.FloatRange(0.5, 1),
            default=Budget.sure_enough,
        ),
        _option("max_calls", "Ask about at most N solutions.", type=click.IntRange(min=0), metavar="N"),
        _option(
            "concurrency",
            "Calls at once.",
            type=click.IntRange(1, 1024),
            metavar="N",
            default=Budget.concurrency,
        ),
        _option("max_tokens", "Limit each chat reply.", type=click.IntRange(min=1), metavar="N"),
        _option(
            "timeout",
            "The deadline for each reply.",
            type=float,
            metavar="SECONDS",
            default=ChatJudge.timeout,
        ),
        _option(
            "patience",
            "How long to keep trying a server that is busy, loading or down.",
            type=float,
            metavar="SECONDS",
            default=ChatJudge.patience,
        ),
        _option(
            "cache",
            "Keep replies here, in place of the user's cache folder.",
            type=click.Path(file_okay=False, path_type=Path),
            metavar="FOLDER",
        ),
    ]
)


def choose_judge(**values: Any) -> Judging:
    """The judge and the budget that the values of `OPTIONS` ask for."""
    context = click.get_current_context()
    chosen = {name.removeprefix("judge_"): value for name, value in values.items()}
    if chosen["url"] is None:
        if given := [n for n in values if context.get_parameter_source(n) is not ParameterSource.DEFAULT]:
            raise click.UsageError(f"--{given[0].replace('_', '-')} needs --judge-url.")
        column = context.params.get("step_scores_column")
        return Judging(StoredScores(column) if column else None, Budget())
    if not chosen["model"]:
        raise click.UsageError("--judge-url needs --judge-model.")

    budget = Budget(**{name: chosen.pop(name) for name in ("sure_enough", "max_calls", "concurrency")})
    if chosen.pop("kind") == "chat":
        return Judging(ChatJudge(**chosen), budget)
    if chosen.pop("max_tokens"):
        raise click.UsageError("--judge-max-tokens is for a chat model: a PRM writes no text.")
    return Judging(PrmJudge(**chosen), budget)
