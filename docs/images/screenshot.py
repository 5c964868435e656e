"""Remake the pictures of pages.

Needs Playwright and a chromium on PATH. The Inter and Latin Modern Math fonts are used if they are installed.
"""

import re
import shutil
import subprocess
import sys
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

EQUATION = "Solve 4(x + 3) = 32."
RIGHT, BRACKET, SIGN = (
    f'"4x + {added} = 32\n4x = {product}\nx = {x}"'
    for added, product, x in ((12, 20, 5), (3, 29, 7.25), (12, 44, 11))
)
CLASS = zip(
    ("Ada", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus", "Hana"),
    (RIGHT, BRACKET, SIGN, RIGHT, SIGN, BRACKET, RIGHT, BRACKET),
    strict=True,
)


def draw_class(tab):
    command = [sys.executable, "-c", "from atomgraph.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as service:
        try:
            tab.goto(re.search(r"http://[0-9.:]+", service.stdout.readline())[0])
            tab.fill("[name=problem]", EQUATION)
            tab.fill("[name=reference]", "5")
            tab.fill("[name=table]", "\n".join(map("\t".join, [("name", "working"), *CLASS])))
            tab.click("text=Mark these rows")
            tab.wait_for_selector(".pupil")
        finally:
            service.terminate()


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    for name, html in PAGES.items():
        tab = browser.new_page(viewport={"width": 1180, "height": 300}, device_scale_factor=1.5)
        tab.set_content(html)
        tab.wait_for_selector(".wire, .map", state="attached")
        tab.screenshot(path=Path(__file__).with_name(name), full_page=True)
    tab = browser.new_page(viewport={"width": 1300, "height": 740}, device_scale_factor=1.5)
    draw_class(tab)
    tab.screenshot(path=Path(__file__).with_name("class.png"), full_page=True, animations="disabled")
