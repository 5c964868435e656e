import re

import pytest

from atomgraph.server.playground import EXAMPLES

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

HEADLINE = "atom-report:visible h2"


def test_the_report_follows_the_text(tab, client):
    tab.goto(str(client.base_url))
    expect(tab.locator(HEADLINE)).to_have_text("Step 3 is wrong")
    tab.fill("[name=solution]", "6 * 14 = 85 </script><script>alert()</script>\nThe answer is 85.")
    expect(tab.locator(HEADLINE)).to_have_text("Step 1 is wrong")
    expect(tab.locator(".sheet")).to_contain_text("</script><script>alert()</script>")
    expect(tab.locator(".from-refuted")).to_have_count(1)
    assert tab.locator("script").count() == 1

    tab.fill("[name=solution]", "x" * 30_000)
    expect(tab.get_by_role("alert")).to_contain_text("over the limit")
    assert all(url.startswith(str(client.base_url)) for url in tab.fetched)


def test_several_solutions_open_on_the_best_and_say_why(tab, client):
    tab.goto(str(client.base_url))
    tab.click("text=Several samples")
    expect(tab.locator(".group header")).to_contain_text("2 of 4 agree on 72")
    expect(tab.locator(".ranking [aria-pressed=true]")).to_contain_text("best")
    expect(tab.locator(HEADLINE)).to_have_text("No error found")
    expect(tab.locator(".branch.refuted")).to_contain_text("Solution 4 leaves at step 1")
    fork, stop = tab.locator(".branch.refuted .fork").bounding_box(), tab.locator(".start").bounding_box()
    assert stop["x"] < fork["x"] < stop["x"] + stop["width"]

    tab.locator(".ranking button").last.click()
    expect(tab.locator(HEADLINE)).to_have_text("Step 1 is wrong")
    tab.click("text=Add a solution")
    expect(tab.locator(HEADLINE)).to_have_text("Too little to go on")
    tab.locator(".remove").last.click()
    expect(tab.locator(".ranking button")).to_have_count(4)


@pytest.mark.parametrize("example", ["Algebra", "Competition"])
def test_the_slip_in_a_symbolic_example_is_proved(client, example):
    assert client.post("/playground", json=EXAMPLES[example]).json()["summary"] == "Step 3 is wrong"


def test_nothing_that_was_typed_is_erased(tab, client):
    tab.goto(str(client.base_url))
    problem = tab.locator("[name=problem]")
    problem.fill("My first")
    tab.reload()
    expect(problem).to_have_value("My first")
    tab.click("text=openapi.json")
    tab.go_back()
    expect(problem).to_have_value("My first")

    tab.click("#texts >> text=LaTeX")
    problem.fill("My second")
    tab.click("text=Your draft 1")
    expect(problem).to_have_value("My first")
    tab.click("text=Your draft 2")
    expect(problem).to_have_value("My second")


def test_an_old_verdict_does_not_look_current(tab, client):
    tab.goto(str(client.base_url))
    expect(tab.get_by_role("status")).to_have_text("Step 3 is wrong")
    held = []
    tab.route("**/playground", lambda route: held.append(route))
    with tab.expect_request("**/playground"):  # it is sent only after a pause in the typing
        tab.fill("[name=solution]", "6 * 14 = 85\nThe answer is 85.")
    expect(tab.get_by_role("status")).to_contain_text(re.compile("Checking|Still waiting"))
    expect(tab.locator("#results")).to_have_css("opacity", "0.35")

    held[0].fulfill(status=502, body="<html>Bad Gateway</html>")
    expect(tab.get_by_role("alert")).to_contain_text("HTTP 502")
    expect(tab.locator("#results")).to_have_css("opacity", "0.35")
    tab.unroute("**/playground")
    tab.click("text=Try again")
    expect(tab.get_by_role("status")).to_have_text("Step 1 is wrong")
    expect(tab.locator("#results")).to_have_css("opacity", "1")


def test_an_empty_problem_is_named(tab, client):
    tab.goto(str(client.base_url))
    tab.fill("[name=problem]", " ")
    expect(tab.locator(".notice")).to_contain_text("The problem is empty")


def test_on_a_phone_the_verdict_stays_in_view(tab, client):
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.goto(str(client.base_url))
    expect(tab.get_by_role("status")).to_have_text("Step 3 is wrong")
    expect(tab.get_by_role("status")).to_be_in_viewport()
    tab.locator("[name=reference]").scroll_into_view_if_needed()
    expect(tab.get_by_role("status")).to_be_in_viewport()
    tab.click("text=See why")
    expect(tab.locator(HEADLINE)).to_be_in_viewport()
    tab.click("text=Several samples")
    expect(tab.locator(".map")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_reference_is_used(tab, client):
    tab.goto(str(client.base_url))
    tab.click("text=With a reference")
    expect(tab.locator("[name=reference]")).to_have_value(EXAMPLES["With a reference"]["reference"])
    expect(tab.locator(".figures dd").first).to_have_text("97")
    expect(tab.locator(".summary .badge")).to_have_text("refuted")


def test_it_asks_for_the_token(tab, guarded):
    tab.goto(str(guarded.base_url))
    expect(tab.get_by_role("alert")).to_contain_text("needs its token")
    tab.fill("[name=token]", "sésame ✓")
    expect(tab.get_by_role("alert")).to_have_text("That token is wrong.")
    tab.fill("[name=token]", "sesame")
    expect(tab.locator(HEADLINE)).to_have_text("Step 3 is wrong")


def test_a_new_problem_does_not_keep_the_example_s_reference(tab, client):
    tab.goto(str(client.base_url))
    reference = tab.locator("[name=reference]")
    tab.click("text=With a reference")
    tab.fill("[name=problem]", "What is 6 times 7?")
    expect(reference).to_have_value("")
    tab.click("text=Undo")
    tab.fill("[name=problem]", "What is 6 times 8?")
    expect(reference).to_have_value(EXAMPLES["With a reference"]["reference"])

    tab.click("text=Clear")
    assert not any(field.input_value() for field in tab.locator("form textarea").all())
    tab.click("text=Your draft 1")
    expect(tab.locator("[name=problem]")).to_have_value("What is 6 times 8?")


def test_a_double_click_removes_one_solution_which_can_be_put_back(tab, client):
    tab.goto(str(client.base_url))
    tab.click("text=Several samples")
    tab.locator(".remove").nth(1).dblclick()
    expect(tab.locator(".ranking button")).to_have_count(3)
    tab.click("text=Undo")
    expect(tab.locator(".ranking button")).to_have_count(4)
    solutions = [field.input_value() for field in tab.locator("[name=solution]").all()]
    assert solutions == EXAMPLES["Several samples"]["solutions"]
