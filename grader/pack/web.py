"""A static page that runs the pack on Pyodide."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from grader.errors import UsageError
from grader.message import Message
from grader.pack.archive import libraries_of, template
from grader.reports.student.markup import environment
from grader.selfcheck.checker import PACK_NAME
from grader.selfcheck.public import PublicPlan
from grader.selfcheck.stored import needed_for_points

PYODIDE_SITE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"

_OWN_COPY = "pyodide/"
_ESSENTIAL = ("pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_RUNTIME_SUFFIXES = (".mjs", ".js", ".wasm", ".json", ".zip", ".whl")
_PATIENCE_SECONDS = 60


def web_files(plan: PublicPlan, downloads: Iterable[str], pyodide: Path | None) -> dict[str, bytes]:
    needed = needed_for_points(plan.exercise, libraries_of(plan))
    settings = {
        "pack": PACK_NAME,
        "pyodide": _OWN_COPY if pyodide else PYODIDE_SITE,
        "libraries": sorted({*plan.preload, *(library for _, library in needed)}),
        "language": plan.language,
        "patience": _PATIENCE_SECONDS,
        "worker": template("worker.js").decode(),
    }
    page = environment(plan.language).from_string(template("index.html").decode())
    text = page.render(
        exercise=plan.exercise,
        downloads=sorted(downloads),
        settings=settings,
        sites="'self'" if pyodide else f"'self' {PYODIDE_SITE}",
    )
    # Without `.nojekyll`, GitHub Pages would rewrite the statement and drop some files.
    return {"index.html": text.encode(), ".nojekyll": b""} | (_copy(pyodide) if pyodide else {})


def _copy(pyodide: Path) -> dict[str, bytes]:
    for name in _ESSENTIAL:
        if not (pyodide / name).is_file():
            raise UsageError(Message.of("pack.not_pyodide", path=pyodide, file=name))
    paths = (path for path in pyodide.iterdir() if path.suffix in _RUNTIME_SUFFIXES)
    return {_OWN_COPY + path.name: path.read_bytes() for path in paths}
