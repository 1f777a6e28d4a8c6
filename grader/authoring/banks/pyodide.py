"""Pyodide-MkDocs-Theme: one file cut into sections, or the three files of its older layout."""

from __future__ import annotations

import os
import re
from pathlib import Path
from textwrap import dedent

from grader.authoring.banks import statements
from grader.authoring.banks.original import (
    File,
    Original,
    TestCode,
    read_code,
    read_text,
    words_in,
)
from grader.message import Message
from grader.model.exercise import Source
from grader.source.module import Module
from grader.source.program import Selection

SECTION = re.compile(r"(?m)^#\s*-+\s*(?:PYODIDE|PMT)\s*:\s*(\w+)\s*-+\s*#.*\n?")

_BROUGHT = ("env", "code", "corr", "tests", "secrets", "ignore")
_HEADER = re.compile(r"(?ms)^# *-+ *HDR *-+ *#.*?$(.*?)^# *-+ *HDR *-+ *#.*?$")
_PAGE_LEVELS = 3  # how far above its script a page may lie
_ENVIRONMENT = "exercise_env"


def read_sections(path: Path) -> Original:
    _, *parts = SECTION.split(read_code(path))
    sections: dict[str, str] = {}
    for name, code in zip(parts[::2], parts[1::2], strict=True):
        sections[name] = sections.get(name, "") + dedent(code)
    original = _original(path, sections)
    for name, code in sections.items():
        if name not in _BROUGHT and not is_blank(code):
            original.notes.append(Message.of("new.section", name=name))
    return original


def read_older(starter: Path) -> Original:
    solution, tests = (starter.with_stem(starter.stem + end) for end in ("_corr", "_test"))
    named_otherwise = sorted(set(starter.parent.glob(f"{starter.stem}*.py")) - {solution, tests})
    written = next((path for path in (starter, *named_otherwise) if path.is_file()), None)
    code = read_code(written) if written else ""
    sections = {"env": "".join(_HEADER.findall(code)), "code": _HEADER.sub("", code)}
    for name, path in (("corr", solution), ("secrets", tests)):
        sections[name] = _HEADER.sub("", read_code(path)) if path.is_file() else ""
    original = _original(starter, sections)
    original.secret_files |= {solution, tests}
    original.starter = original.starter if written else None
    return original


def is_blank(code: str) -> bool:
    module = Module(Source("", code))
    return not module.broken and all(s.text.strip() == "pass" for s in module.statements)


def _original(path: Path, sections: dict[str, str]) -> Original:
    code, solution, public, hidden = (
        sections.get(name, "").strip("\n").rstrip() + "\n"
        for name in ("code", "corr", "tests", "secrets")
    )
    page, options = _page_of(path)
    statement = statements.for_students(page, solution, code) if page.strip() else ""
    starter = code if is_blank(public) else f"{code}\n\n# Tests\n{public}"
    given, line, rest = _environment(sections.get("env", ""), solution, starter, statement)
    original = Original(
        statements.title_of(page)
        or (path.resolve().parent.name if path.stem == "exo" else path.stem),
        "" if is_blank(solution) else line + solution,
        [path.parent],
        starter=File("starter.py", (line + starter).encode()),
        statement=File("statement.md", statement.encode()) if statement else None,
        provides={f"{_ENVIRONMENT}.py": given.encode()} if given else {},
        secret_files={path},
    )
    if not is_blank(hidden):
        original.tests.append(TestCode(hidden, {"id": "secrets", "hidden": True}, line + rest))
    if banned := re.search(r"""SANS\s*=\s*["']([^"']*)""", options):
        names = re.split(r"[\s,;]+", banned[1].partition("AST:")[0])
        original.forbid = [name.lstrip(".") for name in names if name.lstrip(".").isidentifier()]
        if "AST:" in banned[1]:
            original.notes.append(Message.of("new.section", name="SANS=AST:"))
    return original


def _environment(code: str, *users: str) -> tuple[str, str, str]:
    """The part that students' code needs, the line that imports it, and the part for tests only."""
    module = Module(Source("", code))
    wanted = sorted(name for name in words_in(*users) if module.binders(name))
    picked = Selection(module, lambda name: None, wanted).picked(module)
    given = "".join(f"{statement.text}\n" for statement in picked)
    rest = "".join(f"{s.text}\n" for s in module.statements if s not in picked and not s.broken)
    names = "*" if any(statement.imports_all for statement in picked) else ", ".join(wanted)
    return given, f"from {_ENVIRONMENT} import {names}\n\n" if given else "", rest


def _page_of(script: Path) -> tuple[str, str]:
    """The text that sets it, and the options of its editor."""
    script = script.resolve()
    for folder in script.parents[:_PAGE_LEVELS]:
        wanted = Path(os.path.relpath(script.with_suffix(""), folder)).as_posix().lower()
        for path in sorted(folder.glob("*.md")):
            page = read_text(path) if "_REM" not in path.stem and path.is_file() else ""
            for editor in statements.EDITOR.finditer(page):
                if wanted in (editor[1].lower(), f"scripts/{editor[1].lower()}"):
                    return statements.part_for(page, editor), editor[2]
    beside = script.with_name("sujet.md")
    return read_text(beside) if beside.is_file() else "", ""
