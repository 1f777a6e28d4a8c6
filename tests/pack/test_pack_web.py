"""The pack's page, in Chromium."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from conftest import require
from packs import RIGHT, WRONG, small_pack, small_spec
from support import command

from grader.pack.web import PYODIDE_SITE

pytestmark = pytest.mark.slow


class Handler(SimpleHTTPRequestHandler):
    def log_request(self, *status):
        self.server.asked.append(f"{self.command} {self.path}")


@pytest.fixture
def serve():
    servers = []

    def start(folder):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def wait_for(page, state):
    busy = ":not([data-state=loading]):not([data-state=checking])"
    line = page.wait_for_selector(f"#state[data-state]{busy}", timeout=300_000)
    assert line.get_attribute("data-state") == state, line.inner_text()


def drop(page, code, name="work.py"):
    """As a student does, and not through the file picker."""
    page.evaluate("document.getElementById('state').dataset.state = 'checking'")
    files = page.evaluate_handle(
        "([code, name]) => { const d = new DataTransfer(); d.items.add(new File([code], name));"
        " return d; }",
        [code, name],
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": files})


def report_says(page, text):
    page.frame_locator("#report").get_by_text(text).first.wait_for()


def test_the_page_checks_files_and_sends_them_nowhere(browser, serve, tmp_path):
    pyodide = require(os.environ.get("GRADER_PYODIDE"), "GRADER_PYODIDE is not set")
    site = serve(small_pack(tmp_path, pyodide=Path(pyodide)).parent)
    elsewhere = serve(tmp_path)
    page = browser.new_page()
    page.clock.install()
    page.goto(site.url + "pack/")
    drop(page, WRONG, "<b>élève.py")  # before Python is ready
    wait_for(page, "done")
    report_says(page, "Fix this first")
    report_says(page, "<b>élève.py")
    report_says(page, "hidden checks")
    loaded = list(site.asked)

    calling = f"""
def double(n):
    from js import XMLHttpRequest
    request = XMLHttpRequest.new()
    request.open("GET", "{elsewhere.url}", False)
    request.send()
"""
    drop(page, calling)
    wait_for(page, "done")
    report_says(page, "NetworkError")
    assert (site.asked, elsewhere.asked) == (loaded, [])

    # No step is counted inside a built-in, so only the page can stop this.
    drop(page, "import itertools\ndef double(n):\n    return all(itertools.repeat(n))\n")
    while page.get_attribute("#state", "data-state") == "checking":
        page.clock.fast_forward(61_000)
    wait_for(page, "too_long")

    page.set_input_files("#file", {"name": "a.py", "mimeType": "", "buffer": RIGHT.encode()})
    page.wait_for_selector("#state[data-state=done]", timeout=300_000)
    report_says(page, "Every public check passes")
    page.select_option("#task", "quadruple")
    page.frame_locator("#report").locator(".score", has_text="1 / 1").wait_for()
    page.close()


def test_the_page_says_when_python_cannot_be_loaded(browser, serve, tmp_path):
    empty = tmp_path / "empty"
    empty.mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"):
        (empty / name).touch()
    page = browser.new_page()
    page.goto(serve(small_pack(tmp_path, "fr", pyodide=empty)).url)
    wait_for(page, "no_python")
    assert "recharge la page" in page.inner_text("#state")
    page.close()


def test_by_default_python_comes_from_its_own_site(tmp_path):
    spec = small_spec(tmp_path / "exercise")
    command("pack", spec, "--out", tmp_path / "out", "--web")
    assert f"connect-src &#39;self&#39; {PYODIDE_SITE};" in (tmp_path / "out/index.html").read_text(
        encoding="utf-8"
    )
    said = command("pack", spec, "--out", tmp_path / "other", "--pyodide", tmp_path, status=2)
    assert "lacks pyodide.mjs" in said
