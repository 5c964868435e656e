"""Fixtures that drive the Chromium on PATH."""

import shutil

import pytest

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def tab(browser):
    """A page whose scripts must not fail. `tab.fetched` lists every address that it asked for."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    errors, page.fetched = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: page.fetched.append(request.url))
    yield page
    page.close()
    assert not errors
