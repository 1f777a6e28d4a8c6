"""nbgrader: each cell's metadata says whether it is an answer or a test, and what it is worth."""

from __future__ import annotations

import re
from pathlib import Path

from grader.authoring.banks.notebooks import Cell, Notebook, cells_of, python_of, split_region
from grader.authoring.banks.original import Original, TestCode, slug

_AUTOTEST = re.compile(r"(?m)^([ \t]*)#+ *(HASHED )?AUTOTEST (.*)")


def is_nbgrader(cells: list[Cell]) -> bool:
    return any("nbgrader" in c.metadata or "### BEGIN SOLUTION" in c.text for c in cells)


def read_nbgrader(path: Path) -> Original:
    notebook, earlier = Notebook(path), ""
    for number, cell in enumerate(cells_of(path), 1):
        about = cell.metadata.get("nbgrader", {})
        name, points = about.get("grade_id") or f"cell-{number}", float(about.get("points") or 0)
        text = split_region(cell.text, "MARK SCHEME")[0]
        shown, hidden = split_region(text, "HIDDEN TESTS")
        stub, answer = split_region(shown, "SOLUTION", "...")
        if about.get("task"):
            notebook.show(cell, stub)
            notebook.ask(name, points)
        elif about.get("solution") or answer:
            if about.get("grade"):
                notebook.ask(name, points)
            notebook.show(cell, stub if answer else "...")
        elif about.get("grade") or hidden:
            _add_tests(notebook, name, points if about else 1, shown, hidden, earlier)
            earlier += f"{python_of(shown)}\n"
            notebook.show(cell, re.sub(r"(?m)^.*HASHED AUTOTEST.*", "", shown))
            continue
        else:
            notebook.show(cell, None if text == cell.text else text)
        if cell.kind == "code":
            notebook.solve(shown)
    return notebook.finished()


def _add_tests(
    notebook: Notebook, name: str, points: float, shown: str, hidden: str, earlier: str
) -> None:
    """A cell's public and hidden parts share its points."""
    hashed = "\n".join(found[0] for found in _AUTOTEST.finditer(shown) if found[2])
    public = python_of(_with_autotests(re.sub(r"(?m)^.*HASHED AUTOTEST.*", "", shown)))
    secret = python_of(_with_autotests(f"{hidden}\n{hashed}"))
    has_public = not secret.strip() or bool(re.search(r"assert|raise|print\(", public))
    share = points / (has_public + bool(secret.strip()))
    if has_public:
        notebook.original.tests.append(
            TestCode(public, {"id": slug(name), "points": share}, earlier)
        )
    if secret.strip():
        keys = {"id": f"{slug(name)}-hidden", "points": share, "hidden": True}
        notebook.original.tests.append(TestCode(secret, keys, earlier + public))


def _with_autotests(code: str) -> str:
    """`### AUTOTEST a; b` asks for the solution's values of `a` and `b`."""

    def printed(found: re.Match[str]) -> str:
        return "\n".join(f"{found[1]}print({part})" for part in found[3].split(";") if part.strip())

    return _AUTOTEST.sub(printed, code)
