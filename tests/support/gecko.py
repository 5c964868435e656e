"""A fixture that drives the Firefox on PATH with Mozilla's own client. Playwright cannot."""

import shutil

import pytest


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    marionette = pytest.importorskip("marionette_driver.marionette")
    path = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    if not path:
        pytest.skip("there is no firefox on PATH")
    folder = tmp_path_factory.mktemp("firefox")
    driver = marionette.Marionette(
        bin=path, port=0, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
    )
    try:
        driver.start_session()
        driver.timeout.implicit = 30
        driver.set_window_rect(width=1280, height=900)
        yield driver
    finally:
        driver.cleanup()
