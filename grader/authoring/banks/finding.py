"""Finds the exercises in a file or a folder, and tells their layout."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NoReturn

from grader.authoring.banks import coderunner, exercism, folders, nbgrader, otter, pyodide
from grader.authoring.banks.notebooks import cells_of
from grader.authoring.banks.original import Found, read_text, slug
from grader.errors import UsageError
from grader.message import Message

_NOT_THEIRS = ("__pycache__", "node_modules", "site-packages", "venv")
_USUAL_STEMS = ("exo", "exercice", "exercise", "main", "solution", "corrige", "correction")


def exercises_in(source: Path) -> list[Found]:
    """Each has a name that no other has."""
    if not source.is_dir():
        return _with_own_names(list(_in_file(source)), source.parent)
    found: list[Found] = []
    with_layout: set[Path] = set()
    for path, inner, names in os.walk(source):
        inner[:] = sorted(name for name in inner if name[0] != "." and name not in _NOT_THEIRS)
        found += _in_folder(Path(path), sorted(n for n in names if n[0] != "."), inner, with_layout)
    return _with_own_names(found, source)


def _in_file(path: Path) -> Iterator[Found]:
    if path.suffix.lower() == ".sql":
        raise UsageError(Message.of("new.sql", file=path))
    if path.suffix.lower() == ".xml":
        yield from coderunner.questions_in(path)
    else:
        lone = Found(path.stem, path, partial(folders.read_lone_solution, path), True)
        yield _in_a_layout(path) or lone


def _in_a_layout(path: Path) -> Found | None:
    text = read_text(path)
    if path.suffix.lower() == ".ipynb" and ("nbgrader" in text or "BEGIN " in text):
        cells = cells_of(path)
        if otter.is_otter(cells):
            return Found(path.stem, path, partial(otter.read_otter, path))
        if nbgrader.is_nbgrader(cells):
            return Found(path.stem, path, partial(nbgrader.read_nbgrader, path))
    if pyodide.SECTION.search(text):
        return Found(path.stem, path, partial(pyodide.read_sections, path))
    stem = path.stem.removesuffix("_corr").removesuffix("_test")
    starter = path.with_name(f"{stem}.py")
    has = {end for end in ("", "_corr", "_test") if path.with_name(f"{stem}{end}.py").is_file()}
    if path.suffix == ".py" and "_corr" in has and len(has) > 1:
        return Found(stem, starter, partial(pyodide.read_older, starter))
    if path.name.endswith(".py") and (path.parent / exercism.CONFIG).is_file():
        return _exercism(path.parent)
    return None


def _exercism(folder: Path) -> Found:
    return Found(folder.resolve().name, folder, partial(exercism.read_exercism, folder))


def _in_folder(
    folder: Path, names: list[str], inner: list[str], with_layout: set[Path]
) -> Iterator[Found]:
    """Takes out of `inner` the folders that belong to what it finds.

    In or under a folder of `with_layout`, plain Python files are the tools of its exercise.
    """
    if "spec.yaml" in names:  # an exercise of ours already
        inner.clear()
        return
    if (folder / exercism.CONFIG).is_file():
        inner.clear()
        yield _exercism(folder)
        return
    found: dict[tuple[Path, str], Found] = {}
    plain = []
    for path in (folder / name for name in names):
        try:
            own = list(_in_listed_file(path))
        except (UsageError, OSError) as error:
            own = [Found(path.stem, path, partial(_refuse, error))]
        if path.suffix.lower() == ".xml":
            yield from own
        else:
            found |= {(one.path, one.name): one for one in own}
        plain += [path] if not own and path.suffix.lower() in (".py", ".ipynb") else []
    yield from found.values()
    if any(name in _USUAL_STEMS for _, name in found):
        with_layout.add(folder)
    if with_layout.isdisjoint((folder, *folder.parents)):
        plain = [file for file in plain if not any(folders.imports(p, file) for p, _ in found)]
        plain = _with_solutions(folder, plain, inner)
        try:
            yield from list(folders.exercises_among(folder, plain))
        except OSError as error:
            yield Found(folder.name, folder, partial(_refuse, error))
        # A package is a part of what imports it.
        inner[:] = [name for name in inner if not (folder / name / "__init__.py").exists()]


def _with_solutions(folder: Path, files: list[Path], inner: list[str]) -> list[Path]:
    """Solutions may have a folder of their own, beside the students' files or their folder."""
    code = {name: own for name in inner if (own := sorted((folder / name).glob("*.py")))}
    taken = [name for name in code if folders.names_solution(name)]
    if taken and not files and len(code) == len(taken) + 1:
        (students,) = code.keys() - taken
        taken = [] if any(map(_in_a_layout, code[students])) else list(code)
    elif not files:
        return []
    inner[:] = [name for name in inner if name not in taken]
    return files + [file for name in taken for file in code[name]]


def _in_listed_file(path: Path) -> Iterator[Found]:
    suffix = path.suffix.lower()
    if suffix == ".sql" or (suffix == ".xml" and "coderunner" in read_text(path)):
        yield from _in_file(path)
    elif suffix in (".py", ".ipynb") and (found := _in_a_layout(path)):
        yield found


def _refuse(error: Exception) -> NoReturn:
    raise error


def _with_own_names(found: list[Found], source: Path) -> list[Found]:
    """A name that says nothing, or that several have, takes those of the folders above."""
    trails = []
    for one in found:
        inside = one.path.relative_to(source)
        trail = [*(inside if one.path.suffix == ".xml" else inside.parent).parts]
        is_telling = one.name not in (*_USUAL_STEMS, *trail[-1:])
        trails.append([*trail, one.name] if is_telling or not trail else trail)
    named: dict[str, Found] = {}
    for one, trail in zip(found, trails, strict=True):
        counts = range(1, len(trail) + 1)
        own = (n for n in counts if sum(other[-n:] == trail[-n:] for other in trails) == 1)
        name = slug("-".join(trail[-next(own, 1) :]))
        numbered = (f"{name}-{n}" if n > 1 else name for n in range(1, len(found) + 2))
        name = next(candidate for candidate in numbered if candidate not in named)
        named[name] = replace(one, name=name)
    return list(named.values())
