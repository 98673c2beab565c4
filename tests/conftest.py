import os
import shutil
import sys

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright
from tournament_kit import AIR
from workbench_kit import serving

os.environ.pop("BORESIGHT_MEGAMEK", None)  # a developer's own install must not answer for a mock

# The same examples on every run, and no deadline, since a first call may be compiling.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a tab, and afterwards checks that the page logged nothing and asked no other host."""
    page, trouble = browser.new_page(viewport={"width": 1280, "height": 720}), []
    own = server.address, f"blob:{server.address}", "data:"
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))

    def open_tab(name):
        page.goto(f"{server.address}#{name}")
        page.wait_for_selector(f"#{name} :is(.verdict, #save-replay)")
        return page

    yield open_tab
    page.close()
    assert trouble == []


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a small scenario in it. Bots imported from it are forgotten."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    (tmp_path / "air.toml").write_text(AIR)
    return tmp_path
