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

EGGS = "How many eggs are left from 6 boxes of 14 if 19 break?"
RIGHT, TIMES, BORROW, ADDS = (
    f"6 x 14 = {eggs}. {eggs} {sign} 19 = {left}. The answer is {left}."
    for eggs, sign, left in ((84, "-", 65), (74, "-", 55), (84, "-", 75), (84, "+", 103))
)
CLASS = zip(
    ("Ada", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus", "Hana"),
    (RIGHT, TIMES, ADDS, RIGHT, BORROW, TIMES, RIGHT, TIMES),
    strict=True,
)


def draw_class(tab):
    command = [sys.executable, "-c", "from atomgraph.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as service:
        try:
            tab.goto(re.search(r"http://[0-9.:]+", service.stdout.readline())[0])
            tab.fill("[name=problem]", EGGS)
            tab.fill("[name=reference]", RIGHT)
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
