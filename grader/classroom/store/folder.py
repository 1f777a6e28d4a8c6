"""Where each thing lies in a run's folder."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from grader.classroom.store import format_1
from grader.classroom.store.records import ResultSummary, RunRecord, StudentRecord
from grader.classroom.store.teacher_file import overrides_json, parse_overrides
from grader.errors import UsageError
from grader.files import write_atomically
from grader.message import Message
from grader.model.overrides import Overrides
from grader.model.results import Findings
from grader.model.serialiser import dumps, from_data, loads, to_data
from grader.text import fold

RUN_FORMAT = 2  # format 1 has the same keys, and also the name of each class

_DAMAGED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_LOCK_SECONDS = 120
_EXPORTS = (
    *("grades.csv", "grades.xlsx", "pronote.txt", "pronote-names.txt", "print.html", "anonymous"),
    *("moodle-worksheet.csv", "moodle-feedback.zip", "canvas-gradebook.csv"),
)
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def slug(name: str) -> str:
    """A file name that is safe on every system, and that no other name shares."""
    plain = re.sub(r"[^a-z0-9_]+", "-", fold(name)).strip("-")[:50]
    if plain == name and not _WINDOWS_DEVICES.fullmatch(plain):
        return plain
    return f"{plain or 'x'}--{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.overrides_file = path / "teacher.json"
        self.private = path / ".grader"
        self.run_file = self.private / "run.json"
        self.backup_file = self.private / "teacher.backup.json"
        self._findings = self.private / "findings"
        self._next_run = self.private / "run.next.json"
        self._next_overrides = self.private / "teacher.next.json"
        self._lock = FileLock(self.private / "writing.lock", timeout=_LOCK_SECONDS)

    def claim(self) -> None:
        """Refuse to write over files of the same names that are not a run's."""
        ours = ("index.html", "results.json", "grades.csv", "students")
        if any((self.path / name).exists() for name in ours) and not self._was_a_run():
            raise UsageError(Message.of("usage.out_in_use", path=self.path))
        self._findings.mkdir(parents=True, exist_ok=True)

    def _was_a_run(self) -> bool:
        """A hidden folder is easily left behind when a run is copied."""
        if self.private.is_dir() or self.overrides_file.exists():
            return True
        with suppress(OSError, *_DAMAGED):
            results = json.loads((self.path / "results.json").read_bytes())
            return {"format", "exercise", "isolation", "students"} <= set(results)
        return False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held, across processes, from reading the teacher's overrides to writing what follows."""
        if not self.private.is_dir():
            raise UsageError(Message.of("usage.not_a_run", path=self.path))
        try:
            held = self._lock.acquire()
        except Timeout as error:
            raise UsageError(Message.of("stored.busy", path=self.path)) from error
        with held:
            self._finish_saving()
            yield

    def grading_lock(self) -> FileLock:
        """A second grading of this folder waits, or each would tidy away the other's findings."""
        return FileLock(self.private / "grading.lock")

    def keep_apart_from(self, work: Path) -> None:
        """Our files would be taken for submissions, or submissions be removed as old pages."""
        real, ours = work.resolve(), self.path.resolve()
        if real == ours or any(real.is_relative_to(ours / n) for n in ("students", ".grader")):
            raise UsageError(Message.of("teacher.out_is_class", path=self.path))

    def has_stale_pages(self) -> bool:
        """The class page is written last."""
        with suppress(FileNotFoundError):
            return self.overrides_file.stat().st_mtime > (self.path / "index.html").stat().st_mtime
        return False

    def set_aside_old_exports(self) -> None:
        """An export that is older than the marks must not lie beside fresh ones."""
        exports, outdated = self.path / "export", self.path / "export" / "outdated"
        sources = (self.path / "results.json", self.overrides_file, self._findings)
        changed = max(path.stat().st_mtime_ns for path in sources if path.exists())
        for path in (exports / name for name in _EXPORTS):
            written = path / "index.html" if path.is_dir() else path
            if written.is_file() and written.stat().st_mtime_ns < changed:
                outdated.mkdir(exist_ok=True)
                shutil.rmtree(outdated / path.name, ignore_errors=True)
                path.replace(outdated / path.name)

    def page(self, student: str) -> Path:
        return self.path / "students" / f"{slug(student)}.html"

    def _findings_file(self, submission: str, key: str) -> Path:
        # The key is in the name, so a run that is cut short leaves the last whole one readable.
        return self._findings / f"{slug(submission)}.{key[:16]}.jsonl"

    def save_findings(self, submission: str, summary: ResultSummary, findings: Findings) -> None:
        stored = dumps(summary) + b"\n" + dumps(findings)
        checksum = b"\n%d" % zlib.crc32(stored)
        write_atomically(self._findings_file(submission, summary.key), stored + checksum)

    def summary(self, submission: str | None, key: str) -> ResultSummary | None:
        """None if nothing was handed in, or if it cannot be read."""
        if not submission:
            return None
        try:
            with self._findings_file(submission, key).open("rb") as stored:
                return loads(stored.readline(), ResultSummary)
        except (OSError, *_DAMAGED):
            return None

    def reusable_summary(self, submission: str, key: str) -> ResultSummary | None:
        """None unless the findings behind it are whole too."""
        with suppress(OSError, *_DAMAGED):
            content = self._findings_file(submission, key).read_bytes()
            stored, _, checksum = content.rpartition(b"\n")
            if int(checksum) == zlib.crc32(stored):
                return loads(stored.partition(b"\n")[0], ResultSummary)
        return None

    def findings_of(self, record: StudentRecord) -> Findings:
        if record.submission is None:
            return Findings(record.id, {}, missing=True)
        try:
            line = self._findings_file(record.submission, record.key).read_bytes().split(b"\n")[1]
            found = loads(line, Findings)
            is_old = line.startswith(format_1.FINDINGS_START)
            return format_1.upgraded_findings(found) if is_old else found
        except (FileNotFoundError, *_DAMAGED) as error:
            raise UsageError(Message.of("usage.not_a_run", path=self.path)) from error

    def save_run(self, run: RunRecord) -> None:
        write_atomically(self.run_file, _run_json(run))

    def save_together(self, run: RunRecord, overrides: Overrides) -> None:
        """Entries are filed by the run's students, so a kill must leave both old or both new."""
        _write_durably(self._next_overrides, overrides_json(overrides))
        _write_durably(self._next_run, _run_json(run))
        self._finish_saving()
        write_atomically(self.backup_file, overrides_json(overrides))

    def _finish_saving(self) -> None:
        if self._next_run.exists():
            with suppress(FileNotFoundError):
                self._next_overrides.replace(self.overrides_file)
            self._next_run.replace(self.run_file)

    def tidy(self, run: RunRecord, keep_pages: bool) -> None:
        """Remove what belongs to no student of this run, and drafts left by a kill."""
        kept = {
            self._findings_file(record.submission, record.key)
            for record in (*run.students, *run.submissions)
            if record.submission
        }
        self.drop_other_pages(run.students if keep_pages else ())
        found = self._findings.iterdir()
        for path in (*found, *self.path.glob(".*.tmp"), *self.path.glob("students/.*.tmp")):
            if path not in kept:
                path.unlink(missing_ok=True)
        if not keep_pages:  # it would show marks that no longer hold
            (self.path / "index.html").unlink(missing_ok=True)

    def drop_other_pages(self, records: tuple[StudentRecord, ...]) -> None:
        kept = {self.page(record.id) for record in records}
        for path in set(self.path.glob("students/*.html")) - kept:
            path.unlink(missing_ok=True)

    def earlier_run(self) -> RunRecord | None:
        """None if it is missing or damaged, which grading mends."""
        with suppress(OSError, *_DAMAGED):
            return self._read_run()
        return None

    def run(self) -> RunRecord:
        try:
            return self._read_run()
        except (OSError, *_DAMAGED) as error:
            raise UsageError(Message.of("usage.not_a_run", path=self.path)) from error

    def _read_run(self) -> RunRecord:
        data = json.loads(self.run_file.read_bytes())
        version = data.pop("format")
        if version > RUN_FORMAT:
            raise UsageError(Message.of("stored.too_new", file=self.run_file))
        run = from_data(data, RunRecord)
        return replace(run, outline=format_1.upgraded_outline(run.outline)) if version == 1 else run

    def overrides(self) -> Overrides:
        if not self.overrides_file.exists():
            if self.backup_file.exists():  # going on would write over the last trace of them
                files = {"file": self.overrides_file, "backup": self.backup_file}
                raise UsageError(Message.of("stored.entries_gone", **files))
            return Overrides()
        try:
            return parse_overrides(self.overrides_file)
        except UsageError as error:
            if not self.backup_file.exists():
                raise
            message = Message.of("stored.backup", fault=error.message, file=self.backup_file)
            raise UsageError(message) from error

    def save_overrides(self, overrides: Overrides) -> None:
        content = overrides_json(overrides)
        write_atomically(self.backup_file, content)
        _write_durably(self.overrides_file, content)


def _write_durably(path: Path, content: bytes) -> None:
    """What is said to be saved must outlast a power cut."""
    write_atomically(path, content)
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _run_json(run: RunRecord) -> bytes:
    return dumps({"format": RUN_FORMAT, **to_data(run)})
