"""Fixtures that several packages' tests share."""

import os
import shutil

import pytest


def find_program(name):
    """The program's path. CI installs them all, so there a missing one is an error and not a skip."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        (pytest.fail if os.environ.get("MINDS_REQUIRE_PROGRAMS") else pytest.skip)(f"{name} is not installed")
    return path


@pytest.fixture(scope="session")
def program():
    return find_program


@pytest.fixture(scope="module")
def browser():
    """Module-scoped: while Playwright is open, nothing else in the thread can start an event loop."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=find_program("chromium"), args=["--disable-gpu", "--disable-quic"]
        )
        yield chromium
        chromium.close()
