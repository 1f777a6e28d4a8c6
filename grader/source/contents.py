"""A student's files, sorted into code, data, and what could not be read."""

from __future__ import annotations

import posixpath
import re
import sys

from grader.message import Message
from grader.model.exercise import Exercise
from grader.model.results import Notice
from grader.model.submission import Submission
from grader.source.folders import ENVIRONMENT_NAMES, among_tools, is_backup
from grader.source.linking import loads_code
from grader.source.notebook import WrittenFile, split_code
from grader.source.written import modules_written
from grader.text import decode, fold

MAX_CODE_CHARACTERS = 500_000
MAX_CODE_FILES = 50
MAX_DATA_BYTES = 32 << 20
MAX_DATA_FILES = 500

_CODE_NAME = re.compile(r"(?:\.(?:py[w3]?|ipynb))+(?:\.txt|\.json)?$", re.IGNORECASE)
_TEXT_NAME = re.compile(r"(?:^|/)[^./]+$|\.(?:txt|json)$", re.IGNORECASE)
# Browsers and Canvas number a name that they have seen before.
_DOWNLOAD_NUMBER = re.compile(r"(?: ?\(\d+\)|-\d+)$")
_DEFINED = re.compile(r"(?m)^(?:(?:async +)?def +|class +|(?=\w+ *=))(\w+)")
# PDF; Word and OpenDocument; old Word; RTF; PNG; JPEG.
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".py.gz")
_MAX_NOTICES = 5  # of one kind


def is_code_name(name: str) -> bool:
    return bool(_CODE_NAME.search(name))


def code_text(data: bytes) -> str | None:
    text = _text(data)
    return None if text is None else split_code(text, keep_written=True)[0]


def _text(data: bytes) -> str | None:
    return None if data.startswith(_DOCUMENTS) else decode(data)


def plain_stem(path: str) -> str:
    """What is left of a file's name once it has been saved, downloaded and handed in."""
    name = re.split(r"[/\\]", path.rstrip("/"))[-1]
    return fold(_DOWNLOAD_NUMBER.sub("", _CODE_NAME.sub("", name)))


def is_named_in(path: str, text: str) -> bool:
    """`text` is folded."""
    stem = plain_stem(path) if is_code_name(path) else posixpath.splitext(plain_stem(path))[0]
    stem = plain_stem(posixpath.dirname(path)) if stem == "__init__" else stem
    return stem in text and bool(re.search(rf"(?<!\w){re.escape(stem)}(?!\w)", text))


class Contents:
    def __init__(self, submission: Submission, exercise: Exercise) -> None:
        self._exercise = exercise
        self.sources: dict[str, str] = {}
        self.originals: dict[str, str] = {}  # by source, the provided module of that name
        self.writers: dict[str, str] = {}  # of the sources, those that a notebook writes
        self.data: dict[str, bytes] = {}
        self.notices = [
            Notice(Message.of(f"file.{kind}", file=name))
            for kind in ("links", "oversized", "unreadable")
            for name in getattr(submission, kind)[:_MAX_NOTICES]
        ]
        # Left out for no fault of the code's: the teacher must look if it may have mattered.
        self.unread: list[str] = []
        self.withheld: list[str] = []  # data
        for name in (*submission.oversized, *submission.unreadable):
            if is_code_name(name) or name.lower().endswith(("/", ".zip", *_OTHER_ARCHIVES)):
                self.unread.append(name)
            else:
                self.withheld.append(name)
        self._provided = {_provided_name(path): path for path in exercise.provides}
        self._names = set(map(_provided_name, submission.files))
        self._texts: dict[str, str] = {}
        self._sort(submission.files)
        if not self.sources:
            self.unread += filter(_TEXT_NAME.search, self.withheld)

    def is_expected(self, name: str) -> bool:
        return fold(posixpath.basename(name)) == fold(self._exercise.file)

    def _sort(self, files: dict[str, bytes]) -> None:
        aside = among_tools(files)
        has_code = any(is_code_name(name) for name in files.keys() - aside)
        written: list[tuple[str, WrittenFile]] = []
        for name in sorted(files, key=self._rank):
            original = self._original(name)
            is_unchanged = original and files[name] == self._exercise.provides[original]
            if is_unchanged or (original and not is_code_name(name)):
                continue
            if has_code and is_backup(name):
                continue
            if name.lower().endswith(_OTHER_ARCHIVES):
                self._leave_unread(name, "file.unreadable")
                continue
            if is_code_name(name) or (not has_code and _TEXT_NAME.search(name)):
                written += [(name, file) for file in self._decode(name, files[name])]
            if not is_code_name(name):
                self.data[name] = files[name]
        for notebook, file in written:
            self._write(notebook, file)
        self._decode_text_that_is_run()
        self._choose_sources(aside - self.writers.keys())
        self.data = {name: data for name, data in self.data.items() if not self._is_in_way(name)}
        self._limit_data()

    def _is_in_way(self, name: str) -> bool:
        """A file where the exercise has a folder, or the reverse."""
        own, provided = name.casefold(), map(str.casefold, self._exercise.provides)
        return any(own.startswith(f"{path}/") or path.startswith(f"{own}/") for path in provided)

    def _rank(self, name: str) -> tuple[bool, int, str]:
        return not self.is_expected(name), name.count("/"), name

    def _original(self, name: str) -> str | None:
        """The provided file that this one is a copy of."""
        key = _provided_name(name)
        if key.endswith(".py") and f"{plain_stem(key)}.py" not in self._names and "/" not in key:
            return self._provided.get(key) or self._provided.get(f"{plain_stem(key)}.py")
        return self._provided.get(key)

    def _decode(self, name: str, content: bytes) -> list[WrittenFile]:
        text = _text(content)
        if text is None:
            self.notices.append(Notice(Message.of("file.not_code", file=name)))
            return []
        self._texts[name], written = split_code(text, keep_written=False)
        return written + modules_written(self._texts[name][:MAX_CODE_CHARACTERS])

    def _write(self, notebook: str, file: WrittenFile) -> None:
        """As running the notebook would. The file that was asked for may be newer than a cell."""
        parts = re.split(r"[/\\]", file.path.replace(":", "_").replace("\0", ""))
        if ".." in parts or re.match(r"[/\\~]|\w:", file.path):  # on the student's own computer
            parts = parts[-1:]
        parts = [part for part in parts if part.strip(". ")]
        if not parts:
            return
        path = posixpath.join(posixpath.dirname(notebook), *parts)
        if not is_code_name(path):
            before = self.data.get(path, b"") if file.appends else b""
            self.data[path] = before + file.text.encode()
        elif path in self.writers or not (self.is_expected(path) and path in self._texts):
            self._texts[path] = (self._texts.get(path, "") if file.appends else "") + file.text
            self.writers[path] = notebook

    def _decode_text_that_is_run(self) -> None:
        """`exec` and `%load` take a file of any name."""
        texts = [name for name, data in self.data.items() if b"def " in data[:MAX_CODE_CHARACTERS]]
        code = fold("\n".join(filter(loads_code, self._texts.values()))) if texts else ""
        for name in texts:
            if _TEXT_NAME.search(name) and fold(posixpath.basename(name)) in code:
                self._decode(name, self.data[name])

    def _choose_sources(self, aside: set[str]) -> None:
        """First the answers and what they name, so that a limit falls on idle files."""
        waiting = sorted(self._texts, key=self._rank)
        wanted = [name for name in waiting if self._may_answer(name, name in aside)]
        for group in (wanted, [name for name in waiting if name not in aside]):
            while group := [name for name in group if name in waiting]:
                kept = [name for name in group if self._keep(name)]
                waiting = sorted(set(waiting) - set(group), key=self._rank)
                text = fold("\n".join(self._texts[name] for name in kept)) if waiting else ""
                group = [n for n in waiting if is_named_in(n, text) and not _is_python(n, aside)]
        self.sources = dict(sorted(self.sources.items(), key=lambda file: self._rank(file[0])))

    def _may_answer(self, name: str, is_aside: bool) -> bool:
        if plain_stem(name).removesuffix("-checkpoint") == plain_stem(self._exercise.file):
            return True
        graded = self._exercise.graded_names
        if is_aside and _is_python(name, {name}):
            return False
        if is_aside and not graded:  # a script has no names to be known by
            return posixpath.basename(posixpath.dirname(name)).lower() in ENVIRONMENT_NAMES
        return not graded.isdisjoint(_DEFINED.findall(self._texts[name]))

    def _keep(self, name: str) -> bool:
        text = self._texts[name]
        if len(text) > MAX_CODE_CHARACTERS or len(self.sources) == MAX_CODE_FILES:
            self._leave_unread(name, "file.oversized")
            return False
        self.sources[name] = text
        if original := self._original(name):
            self.originals[name] = original
        return True

    def _leave_unread(self, name: str, key: str) -> None:
        if len(self.unread) < _MAX_NOTICES:
            self.notices.append(Notice(Message.of(key, file=name)))
        self.unread.append(name)

    def _limit_data(self) -> None:
        if len(self.data) <= MAX_DATA_FILES and sum(map(len, self.data.values())) <= MAX_DATA_BYTES:
            return
        code, room = fold("\n".join(self.sources.values())), MAX_DATA_BYTES
        order = sorted(self.data, key=lambda n: (not is_named_in(n, code), len(self.data[n])))
        for count, name in enumerate(order):
            if count < MAX_DATA_FILES and len(self.data[name]) <= room:
                room -= len(self.data[name])
            else:
                self.withheld.append(name)
                del self.data[name]


def _provided_name(path: str) -> str:
    *folders, name = path.casefold().split("/")
    return "/".join([*folders[-1:], name]) if name == "__init__.py" else name


def _is_python(name: str, aside: set[str]) -> bool:
    """Whether it is one of Python's own modules, in a copy of Python."""
    return name in aside and plain_stem(name) in sys.stdlib_module_names
