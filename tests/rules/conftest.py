import pytest

from atomgraph.checks.claims import rule_on_claims
from atomgraph.linking.linker import link
from atomgraph.parse.reader import parse


@pytest.fixture
def ruled_by():
    """The name of the rule or guard that had the last word on each link."""

    def names(problem, solution):
        ruled = rule_on_claims(link(parse(problem, solution)))
        return [ruling.by for each in ruled for _, ruling in each.rulings if ruling]

    return names
