"""Times each other feature through the interface that users call. Linux only.

python benchmarks/features.py [one_file] [validation] [classes] [exercises] [browser] [windows]

The browser needs Chromium and GRADER_PYODIDE; Windows needs Wine and GRADER_WINDOWS_PYTHON.
`.ci/run` shows how to get them.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import workload
from run import PYTHON, Bench

from grader.app.server import create_app
from grader.app.session import ReviewSession
from grader.classroom.store.folder import RunFolder

GRADER = [*PYTHON, "grader"]
SIZES = (30, 300)

Row = tuple[str, list[float]]


def second_run(bench: Bench, *command: object) -> list[float]:
    return [bench.timed(*command, allowed=(0, 1)) for _ in range(2)][1:]


def seconds_of(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def one_file(bench: Bench) -> Iterator[Row]:
    student, pack = bench.students(30) / "sample_00000.py", bench.folder / "pack"
    yield "`grader demo`, first run", [bench.timed(*GRADER, "demo", "--out", "first")]
    yield "`grader demo`", [bench.timed(*GRADER, "demo", "--out", "second")]
    yield "`grader pack`", [bench.timed(*GRADER, "pack", bench.full, "--out", pack)]
    yield "`python check.pyz`", second_run(bench, sys.executable, pack / "check.pyz", student)
    plugin = [*PYTHON, "pytest", "--exercise", bench.full]
    yield "`pytest --exercise`", second_run(bench, *plugin, student)
    yield "`pytest --exercise`, 30 files", second_run(bench, *plugin, *student.parent.iterdir())
    for name in ("knn-tp", "kmeans"):
        solution = workload.SOLUTIONS.with_name(name) / "solution.py"
        yield f"`grader check {name}`", second_run(bench, *GRADER, "check", name, solution)


def validation(bench: Bench) -> Iterator[Row]:
    for name in ("knn-td", "knn-rugby", "knn-tp", "kmeans"):
        yield f"`grader validate {name}`", [bench.timed(*GRADER, "validate", name)]


def classes(bench: Bench) -> Iterator[Row]:
    small, large = (dict(_whole_class(bench, count)) for count in SIZES)
    return ((name, [small[name], large[name]]) for name in small)


def _whole_class(bench: Bench, count: int) -> Iterator[tuple[str, float]]:
    run = bench.folder / "out"
    yield "`grader grade`, similarity included", bench.grade(bench.full, count, cores=2)
    for target in ("xlsx", "print", "anonymous"):
        yield f"`grader export --to {target}`", bench.timed(*GRADER, "export", run, "--to", target)
    session = ReviewSession(RunFolder(run))
    client = create_app(session, "token", "en").test_client()

    def ask(path: str, **form: str) -> None:
        assert client.open(path, method="POST" if form else "GET", data=form).status_code == 200

    yield "Review: first page", seconds_of(partial(ask, "/token/"))
    student = session.gradebook().students[0]
    whose = {"student": student.id, "work": student.work}
    entry = {"check": "distance_manhattan/examples", "points": "0", "comment": "Sample."}
    yield "Review: saving a mark", seconds_of(partial(ask, "/token/save/points", **whose, **entry))
    session.close()


def exercises(bench: Bench) -> Iterator[Row]:
    """Whole exercises, with growth, scripts, figures and NumPy."""
    for name in ("knn-td", "knn-rugby", "knn-tp", "kmeans"):
        grade = [*GRADER, "grade", name]
        folders = [workload.write_variants(name, bench.folder, count) for count in (10, 100)]
        bench.timed(*grade, folders[0], "--out", f"{name}-warm")
        yield f"`grader grade {name}`", [bench.timed(*grade, folder) for folder in folders]


def browser(bench: Bench) -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    site, pyodide = bench.folder / "site", os.environ["GRADER_PYODIDE"]
    bench.timed(*GRADER, "pack", bench.full, "--out", site, "--web", "--pyodide", pyodide)
    handler = type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = chromium.new_page()

        def until(state: str, action: Callable[[], object]) -> list[float]:
            page.evaluate("document.querySelector('#state')?.removeAttribute('data-state')")
            reached = partial(page.wait_for_selector, f"#state[data-state={state}]")
            return [seconds_of(lambda: (action(), reached()))]

        address = f"http://127.0.0.1:{server.server_port}/"
        yield "Browser: loading the page", until("ready", partial(page.goto, address))
        for name, number in (("first", 0), ("next", 2)):
            file = bench.students(30) / f"sample_{number:05}.py"
            choose = partial(page.set_input_files, "#file", file)
            yield f"Browser: {name} check", until("done", choose)
        server.shutdown()


def windows(bench: Bench) -> Iterator[Row]:
    quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,wbemprox="}

    def timed(*arguments: object) -> list[float]:
        command = ["wine", os.environ["GRADER_WINDOWS_PYTHON"], *map(str, arguments)]
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "check": True}
        where = {"cwd": workload.BUNDLED, "env": os.environ | quiet}
        return [seconds_of(partial(subprocess.run, command, **options, **where)) for _ in "12"][1:]

    students, pack = bench.students(30), bench.folder / "windows-pack"
    bench.timed(*GRADER, "pack", bench.full, "--out", pack)
    student, out = students / "sample_00000.py", bench.folder / "windows"
    yield "Wine: `python -c pass`", timed("-c", "pass")
    yield "Wine: `python check.pyz`", timed(pack / "check.pyz", student)
    yield "Wine: `grader check`", timed("-m", "grader", "check", bench.full, student)
    grade = ["-m", "grader", "grade", bench.full, students, "--out", out, "--no-cache"]
    yield "Wine: `grader grade`, 30 students", timed(*grade)


def main() -> None:
    known = {p.__name__: p for p in (one_file, validation, classes, exercises, browser, windows)}
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for part in sys.argv[1:] or known:
            for name, seconds in known[part](bench):
                print(f"| {name} | {' | '.join(f'{s:.2f}' for s in seconds)} |", flush=True)


if __name__ == "__main__":
    main()
