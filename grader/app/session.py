"""A run under review. Each change is saved at once, with the marks; the pages follow."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import grader
from grader.classroom.enrolment import enrolled
from grader.classroom.entries.alerts import some_of
from grader.classroom.entries.filing import filed, refiled
from grader.classroom.gradebook import Gradebook, read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import add_to_history, changes_between
from grader.errors import GraderError, UsageError, explained
from grader.message import Message
from grader.model.overrides import Overrides
from grader.reports.whole_class.summaries import republish
from grader.reports.whole_class.tables import write_tables

_QUIET_SECONDS = 2  # rewriting the pages after every entry would slow down the next one


class ReviewSession:
    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self.stale: Message | None = None  # set while a report cannot be brought up to date
        self._known: tuple[object, Gradebook] | None = None
        self._published: Gradebook | None = None
        self._changed_at = 0.0

    def gradebook(self) -> Gradebook:
        """Read again whenever a regrade, another review or an editor has changed the files."""
        with self.folder.locked():
            version = self._version()
            if self._known is None or self._known[0] != version:
                self._known = version, read_gradebook(self.folder)
            return self._known[1]

    def _version(self) -> object:
        """With the decisions' content: an editor may save twice within one tick of the clock."""
        run, overrides = None, None
        with suppress(OSError):
            status = self.folder.run_file.stat()
            run = status.st_ino, status.st_mtime_ns, status.st_size
        with suppress(FileNotFoundError):
            overrides = self.folder.overrides_file.read_bytes()
        return run, overrides

    def change(self, kind: str, edit: Callable[[Gradebook], Overrides]) -> Gradebook:
        with self.folder.locked():
            before = self.gradebook()
            before = before.under(filed(before))
            overrides = edit(before)
            if overrides.owners != before.overrides.owners:
                overrides = refiled(before, enrolled(before.run, overrides), overrides, {})
            after = before.under(overrides)
            after = after.under(filed(after))
            self.folder.save_overrides(after.overrides)
            add_to_history(self.folder, kind, changes_between(before.overrides, after.overrides))
            self._known, self._changed_at = (self._version(), after), time.monotonic()
            with self._noting_failure():
                write_tables(after)
        return after

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """As when a spreadsheet holds `grades.csv`. The entries themselves are safe."""
        try:
            yield
            self.stale = None
        except OSError as error:
            self.stale = Message.of("stored.stale", file=error.filename)

    def publish(self) -> None:
        with self.folder.locked():
            gradebook = self.gradebook()
            if gradebook is not self._published:
                republish(gradebook)
                self._published = gradebook

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """Keeps the reports up to date in the background, whoever changes the decisions."""
        closed = threading.Event()

        def follow() -> None:
            while not closed.wait(_QUIET_SECONDS / 2):
                if time.monotonic() - self._changed_at > _QUIET_SECONDS:
                    with suppress(GraderError), self._noting_failure():
                        self.publish()

        follower = threading.Thread(target=follow, daemon=True)
        follower.start()
        try:
            yield
        finally:
            closed.set()
            follower.join()
            self.close()

    def regrade(self) -> None:
        try:
            faults = grader.regrade(self.folder.path).faults
        except Exception as error:
            said = explained(error).text(self.folder.run().language)
            raise UsageError(Message.of("review.not_regraded", detail=said)) from error
        if faults:
            failed = Message.of("run.faults", names=some_of(faults))
            raise UsageError(Message.of("review.not_regraded", detail=failed))

    def close(self) -> None:
        self.publish()
