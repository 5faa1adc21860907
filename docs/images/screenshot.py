"""Renews report.png: the first screen of a report on the mock with three bugs planted in it. Needs Chromium.

PYTHONPATH=conformance/tests .venv/bin/python docs/images/screenshot.py
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from harness_support import Stage, chain
from harness_support.stage import swappable_server
from harness_support.tampering import CREATE, DELETE, SEND
from mutants.slips import OWNER, answers, header


async def lets_anyone_delete(request, forward):
    response = await forward(request)
    if request.operation == DELETE and response.status == 403:
        return await forward(request.but(key=OWNER))
    return response


BUGS = chain(
    lets_anyone_delete,
    answers(422, 400, CREATE),
    header("cache-control", "public, max-age=60", SEND),
)

with tempfile.TemporaryDirectory() as folder:
    with swappable_server() as (url, slot):
        stage = Stage(url, slot, Path(folder)).serve(BUGS)
        stage.run("--name", "staging", "--seed", 1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.goto((stage.out / "report.html").as_uri())
        first_screen = {"x": 0, "y": 0, "width": 1200, "height": page.locator("#rules").bounding_box()["y"]}
        page.screenshot(path=Path(__file__).with_name("report.png"), clip=first_screen)
