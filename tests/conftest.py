import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def _private_settings(request, tmp_path_factory):
    """No test reads the developer's cache or speaks their language."""
    folder = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):  # the processes of xdist share one cache
        folder = folder.parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_CACHE", str(folder / "cache"))
        patch.setenv("GRADER_LANG", "en")
        # Many images set this, and then each of hundreds of commands compiles the grader anew.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


def require(available, reason):
    """Skip with a reason, except in CI, which has everything."""
    if not available:
        (pytest.fail if os.environ.get("GRADER_TEST_EVERYTHING") else pytest.skip)(reason)
    return available


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared"
    require(folder.is_dir(), "the course documents and their data are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def browser():
    chromium = require(shutil.which("chromium"), "Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


def pytest_configure(config):
    config.addinivalue_line("markers", 'slow: left out by `-m "not slow"`, for a quick run')


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the markers
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
    # Wine's tests are the longest, so they start first.
    items.sort(key=lambda item: item.path.name != "test_windows.py")
