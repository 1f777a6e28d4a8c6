"""One student's own file or folder, for a self-check."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.classroom.intake.tree import File, clean_name, entry_file, folder_files, read_submission
from grader.errors import UsageError
from grader.message import Message
from grader.model.submission import Submission
from grader.source.contents import MAX_CODE_FILES, code_text, is_code_name, plain_stem
from grader.source.linking import loads_code
from grader.text import fold

_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from|import) +(?:[\w., ]*\([\w,\s]*|[\w., ]+)")
_COMMAND = re.compile(r"(?m)^[ \t]*(?:[%!]\w+|run|load) +(.*)")
_QUOTED = re.compile(r""""([^"\n]{1,300})"|'([^'\n]{1,300})'""")


def read_one(path: Path) -> Submission:
    """A file comes with those beside it that it names: its own modules and its data."""
    name = clean_name(path.name)
    if not path.exists() and not path.is_symlink():
        raise UsageError(Message.of("usage.not_found", path=path))
    own = entry_file(path, (name,))
    if own is None:
        return read_submission(name, folder_files(path))
    return _with_neighbours(own, path.parent)


def read_text(name: str, text: str, folder: Path) -> Submission:
    """Code that is in no file, as if it were saved under that name in the folder."""
    data = text.encode(errors="replace")
    return replace(_with_neighbours(File((name,), len(data), lambda: data), folder), student="")


def _with_neighbours(own: File, folder: Path) -> Submission:
    files, code, text = {own.path: own}, [own], ""
    for count, reader in enumerate(code):
        if count > MAX_CODE_FILES:  # past the limit, which grading reports
            break
        contents = read_submission("", [reader]).files.values()
        text += "".join(f"{code_text(content) or ''}\n" for content in contents)
        for file in _named(folder, (), *_names_in(text)):
            if files.setdefault(file.path, file) is file and is_code_name(file.path):
                code.append(file)
    return replace(read_submission(own.path, list(files.values())), chosen=own.path)


def _names_in(text: str) -> tuple[set[str], set[str]]:
    """The files and folders that it may name, and the modules."""
    paths = ["".join(quoted) for quoted in _QUOTED.findall(text)]
    commands = [word for line in _COMMAND.findall(text) for word in line.split()]
    names = {fold(part) for path in paths + commands for part in re.split(r"[/\\]", path)}
    modules = {fold(word) for line in _IMPORT.findall(text) for word in re.findall(r"\w+", line)}
    modules |= {plain_stem(name) for name in names if is_code_name(name)}
    if loads_code(text):  # `%run tools`, `import_module("lib.tools")`
        modules |= {part for name in names for part in name.split(".")}
    return names, modules


def _named(
    folder: Path, parts: tuple[str, ...], names: set[str], modules: set[str]
) -> Iterator[File]:
    try:
        entries = sorted(os.listdir(folder))
    except OSError:
        return
    for entry in entries:
        name = clean_name(entry)
        is_module = plain_stem(name) in modules or (name == "__init__.py" and bool(parts))
        if not is_module and fold(name) not in names:
            continue
        file = entry_file(folder / entry, (*parts, name))
        if file is None:
            yield from _named(folder / entry, (*parts, name), names, modules)
        elif file.read and (is_code_name(name) or ("." in name and fold(name) in names)):
            yield file
