"""A run under review. Each change is saved at once; the reports follow in the background."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from grader.decisions import Decisions
from grader.errors import UsageError
from grader.findings import Message
from grader.publish.summaries import republish
from grader.run.folder import RunFolder
from grader.run.standing import Standing, read_standing


class Desk:
    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self._editing, self._publishing = threading.Lock(), threading.Lock()
        self._stale = True  # `teacher.json` may have been edited by hand
        self._publisher = ThreadPoolExecutor(1)

    def standing(self) -> Standing:
        """Always from the disk, which a regrade or an editor may have changed."""
        with self._editing:
            return read_standing(self.folder)

    def change(self, edit: Callable[[Standing], Decisions]) -> None:
        with self._editing:
            self.folder.save_decisions(edit(read_standing(self.folder)))
            self._stale = True
        # If this fails, as when a spreadsheet holds `grades.csv`, the next attempt says so.
        self._publisher.submit(self.publish)

    def publish(self) -> None:
        with self._publishing:
            if self._stale:
                self._stale = False
                try:
                    republish(self.standing())
                except BaseException:
                    self._stale = True
                    raise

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
        self._publisher.shutdown(cancel_futures=True)
        self.publish()


# Unlike `-m grader`, this imports nothing from the current folder, which may hold students' files.
_START = "import sys; sys.path = [p for p in sys.path if p]; from grader.cli import main; main()"
