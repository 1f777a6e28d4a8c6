"""One student's own file or folder, for a self-check."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from grader.errors import UsageError
from grader.exercise import Submission
from grader.findings import Message
from grader.intake.tree import File, clean_name, entry_file, folder_files, read_submission
from grader.loader.work import code_text

_MAX_NEIGHBOURS = 30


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
    name = own.path
    files, unread = {name: own}, [own]
    while unread and len(files) < _MAX_NEIGHBOURS:
        content = read_submission("", [unread.pop()]).files
        text = "".join(
            code_text(data) or "" for file, data in content.items() if file.endswith((name, ".py"))
        )
        for file in _named_in(text, folder):
            if file.path not in files:
                files[file.path] = file
                unread.append(file)
    return replace(read_submission(name, list(files.values())), chosen=name)


def _named_in(text: str, folder: Path) -> list[File]:
    imports = re.findall(r"(?m)^\s*(?:from|import) +([\w., ]+)", text)
    names = [
        f"{module.replace('.', '/')}.py" for line in imports for module in re.split("[, ]+", line)
    ]
    names += re.findall(r"""["'](?:\./)?((?:[\w -]+/)*[\w -]+\.\w{2,4})["']""", text)
    paths = {name: folder / name for name in names[:200] if len(name) < 200}
    inside = {n: p for n, p in paths.items() if p.is_file() and p.resolve() == folder.resolve() / n}
    return list(
        filter(None, (entry_file(path, tuple(name.split("/"))) for name, path in inside.items()))
    )
