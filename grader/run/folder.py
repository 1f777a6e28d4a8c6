"""Where each thing lies in a run's folder."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from typing import Any

from grader.decisions import Decisions
from grader.errors import UsageError
from grader.files import write_atomically
from grader.findings import Findings, Message
from grader.run.records import RUN_FORMAT, Digest, Row, Run, dumps, loads
from grader.text import fold

DECISIONS_FORMAT = 1

_DAMAGED = (ValueError, LookupError, TypeError, AttributeError)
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
        self.decisions_file = path / "teacher.json"
        self.run_file = path / ".grader" / "run.json"
        self._records = path / ".grader" / "findings"

    def claim(self) -> None:
        """Refuse to write over files of the same names that are not a run's."""
        ours = ("index.html", "results.json", "grades.csv", "students")
        if not self.run_file.parent.is_dir() and any((self.path / name).exists() for name in ours):
            raise UsageError(Message.of("usage.out_in_use", path=self.path))
        self._records.mkdir(parents=True, exist_ok=True)

    def keep_apart_from(self, work: Path) -> None:
        """Our own files would be taken for copies, or copies be removed as stale pages."""
        real, ours = work.resolve(), self.path.resolve()
        if real == ours or any(real.is_relative_to(ours / n) for n in ("students", ".grader")):
            raise UsageError(Message.of("teacher.out_is_class", path=self.path))

    def refuse_other_work(self, exercise: str, work: Path, copies: Collection[str]) -> None:
        """For a run that the teacher has worked on. A new download must hold all its copies."""
        if not self.run_file.exists():
            return
        earlier = self.run()
        if earlier.outline.id != exercise:
            raise UsageError(Message.of("usage.other_run", path=self.path, id=earlier.outline.id))
        gone = [
            row.id for row in earlier.copies if row.copy not in copies and row.number not in copies
        ]
        if gone and str(work.resolve()) not in earlier.arguments:
            raise UsageError(Message.of("usage.copies_gone", path=work, names=", ".join(gone[:8])))

    def page(self, student: str) -> Path:
        return self.path / "students" / f"{slug(student)}.html"

    def _record(self, copy: str, key: str) -> Path:
        # The key is in the name, so a run that is cut short leaves the last whole one readable.
        return self._records / f"{slug(copy)}.{key[:16]}.jsonl"

    def save_findings(self, copy: str, digest: Digest, findings: Findings) -> None:
        write_atomically(self._record(copy, digest.key), dumps(digest) + b"\n" + dumps(findings))

    def digest(self, copy: str, key: str) -> Digest | None:
        try:
            with self._record(copy, key).open("rb") as record:
                digest: Digest = loads(record.readline())
        except (OSError, *_DAMAGED):
            return None
        return digest

    def findings_of(self, row: Row) -> Findings:
        if row.copy is None:
            return Findings(row.id, {}, missing=True)
        try:
            record = self._record(row.copy, row.key).read_bytes()
            found: Findings = loads(record.partition(b"\n")[2])
        except (FileNotFoundError, *_DAMAGED) as error:
            raise UsageError(Message.of("usage.not_a_run", path=self.path)) from error
        return found

    def save_run(self, run: Run) -> None:
        write_atomically(self.run_file, dumps(run))

    def tidy(self, run: Run, keep_pages: bool) -> None:
        """Remove what belongs to no student of this run, and drafts left by a kill."""
        kept = {self._record(row.copy, row.key) for row in (*run.rows, *run.copies) if row.copy}
        self.drop_other_pages(run.rows if keep_pages else ())
        found = self._records.iterdir()
        for path in (*found, *self.path.glob(".*.tmp"), *self.path.glob("students/.*.tmp")):
            if path not in kept:
                path.unlink(missing_ok=True)
        if not keep_pages:  # it would show marks that no longer hold
            (self.path / "index.html").unlink(missing_ok=True)

    def drop_other_pages(self, rows: tuple[Row, ...]) -> None:
        for path in set(self.path.glob("students/*.html")) - {self.page(row.id) for row in rows}:
            path.unlink(missing_ok=True)

    def earlier_copies(self) -> tuple[Row, ...]:
        try:
            return self.run().copies
        except UsageError:
            return ()

    def run(self) -> Run:
        try:
            data = self.run_file.read_bytes()
            if json.loads(data)["format"] > RUN_FORMAT:
                raise UsageError(Message.of("stored.too_new", file=self.run_file))
            run: Run = loads(data)
        except (OSError, *_DAMAGED) as error:
            raise UsageError(Message.of("usage.not_a_run", path=self.path)) from error
        return run

    def decisions(self) -> Decisions:
        if not self.decisions_file.exists():
            return Decisions()
        from grader.run.teacher_file import parse_decisions

        return parse_decisions(self.decisions_file, DECISIONS_FORMAT)

    def save_decisions(self, decisions: Decisions) -> None:
        tree = {"format": DECISIONS_FORMAT, **asdict(decisions, dict_factory=_without_blanks)}
        text = json.dumps(tree, indent=2, ensure_ascii=False) + "\n"
        write_atomically(self.decisions_file, text.encode(errors="replace"))


def _without_blanks(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in pairs if value not in (None, "", {}, ())}
