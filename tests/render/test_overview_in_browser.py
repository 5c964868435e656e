from dataclasses import replace

import pytest

from atomgraph.render.overview import Overview


def texts(locator):
    return [text.strip() for text in locator.all_inner_texts()]


def page_of(rows):
    overview = Overview(threshold=0.25)
    for line, (report, group) in enumerate(rows, 1):
        overview.add(report, f"line {line}", group)
    return overview.page()


def test_rows_of_the_overview_open_to_their_graphs_and_close_from_the_foot(show, refuted, consistent):
    overview = Overview(threshold=0.25)
    for line, report in enumerate([consistent, *[refuted] * 8, consistent], 1):
        overview.add(report, f"line {line}")
    tab = show(overview.page())
    assert texts(tab.locator(".tile b")) == ["8", "0", "2", "0"]
    assert texts(tab.locator(".findings b"))[0] == "False equation"
    plot, line = (tab.locator(part).bounding_box() for part in (".histogram", ".threshold"))
    assert line["x"] == pytest.approx(plot["x"] + plot["width"] / 4, abs=2)

    tab.click("text=The other 2")
    for place in ("line 2", "line 9"):
        tab.click(f".place:text-is('{place}')")
        tab.locator(".entry[open]").last.locator(".node.refuted").click()
    assert tab.locator(".entry[open] .from-refuted").count() == 2
    assert tab.locator(".trace:visible").count() == 1
    tab.click("text=Close line 9")
    assert tab.locator(".entry[open]").count() == 1


def test_a_long_row_opens_at_its_finding(show, verify):
    padding = "The hens are in their coops. " * 150
    tab = show(page_of([(verify(f"{padding}So 84 - 19 = 63 are left. {padding}The answer is 63."), None)]))
    tab.click(".place")
    assert tab.inner_text(".excerpt mark.proved") == "84 - 19 = 63"
    assert "Proved 84 - 19 is 65, not 63." in tab.inner_text(".excerpt .note")
    assert len(tab.inner_text(".excerpt")) < 1000


def test_closing_a_row_by_its_pinned_heading_stays_at_the_row(show, verify, consistent):
    tall = verify([*(f"{n} + 1 = {n + 1}" for n in range(6, 46)), "46 + 1 = 48"])
    tab = show(page_of([(tall, None)] * 6 + [(consistent, None)] * 6))
    heading = tab.locator(".entry > summary").first
    heading.click()
    tab.locator(".entry[open] .first-error").scroll_into_view_if_needed()
    assert heading.bounding_box()["y"] == 0
    tab.mouse.click(400, 12)
    assert tab.locator(".entry[open]").count() == 0
    assert 0 <= heading.bounding_box()["y"] < 100


@pytest.fixture(scope="module")
def compared(verify, refuted, consistent):
    lucky = verify(["6 * 14 = 84", "84 - 19 = 63", "The answer is 73."], reference="73")
    right = replace(consistent, matches_reference=True)
    return page_of([(refuted, "large"), *[(right, "large")] * 9, *[(lucky, "small")] * 3, (right, "small")])


def test_groups_share_one_scale_and_fit_a_phone(show, compared):
    tab = show(compared)
    tab.set_viewport_size({"width": 360, "height": 800})
    cells = tab.locator(".groups [data-topic=false_equation]")
    assert texts(cells) == ["10.0% 1.8–40.4", "75.0% 30.1–95.4"]
    large, small = (bar.bounding_box()["width"] for bar in cells.locator(".bar").all())
    assert small / large == pytest.approx(7.5, rel=0.02)
    assert tab.eval_on_selector(".groups > div", "table => table.scrollWidth <= table.clientWidth")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_figure_leads_to_its_rows_which_name_their_group(show, compared):
    tab = show(compared)
    assert "3 of 13 right answers" in tab.inner_text(".false-working")
    tab.click(".groups [data-topic=false_working][data-group=small]")
    assert texts(tab.locator(".where:visible")) == [f"small line {line}" for line in (11, 12, 13)]
    assert 0 < tab.locator(".where:visible").first.bounding_box()["y"] < 800
    tab.click(".groups [data-topic=consistent][data-group=large]")
    assert tab.locator(".where:visible").count() == 9
    tab.click("text=Show all rows")
    assert tab.locator(".entry[hidden], .rows[hidden]").count() == 0


def test_a_small_group_has_rows_however_full_the_list_is(show, refuted):
    tab = show(page_of([*[(refuted, "large")] * 510, (refuted, "small")]))
    tab.click(".groups [data-topic=refuted][data-group=small]")
    assert texts(tab.locator(".where:visible")) == ["small line 511"]
