"""Writes the folder of a new exercise. It never writes over a file."""

from __future__ import annotations

import ast
import json
import os
import re
import secrets
from contextlib import closing
from pathlib import Path

from grader.authoring.banks.conversion import Conversion
from grader.authoring.banks.folders import names_solution, read_lone_solution
from grader.authoring.banks.original import File, Original
from grader.authoring.draft import Draft
from grader.authoring.material import Keys, Progress
from grader.authoring.spec_text import task_text
from grader.authoring.stubs import starter_of
from grader.errors import SpecError, SpecProblem, UsageError
from grader.execution.submission_runner import Sandboxes
from grader.files import write_atomically
from grader.locale import Wording
from grader.message import Message
from grader.planning.secrets import sandboxes_hiding
from grader.spec.reader import read_spec

_SCHEMA = Path(__file__).parents[1] / "spec" / "spec.schema.json"
_FOR_EDITORS = f"# yaml-language-server: $schema={_SCHEMA.name}\n"
_SPEC = "spec.yaml"


def from_solution(solution: Path, folder: Path, words: Wording) -> Path:
    with closing(sandboxes_hiding([])) as sandboxes:
        return from_original(read_lone_solution(solution), folder, sandboxes, words)[0]


def from_original(
    original: Original,
    folder: Path,
    sandboxes: Sandboxes,
    words: Wording,
    progress: Progress | None = None,
) -> tuple[Path, list[Message]]:
    """The spec, and what the teacher must be told of it."""
    _refuse_existing(folder, [_SPEC, "cases.lock"])
    conversion = _converted(original)
    solution = original.solution_file or File("solution.py", original.solution.encode())
    draft, out_of = None, original.out_of
    if conversion.has_solution:
        material = conversion.material()
        out_of = out_of or round(sum(material.points.values()), 6)
        draft = Draft(material, sandboxes, words, progress)
        tasks, notes = draft.tasks(), conversion.notes + draft.notes
    else:
        solution = File(solution.name, f"# {words('new.solution_here')}\npass\n".encode())
        tasks = "".join(map(task_text, _by_hand(original, words)))
        is_all_written = original.out_of is None and not original.tests and original.checks
        notes = conversion.notes + ([] if is_all_written else [Message.of("new.no_solution")])
    starter = original.starter or _starter(original, conversion, words)
    if solution.name == starter.name:
        starter = File(f"student_{starter.name}", starter.content)
    modules = {name: path.read_bytes() for name, path in conversion.modules.items()}
    own = dict(filter(None, (solution, starter, original.statement))) | modules
    student_file = original.file or words("new.file")
    for name in conversion.provides.keys() & {*own, _SPEC, student_file}:
        raise UsageError(Message.of("pack.name_taken", file=name))
    header = {
        "title": _title(original, conversion.graded),
        "file": student_file,
        "reference": [solution.name, *modules] if modules else solution.name,
        "starter": starter.name,
        "statement": original.statement and original.statement.name,
        "provides": list(conversion.provides),
        "out_of": out_of,
    }
    rows = "".join(f"{key}: {_yaml(value)}\n" for key, value in header.items() if value)
    text = f"{_FOR_EDITORS}format: 1\n{rows}\ntasks:\n{tasks}"
    spec = _written(folder, conversion.provides | own | {_SPEC: text.encode()})
    if draft:
        draft.write_lock(spec)
    return spec, list({ascii(note): note for note in notes}.values())


def _converted(original: Original) -> Conversion:
    name = original.solution_file.name if original.solution_file else "solution.py"
    try:
        conversion = Conversion(original)
    except SyntaxError as error:
        message = Message.of("spec.syntax", error=error.msg)
        place = error.filename if error.filename != "<unknown>" else None
        raise SpecError([SpecProblem(place or name, error.lineno or 1, message)]) from error
    if original.starter is None and not conversion.has_solution:
        raise UsageError(Message.of("spec.not_code", file=name))
    return conversion


def _by_hand(original: Original, words: Wording) -> list[Keys]:
    """With no solution to compare with, only the teacher can mark."""
    by_task = {
        task: manual
        for task, checks in original.checks.items()
        if (manual := [check for check in checks if "manual" in check])
    }
    whole = {"id": "by-hand", "manual": words("new.question", name=original.title)}
    return [{"id": task, "checks": own} for task, own in (by_task or {"work": [whole]}).items()]


def _starter(original: Original, conversion: Conversion, words: Wording) -> File:
    whole = starter_of(original.solution, conversion.graded, conversion.given)
    text = conversion.without_secret_imports(whole)
    return File("starter.py", (text or f"# {words('new.write_here')}\n").encode())


def _title(original: Original, graded: list[str]) -> str:
    about = ast.get_docstring(ast.parse(original.solution)) if original.solution_file else None
    first = (about or "").split("\n")[0].rstrip(".")
    if first and not first.startswith(">>>"):
        return first
    # Students see the title, and "solution" tells them nothing.
    is_telling = original.title and not (original.solution_file and names_solution(original.title))
    return original.title if is_telling else ", ".join(graded[:3]) or original.title or "?"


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
    return _written(folder, files | {_SPEC: (_FOR_EDITORS + text).encode()})


def _yaml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    text = f"{value:g}" if isinstance(value, float) else str(value)
    is_plain = re.fullmatch(r"\w[\w ./-]*(?<! )", text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _refuse_existing(folder: Path, names: list[str]) -> None:
    for name in names:
        if os.path.lexists(folder / name):
            raise UsageError(Message.of("new.exists", path=(folder / name).absolute()))


def _written(folder: Path, files: dict[str, bytes]) -> Path:
    """The spec comes last, so that an interrupted run can be started again."""
    new = {name: content for name, content in files.items() if not _holds(folder / name, content)}
    _refuse_existing(folder, [_SPEC, *new])
    if not os.path.lexists(folder / _SCHEMA.name):
        write_atomically(folder / _SCHEMA.name, _SCHEMA.read_bytes())
    for name in sorted(new, key=_SPEC.__eq__):
        write_atomically(folder / name, new[name])
    return folder / _SPEC


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content
