import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest

from atomgraph import Verifier
from atomgraph.render.overview import Overview
from atomgraph.render.overview.shares import Proportion
from atomgraph.render.wording import FINDINGS
from atomgraph.report import FindingKind, Verdict


@pytest.fixture
def rows(refuted, consistent, verify):
    kinds = [refuted, consistent, verify("")]
    return [(replace(kinds[n % 3], score=n * 7 % 11 / 10), f"line {n}", f"model {n % 2}") for n in range(90)]


def gathered(rows):
    overview = Overview(threshold=0.4)
    for row in rows:
        overview.add(*row)
    return overview


def test_merged_and_restored_parts_give_the_page_of_one_run(rows):
    first = Overview.from_dict(json.loads(json.dumps(gathered(rows[:40]).to_dict())))
    first.merge(pickle.loads(pickle.dumps(gathered(rows[40:]))))
    assert first.page() == gathered(rows).page()


def test_it_does_not_grow_with_the_file(refuted):
    few, many = (gathered([(refuted, "a line")] * count) for count in (1000, 4000))
    assert "4,000 solutions" in many.page()
    assert len(many.page()) < len(few.page()) + 200
    assert len(pickle.dumps(many)) < len(pickle.dumps(few)) + 200


def test_every_row_is_listed_and_the_lowest_scores_have_their_graphs(consistent):
    page = gathered((replace(consistent, score=1 - n / 100), f"<line {n}>") for n in range(50)).page()
    assert re.findall(r'class="place">&lt;line (\d+)', page) == [str(n) for n in reversed(range(50))]
    whole = re.findall(r"</atom-report>\s*<button class=\"close\">Close &lt;line (\d+)", page)
    assert whole == [str(n) for n in range(49, 37, -1)]


def test_a_rare_kind_of_proof_is_not_buried_under_a_common_one(refuted, verify):
    rare = verify(["6 * 14 = 84", "The answer is 84."], reference="73")
    page = gathered([*[(refuted, "common")] * 600, (rare, "rare")]).page()
    assert "Close rare" in page
    assert "100 more are not listed" in page


def test_unchecked_rows_are_counted_by_reason_and_not_plotted(verify, consistent):
    empty, unfinished = verify(""), verify("6 * 14 = 84", cut_off=True)
    page = gathered([(empty, "a"), (empty, "b"), (unfinished, "c"), (consistent, "d")]).page()
    assert re.search(rf"<b>{empty.reason}</b>\s+2 solutions", page)
    assert re.search(rf"<b>{unfinished.reason}</b>\s+1 solution\b", page)
    assert sum(map(int, re.findall(r'title="[0-9.]+ to [0-9.]+: (\d+)"', page))) == 1


def test_how_much_was_checked_does_not_split_a_reason():
    verifier = Verifier(Path(__file__).parents[1] / "data" / "model-v1")  # it knows only stories
    problem = "Let $2x + 1 = 9$, and let $f$ count divisors. Find $f(x)$."
    solution = "From $2x + 1 = 9$ we get {} $x = 4$ and $f(x) = 3$. The answer is 3."
    reports = [verifier.verify(problem, solution.format(step)) for step in ("", "$2x = 8$, so")]
    assert len({report.reason for report in reports}) > 1
    assert re.search(
        r"<b>The model was not asked[^<]*</b>\s+2 solutions", gathered((r, "") for r in reports).page()
    )


def test_groups_are_compared_by_share(refuted, consistent):
    small = [(refuted, "", "small"), (consistent, "", "small")]
    page = gathered([*small, (refuted, "", "<large>"), *[(consistent, "", "<large>")] * 3]).page()
    table = page[page.index("side by side") : page.index("</table>")]
    assert re.findall(r'scope="col">(.*?)<small>', table) == ["&lt;large&gt;", "small"]
    assert re.findall(r"([0-9.]+%) <small", table[table.index("False equation") :])[:2] == ["25.0%", "50.0%"]


def test_every_kind_of_finding_has_words():
    assert FINDINGS.keys() == set(FindingKind)


def test_the_first_release_s_checkpoint_opens(refuted):
    stored = {
        "scores": [["refuted", 0, 40]],
        "findings": [["false_equation", True, 40]],
        "worst": [["line 3", refuted.to_dict(), True]],
    }
    overview = Overview.from_dict(stored)
    overview.merge(gathered([(refuted, "line 41")]))
    assert all(words in overview.page() for words in ("41 solutions", "Close line 3", "suspect below 0.40"))


def test_a_long_row_is_kept_as_an_excerpt(refuted):
    page = gathered([(replace(refuted, solution=refuted.solution + " more" * 100_000), "line 9")]).page()
    assert "84" in page[page.index('class="excerpt"') :]
    assert len(page) < 80_000


def test_an_excerpt_cuts_no_formula(verify):
    padding = r"We know that $\frac{a + b}{2} \geq \sqrt{a b}$ holds. " * 70
    for shift in range(0, 50, 7):
        report = verify(f"{padding}{'so ' * shift}\n6 * 14 = 85.\n{'so ' * shift}{padding}")
        page = gathered([(report, "line 1")]).page()
        assert "\\" not in page[page.index('class="excerpt"') : page.index("Close line 1")]


def test_the_second_release_s_checkpoint_opens():
    stored = {
        "threshold": 0.4,
        "scores": [["suspect", 3, 1], ["unchecked", 10, 1]],
        "findings": [["dead_end", False, 1]],
        "groups": {"small": {"suspect": 1, "dead_end": 1, "unchecked": 1}},
        "sections": [["suspect", "", 1, [[0.17, "line 3", "A reason.", "A problem.", None]]]],
    }
    page = Overview.from_dict(stored).page()
    assert all(words in page for words in ("2 solutions", "Close line 3", "Dead end", "Not plotted: 1 "))


def test_a_fixed_score_is_not_plotted_or_shown(consistent):
    report = Verifier(checks_only=True).verify(consistent.problem, consistent.solution)
    page = gathered([(report, "line 1")]).page()
    assert report.verdict is Verdict.CONSISTENT
    assert not any(words in page for words in ("chance that the solution", "0.50", "lowest score"))


def test_a_doubt_is_counted_under_its_rule_and_never_as_a_proof(doubted, corrected):
    page = gathered([(doubted, "a"), (doubted, "b"), (corrected, "c")]).page()
    lines = re.findall(r'data-count="(\d+)"[^>]*><b>(.*?)</b>.*?<td>(\w*)</td>', page, re.S)
    assert ("1", "False equation", "proved") in lines
    assert lines[-3:] == [("1", "sums", "proved"), ("2", "copying", "doubt"), ("1", "Lost borrow", "")]


@pytest.mark.parametrize(
    ("part", "whole", "low", "high"), [(0, 10, 0, 0.2775), (5, 10, 0.2366, 0.7634), (100, 100, 0.9630, 1)]
)
def test_intervals_are_wilson_s(part, whole, low, high):
    assert Proportion(part, whole).interval == pytest.approx((low, high), abs=1e-4)


def test_an_empty_file_has_a_page():
    page = Overview().page()
    assert "0 solutions" in page
    assert all(f">{verdict}<" in page for verdict in Verdict)


@pytest.mark.parametrize(
    ("problem", "gist"),
    [
        ("The roots of\\[x^3 + 1 = 0\\]are real.", "The roots of x³ + 1 = 0 are real."),
        (r"Let\begin{align*}a&=1\\b&=2\end{align*}Find it.", "Let a = 1 b = 2 Find it."),
        (f"See [asy]{'draw((0,0)); ' * 99}[/asy] Find it.", "See [a drawing in Asymptote code] Find it."),
    ],
)
def test_a_row_s_problem_is_readable(refuted, problem, gist):
    assert f"<span>{gist}</span>" in gathered([(replace(refuted, problem=problem), "line 1")]).page()
