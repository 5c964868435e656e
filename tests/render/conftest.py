import pytest
from chromium import browser, tab  # noqa: F401

from atomgraph import Verifier

PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens and then buys 8. How many hens does it have?"
RIGHT = ["The coops hold 6 * 14 = 84 hens.", "Then 84 - 19 = 65 are left.", "Now 65 + 8 = 73.", "#### 73"]
WRONG = ["The coops hold 6 * 14 = 84 hens.", "Then 84 - 19 = 63 are left.", "Now 63 + 8 = 71.", "#### 71"]


@pytest.fixture(scope="session")
def verify():
    verifier = Verifier(threshold=0)
    return lambda solution, problem=PROBLEM, **options: verifier.verify(problem, solution, **options)


@pytest.fixture(scope="session")
def consistent(verify):
    return verify(RIGHT)


@pytest.fixture(scope="session")
def refuted(verify):
    return verify(WRONG)


@pytest.fixture(scope="session")
def suspect():
    return Verifier(threshold=1).verify(PROBLEM, RIGHT)
