"""The playground holds a whole report, so this covers the report's page too."""

import pytest
from gecko import firefox  # noqa: F401

ESCAPE = "\ue00c"


@pytest.fixture
def find(firefox, client):  # noqa: F811
    firefox.navigate(str(client.base_url))
    return lambda selector: firefox.find_element("css selector", selector)


def test_formulas_are_stacked_and_lines_are_drawn(find):
    find("#texts [data-text*='cubes']").click()
    assert find(".summary msqrt").get_property("textContent") == "7"
    top, bottom = (find(f".text mfrac > {part}").rect for part in (":first-child", ":last-child"))
    assert top["y"] + top["height"] / 2 < bottom["y"]  # with some fonts their boxes overlap a little
    assert find(".wire").rect["height"] > 10
    assert "\\" not in find(".sheet").text


def test_a_number_is_held_and_let_go(find, firefox):  # noqa: F811
    find("#texts button").click()
    find("[data-step='1'] .text [data-atom]").click()
    assert find(".trace").text.startswith("6 trays comes from the problem")
    firefox.actions.sequence("key", "keyboard").key_down(ESCAPE).key_up(ESCAPE).perform()
    assert find(".trace").get_property("textContent") == ""


def test_a_reload_keeps_what_was_typed(find, firefox):  # noqa: F811
    find("[name=problem]").send_keys(" Mine.")
    firefox.refresh()
    assert " Mine." in find("[name=problem]").get_property("value")
    assert find(".draft[aria-pressed='true']").text == "Your draft 1"
