"""Reads the files that a spec names."""

from __future__ import annotations

import ast
import os
import warnings
from pathlib import Path, PurePosixPath

from grader.errors import SpecProblem
from grader.message import Message
from grader.model.exercise import Source
from grader.source.commands import without_commands
from grader.source.contents import code_text
from grader.spec.document import Document, Location
from grader.spec.joining import joined
from grader.spec.shape import suggestion
from grader.text import decode

MAX_PROVIDED_BYTES = 24 << 20
MAX_PROVIDED_FILES = 500


class Sources:
    def __init__(self, document: Document, spec: Path) -> None:
        self._document, self._folder = document, spec.parent
        self.read: list[Path] = [spec.resolve()]
        self._secret = [spec.resolve()]

    def _path(self, name: str) -> Path:
        return self._folder / name.replace("\\", "/")

    def _bytes(self, name: str, at: Location) -> bytes | None:
        path = self._path(name)
        try:
            content = path.read_bytes()
        except (OSError, ValueError):
            beside = os.listdir(path.parent) if os.path.isdir(path.parent) else []
            advice = suggestion(path.name, sorted(beside)[:50])
            self._document.complain(at, "spec.no_file", file=name, advice=advice)
            return None
        self.read.append(path.resolve())
        return content

    def text(self, name: str, at: Location) -> Source:
        return Source(name, decode(self._bytes(name, at) or b"") or "")

    def code(self, name: str, at: Location, *, secret: bool = True, sound: bool = True) -> Source:
        content = self._bytes(name, at) if name else None
        if content is None:
            return Source(name, "")
        self._secret += self.read[-1:] * secret
        text = code_text(content)
        if text is None or (not text.strip() and sound):
            self._document.complain(at, "spec.not_code", file=name)
        elif sound and not name.endswith(".ipynb"):
            self._parse(name, text)
        return Source(name, text or "")

    def reference(self, names: list[str]) -> Source:
        """The first file is the solution. The others are modules that only it may import."""
        if len(names) < 2:
            return self.code("".join(names), ("reference",))
        known, files = len(self._document.problems), []
        for index, name in enumerate(names):
            text = self.code(name, ("reference", index), sound=False).text
            files.append(Source(name, without_commands(text)))
            self._parse(name, files[-1].text)
        return files[0] if self._document.problems[known:] else joined(files[0], files[1:])

    def _parse(self, name: str, text: str) -> None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            message = Message.of("spec.syntax", error=getattr(error, "msg", error))
            line = getattr(error, "lineno", None) or 1
            self._document.problems.append(SpecProblem(str(self._path(name)), line, message))

    def provided(self, names: list[str]) -> dict[str, bytes]:
        """By the path that students see: the one written, less any leading `..`."""
        files: dict[str, bytes] = {}
        room = MAX_PROVIDED_BYTES
        for index, name in enumerate(names):
            at, root = ("provides", index), self._path(name)
            written = PurePosixPath(name.replace("\\", "/"))
            parts = [root.name] if Path(name).is_absolute() else written.parts
            seen_as = PurePosixPath(*(part for part in parts if part != ".."))
            for path in _files_under(root):
                if self._is_secret(path, root):
                    self._document.complain(at, "spec.provides_secret", file=path.name)
                    break
                room -= path.stat().st_size if path.exists() else 0
                if room < 0 or len(files) == MAX_PROVIDED_FILES:
                    self._document.complain(at, "spec.provides_too_much")
                    return files
                relative = path.relative_to(root)
                content = self._bytes(str(written / relative), at)
                if content is not None:
                    files[(seen_as / relative).as_posix()] = content
            self.read += [root.resolve()] if root.is_dir() else []
        return files

    def _is_secret(self, path: Path, root: Path) -> bool:
        if path.name.endswith("cases.lock") or path.name in ("spec.yaml", "results.json"):
            return True
        if path.suffix in (".py", ".ipynb") and "samples" in (
            root.name,
            *path.relative_to(root).parts,
        ):
            return True
        if not path.is_file():
            return False
        # By content too: a copy or a hard link gives as much away.
        alike = (s for s in self._secret if s.stat().st_size == path.stat().st_size > 0)
        return any(secret.read_bytes() == path.read_bytes() for secret in alike)


def _files_under(root: Path) -> list[Path]:
    if not root.is_dir():
        return [root]
    return [
        path
        for path in sorted(root.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in path.relative_to(root).parts)
    ]
