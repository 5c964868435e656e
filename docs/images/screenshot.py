"""Remake the pictures of pages.

Needs Playwright and a chromium on PATH. The Inter and Latin Modern Math fonts are used if they are installed.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from atomgraph import Verifier
from atomgraph.render.group import Group
from atomgraph.render.pages import page
from atomgraph.server.playground import EXAMPLES


def reports(example):
    return Verifier().verify_group(EXAMPLES[example]["problem"], EXAMPLES[example]["solutions"])


PAGES = {
    "report.png": reports("A slip")[0].to_html(),
    "competition.png": reports("Competition")[0].to_html(),
    "consensus.png": page("Solutions", Group(reports("Several samples")).element(), ["render/web/group.css"]),
}

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    for name, html in PAGES.items():
        tab = browser.new_page(viewport={"width": 1180, "height": 300}, device_scale_factor=1.5)
        tab.set_content(html)
        tab.wait_for_selector(".wire, .map", state="attached")
        tab.screenshot(path=Path(__file__).with_name(name), full_page=True)
