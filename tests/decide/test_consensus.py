from dataclasses import replace
from random import Random

import pytest

from atomgraph import Report, Sample, Verifier
from atomgraph.decide.consensus.equivalence import meaning_of
from atomgraph.decide.consensus.shared_route import merge
from atomgraph.errors import InputError
from atomgraph.rerank import rank
from atomgraph.rewards import ReasoningReward

VERIFIER, CHECKS = Verifier(), Verifier(checks_only=True)
PROBLEM = "A farm has 6 coops of 14 hens. Each hen lays 2 eggs, and 19 eggs break. How many eggs are left?"
OPENINGS = ["It has", "There are", "The coops hold", "The farm keeps", "We count", "That makes", "We have"]


def solution(number, eggs="84 * 2 = 168", hens=84):
    laid = int(eggs.split()[-1])
    return [
        f"{OPENINGS[number]} 6 * 14 = {hens} hens.",
        f"They lay {eggs} eggs.",
        f"Then {laid} - 19 = {laid - 19} eggs are left.",
        f"The answer is {laid - 19}.",
    ]


RIGHT = [solution(number) for number in range(7)]
WRONG = [solution(number, "84 + 2 = 86") for number in range(7)]
REFUTED = [solution(number, "85 * 2 = 170", hens=85) for number in range(7)]


@pytest.mark.parametrize("verifier", [VERIFIER, CHECKS])
def test_a_dissenter_is_suspect_where_it_leaves_the_rest(verifier):
    *agreeing, dissenter, _ = verifier.verify_group(PROBLEM, [*RIGHT[:6], WRONG[0], REFUTED[0]])
    assert (dissenter.verdict, dissenter.first_error) == ("suspect", 1)
    assert dissenter.reason == "6 of 8 solutions reach 168 here; this one has 86."
    assert [step.status for step in dissenter.steps] == ["holds", "suspect", "inherited", "inherited"]
    assert dissenter.support[:2] == (1, 8)
    assert 0 < dissenter.score < 0.2
    assert not any(finding.proved for finding in dissenter.findings)
    for report in agreeing:
        assert (report.verdict, report.support[:2]) == ("consistent", (6, 8))
        assert 0.75 < report.score < 1
    assert Report.from_dict(dissenter.to_dict()) == dissenter


def test_a_solution_that_stops_early_is_not_blamed_for_a_shared_step():
    early = [*RIGHT[0][:2], "The answer is 168."]
    report = VERIFIER.verify_group(PROBLEM, [early, *RIGHT])[0]
    assert (report.verdict, report.first_error) == ("suspect", 2)
    assert report.reason == "7 of 8 solutions answer 149; this one answers 168."


def test_a_refuted_majority_loses_to_a_sound_minority():
    many = [[f"Try {letter}.", *steps] for steps in REFUTED for letter in "ABCDEFGH"]
    sound, *refuted = VERIFIER.verify_group(PROBLEM, [RIGHT[0], *many])
    assert replace(sound, support=None) == VERIFIER.verify(PROBLEM, RIGHT[0])
    assert sound.support.share > 0.5
    assert {(report.verdict, report.score) for report in refuted} == {("refuted", 0)}
    assert VERIFIER.rerank(PROBLEM, [*many, RIGHT[0]]).answer == 149


def test_a_majority_excuses_no_fault():
    slip = ["6 * 14 = 85 hens.", *RIGHT[0][1:]]
    faulty = [slip, "The answer is 149.", Sample(PROBLEM, solution(6), cut_off=True)]
    reports = VERIFIER.verify_group(PROBLEM, [*faulty, *RIGHT[:6]])[:3]
    assert [(r.verdict, r.score) for r in reports] == [("refuted", 0), ("unchecked", 0), ("unchecked", 0)]


def test_a_reference_overrules_a_majority():
    group = [Sample(PROBLEM, steps, reference="149") for steps in (RIGHT[0], *WRONG)]
    assert [report.verdict for report in VERIFIER.verify_group(PROBLEM, group)] == [
        "consistent",
        *["refuted"] * 7,
    ]


@pytest.mark.parametrize("disguise", ["", " ", "\u200b"])
def test_every_sample_counts_whether_or_not_it_is_a_copy(disguise):
    pupils = [[RIGHT[0][0].replace(" hens", f" {disguise * n}hens"), *RIGHT[0][1:]] for n in range(6)]
    *agreeing, _, dissenter = CHECKS.verify_group(PROBLEM, [*pupils, *WRONG[:2]])
    assert {(report.verdict, report.support[:2]) for report in agreeing} == {("consistent", (6, 8))}
    assert dissenter.reason == "6 of 8 solutions reach 168 here; this one has 86."
    assert CHECKS.rerank(PROBLEM, [*WRONG[:2], *pupils]).answer == 149


def leaves(report):
    return any(finding.kind == "leaves_consensus" for finding in report.findings)


@pytest.mark.parametrize("verifier", [VERIFIER, CHECKS, Verifier(threshold=1)])
def test_the_best_is_never_told_that_it_leaves_the_others(verifier):
    random, pool = Random(0), [*RIGHT[:3], *WRONG[:3], REFUTED[0], solution(0, "84 / 2 = 42")]
    told = 0
    for _ in range(12):
        group = random.choices(pool, k=random.randint(2, 7))
        reports = verifier.verify_group(PROBLEM, group)
        assert not leaves(reports[verifier.rerank(PROBLEM, group).best])
        assert not leaves(reports[rank(reports).best])
        told += sum(map(leaves, reports))
    assert told


def test_a_dissenter_that_a_judge_clears_is_not_told_that_it_leaves():
    report, *_ = VERIFIER.verify_group(PROBLEM, [Sample(PROBLEM, RIGHT[0], step_scores=[1] * 4), *WRONG[:3]])
    assert (report.verdict, leaves(report)) == ("consistent", False)


@pytest.mark.parametrize("steps", [RIGHT[0], WRONG[0], REFUTED[0], ""])
def test_a_group_of_one_gives_the_report_of_verify(steps):
    assert VERIFIER.verify_group(PROBLEM, [steps]) == [VERIFIER.verify(PROBLEM, steps)]


def test_a_split_or_no_agreement_says_so():
    for report in VERIFIER.verify_group(PROBLEM, RIGHT[:2] + WRONG[:2]):
        assert "evenly split: 2 answer" in report.reason
    for report in VERIFIER.verify_group(PROBLEM, [RIGHT[0], WRONG[0], solution(0, "84 / 2 = 42")]):
        assert "There is no agreement" in report.reason


def test_the_order_changes_nothing():
    random = Random(0)
    pool = [*RIGHT[:4], *WRONG[:4], *REFUTED[:2], RIGHT[0], solution(0, "84 / 2 = 42"), "", "#### 149.0"]
    for size in (2, 3, 4, 6, 9, len(pool)):
        group = random.sample(pool, size)
        reports, order = VERIFIER.verify_group(PROBLEM, group), random.sample(range(size), size)
        assert VERIFIER.verify_group(PROBLEM, [group[i] for i in order]) == [reports[i] for i in order]


@pytest.mark.parametrize(
    ("one", "other", "are_equivalent"),
    [
        ("2x + 4 = y", r"x = \frac{y}{2} - 2", True),
        ("(x - 1)(x + 2) = 0", "x^2 + x = 2", True),
        ("3 - x < y", "2y + 2x > 6", True),
        ("(x + 1)^2 = x^2 + 2x + 1", "= 1 + 2x + x^2", True),
        ("2x + 4 = y", "2x - 4 = y", False),
        ("x < y", "y < x", False),
        ("x + 1 = 2y", "y + 1 = 2x", False),
        (r"\frac{1}{x} < y", "1 < xy", False),
    ],
)
def test_equivalent_claims(one, other, are_equivalent):
    assert None not in (meaning_of(one), meaning_of(other))
    assert (meaning_of(one) == meaning_of(other)) == are_equivalent


def test_solutions_in_symbols_merge_on_claims_and_typed_answers():
    problem = "A line has slope $2$ and passes through $(1, 5)$. Find its equation."
    group = [
        ["Use the point: $y - 5 = 2(x - 1)$.", r"The answer is $\boxed{y = 2x + 3}$."],
        ["We have $y - 2x = 5 - 2$.", r"So the line is $\boxed{y = 3 + 2x}$."],
        ["It is $2y - 2 \\cdot 5 = 2(2x - 2)$.", r"The answer is $\boxed{y = 2x + 3}$."],
        ["The slope is given.", "Use the point: $y + 5 = 2(x - 1)$.", r"The answer is $\boxed{y = 2x - 7}$."],
    ]
    reports = CHECKS.verify_group(problem, group)
    assert [sorted(result.atoms) for result in merge(reports).results] == [[0, 1, 2], [3]]
    assert [report.verdict for report in reports] == [*["consistent"] * 3, "suspect"]
    assert reports[3].first_error == 1
    assert reports[3].reason.startswith("3 of 4 solutions reach ")


def test_the_reward_groups_by_prompt_only_when_asked():
    other = "A farm has 6 coops of 14 hens. How many hens does it have?"
    prompts = [PROBLEM, other, *[PROBLEM] * 3]
    completions = ["\n".join(WRONG[0]), "6 * 14 = 84. The answer is 84.", *map("\n".join, RIGHT[:3])]
    wrong, alone, *right = ReasoningReward(CHECKS, consensus=True)(prompts, completions)
    assert wrong < alone == 0.5 < min(right)
    assert ReasoningReward(CHECKS)(prompts, completions) == [0.5] * 5


@pytest.mark.parametrize(
    ("solutions", "message"),
    [
        ("one text", "a list of solutions"),
        ([RIGHT[0], 7], "must be text"),
        ([Sample("Another problem.", "")], "another problem"),
        ([""] * 4097, "at most 4,096"),
    ],
)
def test_misuse_is_explained(solutions, message):
    with pytest.raises(InputError, match=message):
        VERIFIER.verify_group(PROBLEM, solutions)
