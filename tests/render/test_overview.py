import json
import pickle
from dataclasses import replace

import pytest

from atomgraph.render.overview import Overview
from atomgraph.report import Verdict


@pytest.fixture
def rows(refuted, consistent, verify):
    kinds = [refuted, consistent, verify("")]
    return [(replace(kinds[n % 3], score=n * 7 % 11 / 10), f"line {n}") for n in range(90)]


def gathered(rows):
    overview = Overview()
    for report, place in rows:
        overview.add(report, place)
    return overview


def test_merged_and_restored_parts_give_the_page_of_one_run(rows):
    first = Overview.from_dict(json.loads(json.dumps(gathered(rows[:40]).to_dict())))
    first.merge(pickle.loads(pickle.dumps(gathered(rows[40:]))))
    assert first.page() == gathered(rows).page()


def test_it_does_not_grow_with_the_file(refuted):
    few, many = (gathered([(refuted, "a line")] * count) for count in (100, 20_000))
    assert "20,000 solutions" in many.page()
    assert len(many.page()) < len(few.page()) + 200
    assert len(pickle.dumps(many)) < len(pickle.dumps(few)) + 200


def test_the_lowest_scores_are_kept(consistent):
    page = gathered((replace(consistent, score=1 - n / 100), f"<line {n}>") for n in range(50)).page()
    assert [n for n in range(50) if f"&lt;line {n}&gt;" in page] == [*range(38, 50)]


def test_a_long_row_is_listed_without_its_text(refuted):
    page = gathered([(replace(refuted, solution=refuted.solution + " more" * 100_000), "line 9")]).page()
    assert "line 9" in page
    assert len(page) < 60_000


def test_an_empty_file_has_a_page():
    page = Overview().page()
    assert "0 solutions" in page
    assert all(f">{verdict}<" in page for verdict in Verdict)
