"""What a report says of claims in symbols."""

from atomgraph import Verifier

verify = Verifier(checks_only=True).verify
PROBLEM = "Solve $7x - 11 = 3x + 25$, and give twice the result."


def test_each_step_says_what_became_of_it():
    steps = [
        "Rearranging gives $4x = 36$.",
        "That was easy.",
        "Also $y = x^2 + z$.",
        r"Now $3 \star 4 + 1 = 9$.",
        r"So $2x = \boxed{18}$.",
    ]
    report = verify(PROBLEM, steps)
    assert [step.status for step in report.steps] == ["holds", "unproved", "unproved", "unread", "holds"]
    assert (report.claims, report.claims_checked) == (4, 2)


def test_with_nothing_checked_it_does_not_say_that_no_error_was_found():
    report = verify(PROBLEM, r"By symmetry it is $\boxed{18}$.")
    assert report.claims_checked == 0
    assert "found no error" not in report.reason


def test_an_equation_rests_on_its_source_and_on_its_letters():
    graph = verify(PROBLEM, ["Rearranging gives $4x = 36$.", "So $x = 9$.", "Let $y = 2x$."]).graph
    labels = [atom.label for atom in graph.atoms]
    rests_on = {(labels[e.target], labels[e.source]) for e in graph.edges if e.kind != "sequential"}
    assert {("4x = 36", "7x - 11 = 3x + 25"), ("x = 9", "4x = 36"), ("y = 2x", "x = 9")} <= rests_on


def test_no_atom_states_what_nobody_wrote():
    report = verify(PROBLEM, [r"$\binom{5}{2} = 11$", "$= 11 + 0$"])
    assert [atom.label for atom in report.graph.atoms if atom.kind == "computation"] == [
        "C(5, 2) = 11",
        "= 11 + 0",
    ]


def test_a_finding_spans_the_link_that_fails():
    work = r"Then $y = 2^3 + 1 = 8 + 1 = 10 = 5 \cdot 2$."
    (finding,) = verify(PROBLEM, work).findings
    assert finding.span.of(work) == "8 + 1 = 10"


def test_rounding_is_allowed_and_said():
    report = verify(PROBLEM, r"To two places, $\sqrt{7} = 2.65$.")
    assert [(finding.kind, finding.proved) for finding in report.findings] == [("rounded", False)]


def test_a_matrix_is_not_cut_into_steps():
    report = verify(PROBLEM, "\\[ A = \\begin{pmatrix} 1 & 2 \\\\\n3 & 4 \\end{pmatrix} \\]")
    assert len(report.steps) == 1
