import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright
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
