import pytest

from atomgraph import Verifier
from atomgraph.checks.premises import check_dependencies
from atomgraph.errors import InputError
from atomgraph.linking.linker import link
from atomgraph.parse.reader import parse

PROBLEM = "A baker fills 6 trays with 14 rolls each, and 9 bags with 5 rolls each. How many rolls is that?"
STEPS = [
    "The trays hold 6 * 14 = 84 rolls.",
    "The bags hold 9 * 5 = 45 rolls.",
    "Together that is 84 + 45 = 129 rolls.",
    "The answer is 129.",
]


def findings(steps, dependencies, problem=PROBLEM):
    return list(check_dependencies(link(parse(problem, steps)), dependencies))


def missing(steps, dependencies, problem=PROBLEM):
    return [(found.step, found.span.of("\n".join(steps))) for found in findings(steps, dependencies, problem)]


@pytest.mark.parametrize(
    ("dependencies", "expected"),
    [
        ([[-1], [-1], [0, 1], [2]], []),
        ([[-1], [-1, 0], [-1, 0, 1], [0, 1, 2]], []),
        ([[-1], [-1], [1], [2]], [(2, "84")]),
        ([[-1], [-1, 0], [1], [2]], [(2, "84")]),  # a premise's premise is not enough
        ([[-1], [0], [0, 1], [2]], [(1, "9"), (1, "5")]),
        ([[-1], [-1], [0, 1], [1]], [(3, "129")]),
    ],
)
def test_each_value_needs_a_declared_source(dependencies, expected):
    assert missing(STEPS, dependencies) == expected


def test_the_verifier_refutes_and_names_the_edge():
    report = Verifier(checks_only=True).verify(PROBLEM, STEPS, dependencies=[[-1], [-1], [1], [2]])
    (finding,) = (finding for finding in report.findings if finding.proved)
    assert (report.verdict, report.first_error, finding.kind) == ("refuted", 2, "missing_dependency")
    assert "the edge from step 1 to step 3 is missing" in finding.message


@pytest.mark.parametrize(
    "step",
    [
        "Using the 84 from before and adding the 45, we get 129.",
        "In all <<84+45=129>>129 rolls.",
        "The ratio is 84/45.",
        r"\( T = 84 + 45 = 129 \)",
        "129 = 84 + 45",
    ],
)
def test_a_use_is_found_in_any_notation(step):
    assert [found.step for found in findings([*STEPS[:2], step], [[-1], [-1], [1]])] == [2]


@pytest.mark.parametrize(
    ("problem", "steps", "dependencies"),
    [
        pytest.param(
            "6, 14 and 80.",
            ["6 * 14 = 84", "80 + 4 = 84", "84 * 3 = 252"],
            [[-1], [-1], [0]],
            id="either of two sources",
        ),
        pytest.param(
            PROBLEM,
            [STEPS[0], "So there are 84 rolls.", "84 * 3 = 252"],
            [[-1], [0], [1]],
            id="a restatement",
        ),
        pytest.param(PROBLEM, [STEPS[0], "84 + 14 = 98"], [[-1], [0]], id="a given that the premise repeats"),
        pytest.param(
            "Add 30 and 12, then take 30 away.",
            ["30 + 12 = 42", "42 - 30 = 12"],
            [[-1], [0]],
            id="a result equal to a given",
        ),
        pytest.param(
            "9, 5 and 50.",
            ["9 * 5 = 45", "With 5 fewer than 50, she has 45."],
            [[-1], [-1]],
            id="a result in prose",
        ),
        pytest.param(
            "She rides 60 km in 3 hours. How many minutes?",
            ["It takes 3 hours.", "3 * 60 = 180"],
            [[-1], [0]],
            id="a conversion",
        ),
        pytest.param("Share 8 among 4. Halve 30.", ["8 / 4 = 2", "30 / 2 = 15"], [[-1], [-1]], id="halving"),
        pytest.param(
            "7 cows and 9 pigs.",
            ["7 * 4 = 28 legs.", "9 * 4 = 36 legs."],
            [[-1], [-1]],
            id="a constant used twice",
        ),
        pytest.param(
            "A rate of 0.15.",
            ["The rate is 15%.", "0.15 * 40 = 6"],
            [[-1], [0]],
            id="a percentage as a decimal",
        ),
        pytest.param(
            "He walks 3 km and 8 km.",
            ["8 * 5 = 40", "On day 3 he rests for 40 minutes."],
            [[-1], [0]],
            id="a label",
        ),
    ],
)
def test_a_right_solution_is_not_accused(problem, steps, dependencies):
    assert missing(steps, dependencies, problem) == []


@pytest.mark.parametrize(
    ("dependencies", "message"),
    [
        ("0,1", "a list of premises for each step"),
        ({2: [0]}, "a list of premises for each step"),
        ([[-1]], "1 entries, but the solution has 4 steps"),
        ([[-1], 0, [], []], r"dependencies\[1\] should be a list"),
        *(([[-1], [bad], [], []], r"dependencies\[1\] holds") for bad in (1, 2, -2, "0", 0.0, False, None)),
    ],
)
def test_malformed_dependencies_are_refused(dependencies, message):
    with pytest.raises(InputError, match=message):
        findings(STEPS, dependencies)
