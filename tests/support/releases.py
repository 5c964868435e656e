"""What the tests of earlier releases share."""

import json
from pathlib import Path

from click.testing import CliRunner

from atomgraph.cli import main

DATA = Path(__file__).parents[1] / "data"
TINY_TRAINING = (
    "--seed 1 --device cpu --set width=8 --set word_width=4 --set layers=1 --set heads=2 "
    "--set batch_size=16 --set word_vectors="
)


def run(command, status=0):
    """All that the command printed."""
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def lines(name):
    return [*map(json.loads, Path(name).read_text(encoding="utf-8").splitlines())]


def holds(whole, part):
    """Whether `whole` has all that `part` has. A later schema may have more."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items() if key != "schema_version")
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part
