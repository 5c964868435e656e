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


def test_several_solutions_are_ranked(tab, client):
    tab.goto(str(client.base_url))
    tab.click("text=Several samples")
    expect(tab.locator(".ranking button")).to_have_count(3)
    expect(tab.locator(".ranking button").last).to_contain_text("Solution 3")
    tab.locator(".ranking button").last.click()
    expect(tab.locator(HEADLINE)).to_have_text("Step 1 is wrong")
    tab.click("text=Add a solution")
    expect(tab.locator(HEADLINE)).to_have_text("Too little to go on")
    tab.locator(".remove").last.click()
    expect(tab.locator(".ranking button")).to_have_count(3)


def test_a_reference_is_used(tab, client):
    tab.goto(str(client.base_url))
    tab.click("text=With a reference")
    expect(tab.locator("[name=reference]")).to_have_value(EXAMPLES["With a reference"]["reference"])
    expect(tab.locator(".figures dd").first).to_have_text("97")
    expect(tab.locator(".summary .badge")).to_have_text("refuted")


def test_it_asks_for_the_token(tab, guarded):
    tab.goto(str(guarded.base_url))
    expect(tab.get_by_role("alert")).to_contain_text("needs its token")
    tab.fill("[name=token]", "sesame")
    expect(tab.locator(HEADLINE)).to_have_text("Step 3 is wrong")
