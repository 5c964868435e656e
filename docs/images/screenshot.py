"""Remake report.png. Needs Playwright and a chromium on PATH; the Inter font is used if it is installed."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import atomgraph
from atomgraph.server.playground import EXAMPLES

example = EXAMPLES["A slip"]
report = atomgraph.verify(example["problem"], example["solutions"][0])

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    page = browser.new_page(viewport={"width": 1180, "height": 600}, device_scale_factor=1.5)
    page.set_content(report.to_html())
    page.wait_for_selector(".wire")
    page.screenshot(path=Path(__file__).with_name("report.png"), full_page=True)
