"""Plain Python files: a solution with its tests, or a subject of the practical exam."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring.banks.original import (
    File,
    Found,
    Original,
    TestCode,
    read_code,
    read_text,
)
from grader.authoring.banks.statements import SOLUTION_WORD, for_students
from grader.message import Message
from grader.text import fold

_DATA = (".csv", ".tsv", ".json", ".txt", ".db", ".sqlite", ".sqlite3", ".png", ".jpg", ".bmp")
_STATEMENT = re.compile(r".*\.pdf|(?:sujet|enonce|statement|consignes?|instructions).*\.md")
_HOLE = re.compile(
    r"(?m)^def .*:\s*(?:(\"\"\"|''')(?:(?!\1)[\s\S])*\1\s*)?(?:#.*\s*)*(?:pass|\.\.\.)"
)
_DEFINED = re.compile(r"(?m)^(?:def|class) +(\w+)")


def names_solution(name: str) -> bool:
    return bool(SOLUTION_WORD.search(fold(name)))


def read_lone_solution(path: Path) -> Original:
    code = read_code(path)
    original = Original(path.stem, code, [path.parent], File(path.name, path.read_bytes()))
    original.module_names, original.secret_files = {path.stem}, {path}
    for number, other in enumerate(_test_files(path), 1):
        name = "tests" if number == 1 else f"tests-{number}"
        original.tests.append(TestCode(read_code(other), {"id": name}))
    return original


def _is_test_file(path: Path) -> bool:
    return bool(re.fullmatch(r"tests?_.*|.*_tests?|tests?", path.stem))


def _test_files(solution: Path) -> list[Path]:
    beside = sorted(solution.parent.glob("*.py"))
    return [p for p in beside if _is_test_file(p) and p != solution and imports(p, solution)]


def imports(importer: Path, module: Path) -> bool:
    line = rf"(?m)^\s*(?:from|import)\s+(?:[\w.]+\s*,\s*)*{re.escape(module.stem)}\b"
    return importer != module and importer.is_file() and bool(re.search(line, read_text(importer)))


def _entries(files: list[Path]) -> list[Path]:
    """Those that are not a part of another, nor its tests."""
    work = [f for f in files if not (_is_test_file(f) and any(imports(f, o) for o in files))]
    return [file for file in work if not any(imports(other, file) for other in work)]


def exercises_among(folder: Path, files: list[Path]) -> Iterator[Found]:
    """`files` may lie in the folder, or in its folders for the students and for the solutions."""
    solutions = [f for f in files if names_solution(f.relative_to(folder).as_posix())]
    others = [file for file in files if file not in solutions]
    solved: dict[Path, Path] = {}  # by starter
    for solution in _entries(solutions):
        if starter := _starter_of(solution, others):
            solved.setdefault(starter, solution)
        else:
            yield Found(solution.stem, solution, partial(read_lone_solution, solution))
    entries = [
        file
        for file in _entries(others)
        if file not in solved and not any(imports(solution, file) for solution in solutions)
    ]
    unsolved = [file for file in entries if _HOLE.search(read_text(file))]
    # A subject's own code may be there to debug, so it is never taken for a solution.
    is_subject = any(page.suffix == ".pdf" for f in others[:1] for page in _statements(f.parent))
    if is_subject and not (solved or unsolved):
        unsolved = sorted(entries, key=lambda file: -len(_DEFINED.findall(read_text(file))))[:1]
    subjects = dict.fromkeys(unsolved) | solved
    for starter, answer in subjects.items():
        name = folder.resolve().name if len(subjects) == 1 else starter.stem
        yield Found(name, folder / starter.name, partial(read_subject, starter, answer))
    for file in entries:
        if file not in unsolved and not is_subject:
            yield Found(file.stem, file, partial(read_lone_solution, file))


def _starter_of(solution: Path, files: list[Path]) -> Path | None:
    stem = SOLUTION_WORD.sub("", fold(solution.stem)).strip("_- ")
    defined = set(_DEFINED.findall(read_text(solution)))
    shared = {file: len(defined & set(_DEFINED.findall(read_text(file)))) for file in files}
    named = (file for file in files if fold(file.stem) == stem)
    closest = (file for file in sorted(files, key=lambda f: -shared[f]) if shared[file])
    return next(named, None) or next(closest, None)


def _statements(folder: Path) -> list[Path]:
    pages = (path for path in sorted(folder.iterdir()) if _STATEMENT.fullmatch(fold(path.name)))
    return [path for path in pages if path.is_file() and not names_solution(path.name)]


def read_subject(starter: Path, solution: Path | None) -> Original:
    folder = starter.parent
    original = Original(
        starter.stem,
        read_code(solution) if solution else "",
        [folder, solution.parent] if solution else [folder],
        file=starter.name,
        starter=File("starter.py", starter.read_bytes()),
        module_names={starter.stem},
        secret_files={starter, solution or starter},
    )
    for page in _statements(folder)[:1]:
        content = page.read_bytes()
        if page.suffix.lower() == ".md":
            content = for_students(read_text(page), original.solution, read_code(starter)).encode()
        original.statement = File(f"statement{page.suffix.lower()}", content)
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in _DATA and path.is_file() and not names_solution(path.name):
            original.provides[path.name] = path.read_bytes()
    for number, other in enumerate(_test_files(starter), 1):
        original.tests.append(TestCode(read_code(other), {"id": f"tests-{number}"}))
    if solution:
        original.notes.append(Message.of("new.written_questions"))
    return original
