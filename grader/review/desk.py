"""A run under review. Each change is saved at once; the reports follow in the background."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from grader.decisions import Decisions
from grader.errors import GraderError, UsageError
from grader.findings import Message
from grader.publish.summaries import republish
from grader.run.folder import RunFolder
from grader.run.standing import Standing, read_standing

_QUIET_SECONDS = 2  # rewriting the reports after every entry would slow down the next one


class Desk:
    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self._editing, self._publishing = threading.RLock(), threading.Lock()
        self._known: tuple[object, Standing] | None = None
        self._published: Standing | None = None
        self._timer = threading.Timer(_QUIET_SECONDS, self._try_publishing)

    def standing(self) -> Standing:
        """Read again whenever a regrade or an editor has changed the files."""
        with self._editing:
            version = self._run_version(), self._decisions_version()
            if self._known is None or self._known[0] != version:
                self._known = version, read_standing(self.folder)
            return self._known[1]

    def _run_version(self) -> object:
        with suppress(OSError):
            status = self.folder.run_file.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def _decisions_version(self) -> bytes | None:
        """Its content: an editor may save it twice within one tick of the clock."""
        file = self.folder.decisions_file
        return file.read_bytes() if file.exists() else None

    def change(self, edit: Callable[[Standing], Decisions]) -> None:
        with self._editing:
            run_version, before = self._run_version(), self.standing()
            after = before.under(edit(before))
            self.folder.save_decisions(after.decisions)
            self._known = (run_version, self._decisions_version()), after
            self._timer.cancel()
            self._timer = threading.Timer(_QUIET_SECONDS, self._try_publishing)
            self._timer.start()

    def _try_publishing(self) -> None:
        # If this fails, as when a spreadsheet holds `grades.csv`, the next attempt says so.
        with suppress(GraderError, OSError):
            self.publish()

    def publish(self) -> None:
        with self._publishing:
            standing = self.standing()
            if standing is not self._published:
                republish(standing)
                self._published = standing

    def regrade(self) -> None:
        """In a process of its own: grading forks, which a threaded server must not."""
        run = self.folder.run()
        grade = ["grade", f"--out={self.folder.path.resolve()}", f"--lang={run.language}"]
        with self._publishing, self._editing:
            done = subprocess.run(
                [sys.executable, "-c", _START, *grade, *run.arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )
        if done.returncode:
            raise UsageError(Message.of("review.not_regraded", detail=done.stderr.strip()[-600:]))

    def close(self) -> None:
        self._timer.cancel()
        self.publish()


# Unlike `-m grader`, this imports nothing from the current folder, which may hold students' files.
_START = "import sys; sys.path = [p for p in sys.path if p]; from grader.cli import main; main()"
