"""Run by `make floor-test`: prints the base package's requirements, each pinned to its lowest version."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"]:
    assert ">=" in requirement, f"{requirement} declares no lowest version"
    print(f"{requirement.replace('>=', '==')}; python_version == '3.11'")
