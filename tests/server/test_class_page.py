import csv
import io

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

PROBLEM = "How many eggs are left from 6 boxes of 14 if 19 break?"
RIGHT = "6 x 14 = 84. 84 - 19 = 65. The answer is 65."
TIMES = "6 x 14 = 74. 74 - 19 = 55. The answer is 55."
BORROW = "6 x 14 = 84. 84 - 19 = 75. The answer is 75."
ROWS = [("Ada", RIGHT), ("Ben", TIMES), ("Zoë", BORROW), ("=Dev<b>", TIMES), ("Eli", "")]


@pytest.fixture(scope="module")
def service(run_service):
    with run_service("--workers", "1", "--max-body-bytes", "100000") as (_, client):
        yield client


@pytest.fixture
def page(tab, service):
    tab.goto(str(service.base_url))
    tab.click("text=Clear")
    return tab


def paste(page, selector, rows):
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(map("\t".join, rows)))
    page.click(selector)
    page.keyboard.press("ControlOrMeta+V")


def upload(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.click("text=Open a CSV or xlsx file")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def saved_sheet(page):
    with page.expect_download() as download:
        page.click("text=Save the marked sheet")
    data = download.value.path().read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return download.value.suggested_filename, [*csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


def row(page, name):
    return page.locator(".pupil", has=page.get_by_role("button", name=name, exact=True))


def test_pasted_rows_are_marked_by_name_and_saved(page):
    page.fill("[name=problem]", PROBLEM)
    paste(page, "[name=table]", ROWS)
    expect(page.locator(".pupil th")).to_have_text([name for name, _ in ROWS])
    expect(page.locator(".pupil .badge")).to_have_text(["consistent", *["refuted"] * 3, "unchecked"])
    expect(page.locator(".pupil .line")).to_have_text(["", "Line 1", "Line 2", "Line 1", ""])
    expect(row(page, "Zoë")).to_contain_text("is 65, not 75")
    expect(page.locator(".shared li", has_text="not 74").locator("button")).to_have_text(["Ben", "=Dev<b>"])

    row(page, "Zoë").click()
    expect(page.locator("atom-report:visible .owner")).to_have_text("Zoë")
    expect(page.locator("atom-report:visible h2")).to_have_text("Step 2 is wrong")
    page.click(".shared >> text=Ben")
    expect(page.locator("atom-report:visible .owner")).to_have_text("Ben")

    name, sheet = saved_sheet(page)
    assert name == "class-marked.csv"
    assert [(each["name"], each["atomgraph_line"]) for each in sheet[1:4]] == [
        ("Ben", "1"),
        ("Zoë", "2"),
        ("'=Dev<b>", "1"),
    ]
    assert [*sheet[0]][:4] == ["name", "working", "problem", "atomgraph_verdict"]


def test_a_class_shares_a_named_mistake_and_each_pupil_gets_the_correction(page):
    page.fill("[name=problem]", "Solve 4(x + 3) = 32.")
    wrong = '"4x + 3 = 32\n4x = 29\nx = 29/4"'
    paste(page, "[name=table]", [("Ada", wrong), ("Ben", '"x + 3 = 8\nx = 5"'), ("Cho", wrong)])
    expect(page.locator(".shared summary")).to_contain_text("2 Partial distribution")
    expect(row(page, "Cho").locator(".correction")).to_have_text("4x + 12 = 32")
    row(page, "Cho").click()
    expect(page.locator("atom-report:visible .tip")).to_contain_text("Hint The factor outside")
    assert saved_sheet(page)[1][2]["atomgraph_correction"] == "4x + 12 = 32"


def test_rows_pasted_as_one_solution_become_a_class_unless_that_is_undone(page):
    page.fill("[name=problem]", PROBLEM)
    paste(page, "[name=solution]", ROWS)
    expect(row(page, "Ada")).to_contain_text("No error found")
    expect(page.locator("[name=problem]")).to_have_value(PROBLEM)
    page.click("text=Undo")
    expect(page.locator("atom-report:visible .sheet")).to_contain_text("Zoë")
    expect(page.locator(".classroom")).to_be_hidden()


def test_an_example_s_problem_and_reference_do_not_pass_to_a_class(page):
    page.click("text=With a reference")
    paste(page, "[name=table]", ROWS)
    expect(page.locator(".classroom .notice")).to_contain_text("The problem is empty")
    expect(page.locator("[name=reference]")).to_have_value("")


def test_a_workbook_is_marked_edited_and_saved_with_its_own_columns(page):
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Student", "Set", "Question", "Working", "Reference"])
    for name, working in ROWS[:3]:
        book.active.append([name, 7, PROBLEM, working, 65])
    book.save(file := io.BytesIO())
    upload(page, "year 7.xlsx", file.getvalue())
    expect(page.get_by_role("status")).to_have_text("2 proved wrong, 1 with no error found")
    expect(page.locator("[name=problem]")).to_have_value(PROBLEM)

    row(page, "Ben").click()
    page.fill("[data-part=solution]", RIGHT)
    expect(row(page, "Ben")).to_contain_text("consistent")
    page.reload()
    name, sheet = saved_sheet(page)
    assert name == "year 7-marked.csv"
    assert [*sheet[1].values()][:6] == ["Ben", "7", PROBLEM, RIGHT, "65", "consistent"]
    assert [each["atomgraph_matches_reference"] for each in sheet] == ["true", "true", "false"]


def test_a_saved_sheet_opens_again_and_gains_no_columns(page):
    upload(page, "a.csv", f"name,problem,working\nAda,{PROBLEM},{RIGHT}\nBen,{PROBLEM},{TIMES}".encode())
    with page.expect_download() as download:
        page.click("text=Save the marked sheet")
    first = saved_sheet(page)[1]
    upload(page, "b.csv", download.value.path().read_bytes())
    expect(page.locator("#source")).to_contain_text("b.csv")
    assert saved_sheet(page)[1] == first


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"name,age\nAda,12", "none of 'name' and 'age' holds working"), (b"x" * 80_000, "over the limit")],
    ids=["no working", "too large"],
)
def test_a_file_that_cannot_be_read_leaves_the_form_as_it_was(page, data, cause):
    page.fill("[name=solution]", TIMES)
    upload(page, "ages.csv", data)
    expect(page.locator("#import-fault")).to_contain_text(cause)
    expect(page.locator("[name=solution]")).to_have_value(TIMES)
    expect(page.locator("atom-report:visible h2")).to_have_text("Step 1 is wrong")


def test_forty_pupils_fit_a_phone_and_the_one_being_edited_stays_in_view(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.fill("[name=problem]", PROBLEM)
    paste(page, "[name=table]", [(f"Pupil {n}", TIMES if n in (3, 30) else RIGHT) for n in range(40)])
    row(page, "Pupil 30").click()
    working = page.locator("[data-part=solution]")
    working.fill(TIMES)
    expect(page.locator("#save")).to_be_enabled()
    before = working.bounding_box()["y"]
    working.fill(RIGHT)  # the shared mistake above it goes, and its own row gets shorter
    expect(page.locator(".shared")).to_have_count(0)
    assert working.bounding_box()["y"] == pytest.approx(before, abs=2)
    expect(working).to_be_focused()
    expect(working).to_be_in_viewport()
    expect(page.locator("atom-report:visible .owner")).to_have_text("Pupil 30")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_pupil_is_added_removed_and_put_back(page):
    paste(page, "[name=table]", ROWS[:3])
    row(page, "Ben").click()
    page.dblclick("#remove-pupil")
    expect(page.locator(".pupil th")).to_have_text(["Ada", "Zoë"])
    page.click("text=Undo")
    page.click("text=Add a pupil")
    page.keyboard.type("Fay")
    expect(page.locator(".pupil th")).to_have_text(["Ada", "Ben", "Zoë", "Fay"])
