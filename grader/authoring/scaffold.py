"""Writes the folder of a new exercise. It never writes over a file."""

from __future__ import annotations

import ast
import json
import os
import re
import secrets
from contextlib import closing
from pathlib import Path

from grader.authoring.draft import Draft
from grader.authoring.teacher_tests import material_of
from grader.errors import SpecError, SpecProblem, UsageError
from grader.files import write_atomically
from grader.locale import Wording
from grader.model.results import Message
from grader.planning.secrets import sandboxes_hiding
from grader.source.contents import code_text
from grader.spec.reader import read_spec

_SCHEMA = Path(__file__).parents[1] / "spec" / "spec.schema.json"
_FOR_EDITORS = f"# yaml-language-server: $schema={_SCHEMA.name}\n"


def from_solution(solution: Path, folder: Path, words: Wording) -> Path:
    content = solution.read_bytes()
    source = code_text(content) or ""
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        message = Message.of("spec.syntax", error=error.msg)
        raise SpecError([SpecProblem(str(solution), error.lineno or 1, message)]) from error
    if not tree.body:
        raise UsageError(Message.of("spec.not_code", file=solution))
    _refuse_existing(folder, ["spec.yaml", "starter.py"])
    with closing(sandboxes_hiding([])) as sandboxes:
        draft = Draft(material_of(source), sandboxes, words)
        tasks, starter = draft.tasks(), draft.starter()
    title = (ast.get_docstring(tree) or solution.stem).split("\n")[0].rstrip(".")
    spec = (
        f"{_FOR_EDITORS}format: 1\ntitle: {_quoted(title)}\nfile: {words('new.file')}\n"
        f"reference: {_quoted(solution.name)}\nstarter: starter.py\nout_of: 20\n\ntasks:\n{tasks}"
    )
    files = {"spec.yaml": spec.encode(), "starter.py": starter.encode()}
    is_beside = solution.resolve().parent == folder.resolve()
    path = _written(folder, files if is_beside else files | {solution.name: content})
    draft.write_lock(path)
    return path


def from_exercise(spec: Path, folder: Path) -> Path:
    """A copy that stands alone, with a seed of its own so that its cases are private."""
    exercise, home = read_spec(spec), spec.resolve().parent
    files = {
        re.sub(r"^(\.\./)+", "", Path(os.path.relpath(path, home)).as_posix()): path.read_bytes()
        for path in exercise.files[1:]
        if path.is_file()
    }
    text = re.sub(r"(?<![\w/.])(\.\./)+", "", spec.read_text(encoding="utf-8-sig"))
    text = re.sub(r"(?m)^(seed:|# yaml-language-server:).*\n", "", text)
    text = re.sub(r"(?m)^format:.*\n", rf'\g<0>seed: "{secrets.token_hex(8)}"\n', text)
    return _written(folder, files | {"spec.yaml": (_FOR_EDITORS + text).encode()})


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"\w[\w .-]*", text) else json.dumps(text, ensure_ascii=False)


def _refuse_existing(folder: Path, names: list[str]) -> None:
    for name in names:
        if (folder / name).exists():
            raise UsageError(Message.of("usage.out_in_use", path=folder))


def _written(folder: Path, files: dict[str, bytes]) -> Path:
    _refuse_existing(folder, list(files))
    for name, content in (files | {_SCHEMA.name: _SCHEMA.read_bytes()}).items():
        write_atomically(folder / name, content)
    return folder / "spec.yaml"
