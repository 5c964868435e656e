from dataclasses import replace

import pytest
from chromium import browser, tab  # noqa: F401

from atomgraph import Verifier
from atomgraph.report import Finding, FindingKind, StepStatus
from atomgraph.span import Span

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


@pytest.fixture(scope="session")
def corrected(refuted):
    proof = replace(refuted.findings[0], rule="sums", correction="84 - 19 = 65", mistake="lost_borrow")
    return replace(refuted, findings=(proof,))


@pytest.fixture(scope="session")
def doubted(suspect, consistent):
    start = consistent.solution.index("65 + 8")
    message = "Step 2 gives 56, and this has 65."
    doubt = Finding(
        FindingKind.FALSE_EQUATION, 2, Span(start, start + 2), message, False, "copying", "56 + 8"
    )
    steps = [replace(s, status=StepStatus.SUSPECT) if i == 2 else s for i, s in enumerate(consistent.steps)]
    return replace(suspect, reason=message, first_error=2, steps=tuple(steps), findings=(doubt,))


@pytest.fixture
def show(tab, tmp_path):  # noqa: F811
    def show(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    return show
