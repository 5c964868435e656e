import pytest

from atomgraph.checks.run import rule_on
from atomgraph.checks.school.marking import mark
from atomgraph.checks.school.progress import Progress
from atomgraph.linking.linker import link
from atomgraph.parse.reader import parse
from atomgraph.parse.school.entries import entries_of
from atomgraph.parse.school.pupil_page import read_page


@pytest.fixture
def ruled_by():
    """The name of the rule or guard that had the last word on each link, and each entry of a page."""

    def names(problem, solution):
        document = parse(problem, solution)
        page = read_page(document)
        marks = mark(Progress(page, entries_of(page))) if page else ()
        return [ruling.by for _, ruling in (*rule_on(link(document)), *marks) if ruling]

    return names


@pytest.fixture
def links_read():
    """How many claims the rules were offered. A test that nothing is refuted shows nothing with none."""
    return lambda problem, solution: len(link(parse(problem, solution)).claims)
