"""The grader and an exercise as files to take along. No job installs the grader by its name."""

from __future__ import annotations

import hashlib
import os
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import grader
from grader.errors import SpecError, UsageError
from grader.files import write_atomically
from grader.message import Message
from grader.model.exercise import Exercise, Source
from grader.pack.archive import zipped
from grader.planning.secrets import secrets_of
from grader.source.module import shared_module
from grader.spec.reader import read_spec

_DISTRIBUTION = "exercise-grader"
_STEM = f"{_DISTRIBUTION.replace('-', '_')}-{grader.__version__}"
WHEEL = f"{_STEM}-py3-none-any.whl"


def wheel() -> bytes:
    """This very grader, less the bundled exercises. Its source tree may be long gone."""
    package, info = Path(grader.__file__).parent, f"{_STEM}.dist-info"
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and {"__pycache__", "bundled"}.isdisjoint(path.relative_to(package).parts)
    }
    installed = metadata.distribution(_DISTRIBUTION)
    head = ["Metadata-Version: 2.1", f"Name: {_DISTRIBUTION}", f"Version: {grader.__version__}"]
    needs = [f"Requires-Dist: {need}" for need in installed.requires or () if "extra" not in need]
    files[f"{info}/METADATA"] = "\n".join([*head, *needs, ""]).encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    for file in installed.files or ():
        if file.name == "LICENSE":
            files[f"{info}/LICENSE"] = file.read_binary()
    record = [f"{name},sha256={_record_hash(data)},{len(data)}" for name, data in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,", ""]).encode()
    return zipped(files)


def _record_hash(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


def libraries(code: Iterable[Source | None], more: Iterable[str] = ()) -> list[str]:
    """What pip must install for this code, and for more modules."""
    statements = (s for source in code if source for s in shared_module(source).statements)
    modules = {*more, *(name for statement in statements for name in statement.imports)}
    tops = {module.partition(".")[0] for module in modules}
    # Not `packages_distributions`: on Python 3.10 it misses NumPy and many others.
    names = {
        installed.metadata["Name"]
        for installed in metadata.distributions()
        if any(file.parts[0].removesuffix(".py") in tops for file in installed.files or ())
    }
    # What came from a file or a folder may be a stranger's name on the index.
    return sorted(
        name
        for name in names - {_DISTRIBUTION}
        if not metadata.distribution(name).read_text("direct_url.json")
    )


def exercise_files(exercise: Exercise) -> tuple[str, dict[str, bytes]]:
    """The spec's path, and all that it names, laid out so that its relative paths still hold."""
    spec = exercise.spec.resolve()
    paths = [path for path in secrets_of(exercise) if path.is_file()]
    # One level above the spec at least: its folder's name is the exercise's id.
    root = Path(os.path.commonpath([spec.parent.parent, *paths]))
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    name = spec.relative_to(root).as_posix()
    with TemporaryDirectory() as trial:
        for file, content in files.items():
            write_atomically(Path(trial, file), content)
        try:
            whole = lies_in(read_spec(Path(trial, name)), Path(trial))
        except SpecError:
            whole = False
    if not whole:
        raise UsageError(Message.of("ci.not_portable", file=exercise.spec))
    return name, files


def lies_in(exercise: Exercise, folder: Path) -> bool:
    return all(path.is_relative_to(folder.resolve()) for path in exercise.files)
