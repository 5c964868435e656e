import pytest

from atomgraph.checks.run import rule_on
from atomgraph.linking.linker import link
from atomgraph.parse.reader import parse


@pytest.fixture
def ruled_by():
    """The name of the rule or guard that had the last word on each link."""

    def names(problem, solution):
        return [ruling.by for _, ruling in rule_on(link(parse(problem, solution))) if ruling]

    return names


@pytest.fixture
def links_read():
    """How many claims the rules were offered. A test that nothing is refuted shows nothing with none."""
    return lambda problem, solution: len(link(parse(problem, solution)).claims)
