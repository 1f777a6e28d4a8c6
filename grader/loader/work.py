"""A student's files, read: which are code, and which one answers each task."""

from __future__ import annotations

import ast
import posixpath
import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from grader.exercise import Exercise, Source, Submission
from grader.findings import Message, Notice
from grader.loader.module import DEFINITIONS, Module, Statement, shared_module
from grader.loader.notebook import is_notebook, notebook_text, restore_colab_cells
from grader.loader.program import Importer
from grader.text import decode, fold

MAX_CODE_CHARACTERS = 500_000
MAX_CODE_FILES = 50

_CODE_NAME = re.compile(r"\.(?:py[w3]?|ipynb)(?:\.txt|\.json)?$", re.IGNORECASE)
_TEXT_NAME = re.compile(r"(?:^|/)[^./]+$|\.(?:txt|json)$", re.IGNORECASE)
# PDF; Word and OpenDocument; old Word; RTF; PNG; JPEG.
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".tar.gz")
_NEVER_SHADOWED = sys.stdlib_module_names | {"numpy", "matplotlib", "pytest"}


def is_code_name(name: str) -> bool:
    return bool(_CODE_NAME.search(name))


def code_text(data: bytes) -> str | None:
    text = None if data.startswith(_DOCUMENTS) else decode(data)
    if text is None:
        return None
    return notebook_text(text) if is_notebook(text) else restore_colab_cells(text)


@dataclass(frozen=True)
class Choice:
    module: Module | None
    rivals: tuple[str, ...] = ()  # other files that answer the task differently
    settled: bool = True


class Work:
    def __init__(self, submission: Submission, exercise: Exercise) -> None:
        self._exercise = exercise
        self._importable = submission.attached | exercise.provides
        self.notices = [
            Notice(Message.of(f"file.{kind}", file=name))
            for kind in ("links", "oversized", "unreadable")
            for name in getattr(submission, kind)[:5]
        ]
        # Code that could not be read for no fault of its own: the teacher must look at it.
        self.unread = [
            name
            for name in (*submission.oversized, *submission.unreadable)
            if is_code_name(name) or name.endswith((".zip", "/"))
        ]
        packed = [name for name in submission.files if name.lower().endswith(_OTHER_ARCHIVES)]
        self.notices += [Notice(Message.of("file.unreadable", file=name)) for name in packed[:5]]
        self.unread += packed
        self.sources: dict[str, str] = {}
        self.data: dict[str, bytes] = {}
        provided = {posixpath.basename(path).casefold() for path in exercise.provides}
        has_code = any(is_code_name(name) for name in submission.files)
        for name, content in sorted(submission.files.items(), key=lambda file: self._rank(file[0])):
            if posixpath.basename(name).casefold() in provided:
                continue
            if is_code_name(name) or (not has_code and _TEXT_NAME.search(name)):
                self._read(name, content)
            else:
                self.data[name] = content
        for name, content in submission.files.items() if not self.sources else ():
            if posixpath.basename(name).casefold() in provided and self._answers_in(name, content):
                self._read(name, content)
        self.modules = {name: Module(Source(name, text)) for name, text in self.sources.items()}
        self._chosen = self.modules.get(submission.chosen or "")
        self._starters = [shared_module(starter) for starter in exercise.starters.values()]

    def _answers_in(self, name: str, content: bytes) -> bool:
        """Whether the student wrote the work in their copy of a provided file."""
        if not is_code_name(name) or content in self._exercise.provides.values():
            return False
        defined = re.findall(r"(?m)^(?:def|class) +(\w+)", code_text(content) or "")
        return not self._exercise.graded_names.isdisjoint(defined)

    def _rank(self, name: str) -> tuple[bool, int, str]:
        return not self._is_expected(name), name.count("/"), name

    def _is_expected(self, name: str) -> bool:
        return fold(posixpath.basename(name)) == fold(self._exercise.file)

    def _read(self, name: str, content: bytes) -> None:
        text = code_text(content)
        if text is None:
            self.notices.append(Notice(Message.of("file.not_code", file=name)))
        elif len(text) > MAX_CODE_CHARACTERS or len(self.sources) == MAX_CODE_FILES:
            self.notices.append(Notice(Message.of("file.oversized", file=name)))
            self.unread.append(name)
        else:
            self.sources[name] = text

    def is_untouched(self, statement: Statement) -> bool:
        return statement.is_placeholder or any(
            statement.gist == original.gist
            for starter in self._starters
            for name in statement.binds
            for original in starter.binders(name)
        )

    def has_started(self, module: Module, names: Collection[str]) -> bool:
        if not names:
            return bool(self._answer(module, []))
        last = [binders[-1] for name in names if (binders := module.binders(name))]
        return not all(map(self.is_untouched, last))

    def may_mention(self, module: Module, words: Iterable[str]) -> bool:
        """In the student's own code, or in a block that could not be read."""
        own = fold(self._answer(module, []))
        return bool(module.broken) or any(fold(word) in own for word in words)

    def has_starter_docstring(self, module: Module, names: Collection[str]) -> bool:
        def docstrings(of: Module) -> set[tuple[str, str]]:
            nodes = (s.node for name in names for s in of.binders(name)[-1:])
            defined = (node for node in nodes if isinstance(node, DEFINITIONS))
            return {(n.name, "".join((ast.get_docstring(n) or "").split())) for n in defined}

        return any(docstrings(module) & docstrings(starter) for starter in self._starters)

    def choose(self, names: Iterable[str]) -> Choice:
        """The file that defines the names; with no names, the file to run as a script."""
        modules, names = list(self.modules.values()), list(names)
        if self._chosen or len(modules) < 2:
            return Choice(self._chosen or (modules[0] if modules else None))
        answers = {module: self._answer(module, names) for module in modules}
        written = [module for module in modules if answers[module]]
        if not names:  # what another file imports is a part of it
            imported = {
                self.importer(module)(name)
                for module in written
                for statement in module.statements
                for name in statement.imports
            }
            written = [module for module in written if module not in imported] or written
        if not written:
            defining = (m for m in modules if any(m.binders(name) for name in names))
            return Choice(next(defining, modules[0]))
        first = written[0]
        rivals = [module.name for module in written if answers[module] != answers[first]]
        named = self._is_expected(first.name) and not any(map(self._is_expected, rivals))
        return Choice(first, tuple(rivals), settled=named or not rivals)

    def _answer(self, module: Module, names: list[str]) -> str:
        if not names:
            return "".join(s.gist for s in module.statements if not self._in_starter(s)) or "".join(
                module.lines[broken.line - 1] for broken in module.broken
            )
        last = [binders[-1] for name in names if (binders := module.binders(name))]
        # A test file that merely imports the name does not answer anything.
        if not self._is_expected(module.name):
            last = [s for s in last if not (s.inert and s.imports and "def" not in s.words)]
        return "".join(s.gist for s in last if not self.is_untouched(s))

    def _in_starter(self, statement: Statement) -> bool:
        return any(statement.gist == s.gist for module in self._starters for s in module.statements)

    def importer(self, entry: Module) -> Importer:
        folder = posixpath.dirname(entry.name)

        def find(name: str) -> Module | None:
            if name.startswith(".") or name.partition(".")[0] in _NEVER_SHADOWED:
                return None
            path = name.replace(".", "/")
            for file in (f"{path}.py", f"{path}/__init__.py"):
                if file in self._importable:
                    return _provided(file, self._importable[file])
                for place in (posixpath.join(folder, file), file):
                    if place in self.modules and self.modules[place] is not entry:
                        return self.modules[place]
            inside = (f"{path}/", posixpath.join(folder, path, ""))
            files = (*self.modules, *filter(is_code_name, self._importable))
            is_package = any(file.startswith(inside) for file in files)
            if is_package:
                return shared_module(Source(path, ""))
            # It may be in a folder that the code adds to `sys.path`.
            elsewhere = (m for file, m in self.modules.items() if file.endswith(f"/{path}.py"))
            return next((module for module in elsewhere if module is not entry), None)

        return find


@lru_cache(maxsize=64)
def _provided(name: str, content: bytes) -> Module:
    return Module(Source(name, code_text(content) or ""))


def teachers_work(exercise: Exercise, source: Source) -> Work:
    """A right solution or a known mistake. What it does not define is the reference's."""
    own = shared_module(source)
    text = source.text
    reference = shared_module(exercise.reference)
    if source != exercise.reference and exercise.graded_names:
        # A whole file that uses no name of the reference's stands alone.
        wanted = exercise.graded_names.union(*(statement.reads for statement in own.statements))
        if any(not own.binders(name) and reference.binders(name) for name in wanted):
            text = overlay(reference, own)
    return Work(Submission("", {exercise.file: text.encode()}), exercise)


def overlay(reference: Module, own: Module) -> str:
    """The reference, with each definition that `own` also has replaced where it stands."""
    replacements = {name: s for name, s in own.definitions().items() if reference.binders(name)}
    lines: list[str | None] = list(reference.lines)
    rest: list[str | None] = list(own.lines)
    for name, statement in replacements.items():
        old = reference.binders(name)[-1]
        _blank(lines, old)
        _blank(rest, statement)
        lines[old.line - 1] = statement.text
    return "\n".join(line for line in (*lines, *rest) if line is not None) + "\n"


def _blank(lines: list[str | None], statement: Statement) -> None:
    count = statement.text.count("\n") + 1
    lines[statement.line - 1 : statement.line - 1 + count] = [None] * count
