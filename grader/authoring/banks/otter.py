"""otter: cells that open and close a question, its solution and its tests."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from grader.authoring.banks.notebooks import Cell, Notebook, cells_of, python_of, split_region
from grader.authoring.banks.original import Original, TestCode, slug
from grader.errors import UsageError
from grader.message import Message

_BOUNDARY = re.compile(
    r"(?is)\s*(?:```otter\s*)?# *(BEGIN|END|ASSIGNMENT) (QUESTION|SOLUTION|TESTS|PROMPT|CONFIG)\b"
    r"([^`]*)"
)
# Before version 4, a question began in its own text, and each test was marked.
_OLD_QUESTION = re.compile(r"(?s)```\s*BEGIN (QUESTION|ASSIGNMENT)\n(.*?)```")
_OLD_TEST = re.compile(r"(?i)\s*## *(hidden )?test *##")
_TEST_CONFIG = re.compile(r"(?is)[\"']{3} *# *BEGIN TEST CONFIG(.*?)[\"']{3};? *# *END TEST CONFIG")
_SOLUTION_LINE = re.compile(r"(?im)^([ \t]*)([\w.,()\[\] ]+? *= *(?!=))?.*# ?SOLUTION *$")
_UNSHOWN_LINE = re.compile(r"(?im)^.*# ?(?:SOLUTION NO PROMPT|SEED|(?:BEGIN|END) PROMPT) *$\n?")
_PROMPT = re.compile(r"(?ims)^[^\n]*# ?BEGIN PROMPT.*?# ?END PROMPT *$")


@dataclass
class _Question:
    settings: dict[str, Any]
    tests: list[Cell] = field(default_factory=list)
    has_place: bool = False  # for the answer


def is_otter(cells: list[Cell]) -> bool:
    return any(cell.kind != "code" and "BEGIN QUESTION" in cell.text for cell in cells)


def read_otter(path: Path) -> Original:
    notebook, questions, block = Notebook(path), list[_Question](), ""
    for cell in cells_of(path):
        text = re.sub(r"<[^>]*>", "", cell.text) if cell.kind == "raw" else cell.text
        boundary = _BOUNDARY.match(text) if cell.kind != "code" else None
        if boundary:
            begins, block = boundary[1].upper() == "BEGIN", boundary[2].upper()
            if begins and block == "QUESTION":
                questions.append(_Question(_settings(boundary[3], path)))
            elif begins and block in ("PROMPT", "SOLUTION") and questions:
                _place_answer(notebook, questions[-1])
            block = block if begins else ""
        elif cell.kind == "markdown" and (old := _OLD_QUESTION.search(text)):
            notebook.show(cell, _OLD_QUESTION.sub("", text))
            if old[1] == "QUESTION":
                questions.append(_Question(_settings(old[2], path)))
                _place_answer(notebook, questions[-1])
                block = "ONE SOLUTION"
        elif questions and (block == "TESTS" or _OLD_TEST.match(text)):
            questions[-1].tests += [cell] if cell.kind == "code" else []
        elif not re.match(r"(?i)\s*## *ignore *##", text):
            _add_cell(notebook, cell, is_solution=block.endswith("SOLUTION"))
            block = "" if block == "ONE SOLUTION" else block
    for question in questions:
        _add_tests(notebook.original, question, path)
    return notebook.finished()


def _settings(text: str, path: Path) -> dict[str, Any]:
    try:
        return dict(yaml.safe_load(text) or {})
    except (yaml.YAMLError, ValueError, TypeError) as error:
        raise UsageError(Message.of("new.unreadable", file=path)) from error


def _place_answer(notebook: Notebook, question: _Question) -> None:
    if question.settings.get("manual") and not question.has_place:
        points = question.settings.get("points", 1)
        notebook.ask(str(question.settings.get("name", "question")), float(points))
    question.has_place = True


def _add_cell(notebook: Notebook, cell: Cell, is_solution: bool) -> None:
    if cell.kind != "code":
        is_answer = is_solution or re.search(r"(?i)(\*\*|<strong>)solution:?", cell.text)
        notebook.show(cell, "..." if is_answer else None)
        return
    notebook.solve(_PROMPT.sub("", cell.text))
    stub = split_region(_UNSHOWN_LINE.sub("", cell.text), "SOLUTION", "...")[0]
    stub = _SOLUTION_LINE.sub(lambda line: f"{line[1]}{line[2] or ''}...", stub)
    notebook.show(cell, "..." if is_solution and stub == cell.text else stub)


def _add_tests(original: Original, question: _Question, path: Path) -> None:
    name, settings = slug(str(question.settings.get("name", "question"))), []
    for cell in question.tests:
        config, first = _TEST_CONFIG.search(cell.text), cell.text.strip().partition("\n")[0]
        is_hidden = bool(re.match(r"(?i)#+ *hidden", first))
        settings.append({"hidden": is_hidden} | (_settings(config[1], path) if config else {}))
    shares = _shares(question.settings.get("points"), [own.get("points") for own in settings])
    for number, (cell, own, share) in enumerate(zip(question.tests, settings, shares, strict=True)):
        keys = {"id": f"{name}-{number + 1}", "points": share}
        keys |= {"hidden": True} if own["hidden"] else {}
        keys |= {"hint": str(own["failure_message"])} if own.get("failure_message") else {}
        original.tests.append(TestCode(_test_code(cell), keys))


def _shares(total: Any, own: list[float | None]) -> list[float]:
    """As otter does: tests without points share what is left, of one point by default."""
    if isinstance(total, list) and len(total) == len(own):
        return [float(points) for points in total]
    if isinstance(total, dict):
        total = total.get("each", 1) * len(own)
    stated = sum(points or 0 for points in own)
    left = max(0, (stated or 1 if total is None else total) - stated)
    return [left / own.count(None) if points is None else points for points in own]


def _test_code(cell: Cell) -> str:
    """A test function's parameters name the student's variables. Otherwise the cell's last
    value must be the solution's."""
    code = python_of(re.sub(r"(?im)^.*# ?IGNORE *$", "", _TEST_CONFIG.sub("", cell.text)))
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return code
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            node.args.args, node.args.defaults = [], []
    match tree.body:
        case [*_, ast.Expr(value) as last] if not ast.unparse(value).startswith("print("):
            last.value = ast.Call(ast.Name("print"), [value], [])
    return ast.unparse(tree)
