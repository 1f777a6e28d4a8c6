"""Splits a class folder or archive into submissions."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from grader.classroom.intake import tree
from grader.classroom.intake.platforms import by_pattern, recognise
from grader.classroom.intake.sources import Intake, Lister, SubmissionSource, stem
from grader.classroom.intake.tree import File
from grader.errors import UsageError
from grader.message import Message
from grader.model.exercise import Exercise
from grader.source.contents import is_code_name
from grader.text import fold

# Loose files of these kinds are the teacher's papers, not somebody's answer.
_PAPERS = re.compile(r"\.(?:md|csv|xlsx|ods|ya?ml|toml|html|lock|xml|pyz)\Z")
_NOT_STUDENTS = ("license", "licence", "readme", "requirements")
_LISTS = (".txt", ".csv", ".tsv", ".xlsx", ".ods")


def read_class(
    path: Path, exercise: Exercise, pattern: str | None = None, besides: Collection[Path] = ()
) -> Intake:
    """`besides` are paths that may lie in the folder, and belong to no student."""
    if path.is_file() and path.suffix.lower() in _LISTS and not is_code_name(path.name):
        from grader.classroom.intake.repositories import read_repositories

        return read_repositories(path)
    if path.is_dir():
        own = {*exercise.files, *(other.resolve() for other in besides)}
        entries = dict(_folder_entries(path, own))
    else:
        entries = _archive_entries(path, exercise, unwrap=not pattern)
    if pattern:
        intake = by_pattern(pattern, chain.from_iterable(files() for files in entries.values()))
    else:
        intake = recognise(entries, exercise) or _by_entry(entries, exercise)
    if not intake.submissions:
        key = "usage.no_match" if pattern else "usage.no_students"
        raise UsageError(Message.of(key, path=path, pattern=pattern))
    intake.submissions.sort(key=lambda submission: (fold(submission.id), submission.id))
    return _with_clones(intake, path) if intake.platform == "folder" and path.is_dir() else intake


def _with_clones(intake: Intake, folder: Path) -> Intake:
    """A student or two who left `.git` in their folder do not make it a class of repositories."""
    clones = {
        tree.clean_name(entry.name): Path(entry.path, ".git")
        for entry in os.scandir(folder)
        if os.path.lexists(f"{entry.path}/.git") and not tree.entry_file(entry, ())
    }
    if 2 * len(clones) <= len(intake.submissions):
        return intake
    submissions = [replace(own, repository=clones.get(own.id)) for own in intake.submissions]
    return replace(intake, submissions=submissions, platform="git")


def _folder_entries(folder: Path, own: set[Path]) -> Iterator[tuple[str, Lister]]:
    """A folder's name ends with a slash."""
    real = folder.resolve()
    holds_own = {p.relative_to(real).parts[0] for p in own if p.is_relative_to(real) and p != real}
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        name = tree.clean_name(entry.name)
        is_run = os.path.isdir(os.path.join(entry.path, ".grader"))
        if tree.is_clutter(name) or entry.name in holds_own or is_run:
            continue
        if file := tree.entry_file(entry, (name,)):
            yield name, partial(list, [file])
        else:
            yield f"{name}/", partial(tree.folder_files, entry.path, (name,))


def _archive_entries(path: Path, exercise: Exercise, unwrap: bool) -> dict[str, Lister]:
    if not path.exists():
        raise UsageError(Message.of("usage.not_found", path=path))
    if is_code_name(path.name):
        raise UsageError(Message.of("usage.one_file", path=path))
    try:
        files = tree.zip_files(path) if path.stat().st_size <= tree.MAX_ARCHIVE_BYTES else None
    except tree.UNREADABLE as error:
        raise UsageError(Message.of("usage.bad_archive", path=path)) from error
    if files is None or len(files) > tree.MAX_ARCHIVE_FILES:
        raise UsageError(Message.of("usage.big_archive", path=path))
    files = [file for file in files if not tree.is_clutter(file.parts[0])]
    while unwrap and _is_wrapped(files, exercise):
        files = [file.under(1) for file in files if not tree.is_clutter(file.parts[1])]
    grouped = defaultdict(list)
    for file in files:
        name, *inside = file.parts
        grouped[f"{name}/" if inside else name].append(file)
    return {name: partial(list, group) for name, group in grouped.items()}


def _is_wrapped(files: list[File], exercise: Exercise) -> bool:
    """Whether the archive is of the class folder itself, rather than of what it holds."""
    if len({file.parts[0] for file in files}) != 1 or any(len(file.parts) < 2 for file in files):
        return False
    files = [file for file in files if not tree.is_clutter(file.parts[1])]
    if not files:
        return False
    inside = {file.parts[1] for file in files}
    is_from_moodle = "_assignsubmission_" in files[0].parts[0]
    is_a_submission = is_from_moodle or fold(exercise.file) in map(fold, inside)
    return not is_a_submission and (len(inside) > 1 or len(files[0].parts) > 2)


def _by_entry(entries: dict[str, Lister], exercise: Exercise) -> Intake:
    provided = {path.partition("/")[0] for path in exercise.provides}
    listers: defaultdict[str, list[Lister]] = defaultdict(list)
    ignored = []
    for name, files in entries.items():
        is_folder = name.endswith("/")
        paper = _PAPERS.search(name.lower()) or stem(name).lower() in _NOT_STUDENTS
        if name.removesuffix("/") in provided or (paper and not is_folder):
            ignored.append(name)
        else:
            listers[name[:-1] if is_folder else stem(name)].append(files)
    submissions = [
        SubmissionSource(name, partial(_own_files, group), name) for name, group in listers.items()
    ]
    return Intake(submissions, ignored=ignored)


def _own_files(listers: list[Lister]) -> Iterator[File]:
    return (file.under(1) if file.parts[1:] else file for files in listers for file in files())
