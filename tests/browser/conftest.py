import os

import pytest
from lab import CHROMIUM, QUIET, Notebook, serve
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        reason = "Chromium is not on PATH or in PLAYTEST_CHROMIUM, so the browser tests cannot run."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(browser, server):
    notebook = Notebook(browser, server)
    yield notebook
    notebook.close()
    assert (notebook.errors, notebook.outside) == ([], [])
