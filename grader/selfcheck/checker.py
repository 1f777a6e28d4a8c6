"""One student's work against a plan, be it the teacher's or a pack's."""

from __future__ import annotations

import os
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from grader.classroom.intake.single import read_one
from grader.execution.submission_runner import Sandboxes
from grader.grading.grader import Grader
from grader.model.marks import mark, statuses_of
from grader.model.plan import Plan
from grader.model.results import Message, Notice
from grader.model.submission import Submission
from grader.reports.student.feedback import Feedback, feedback_of
from grader.sandbox import open_sandbox
from grader.sandbox.process import Sandbox
from grader.selfcheck.public import PublicPlan, outline_for

PACK_NAME = "check.pyz"
LAUNCHER_NAME = "selfcheck.py"


class SelfChecker:
    """Keeps its sandboxes open from one check to the next."""

    def __init__(self, plan: Plan) -> None:
        self.outline = outline_for(plan)
        self._notices: tuple[Notice, ...] = ()
        if isinstance(plan, PublicPlan):
            self._grader = Grader(plan, Sandboxes(_open_own_sandbox))
            if plan.lacking:
                names = ", ".join(sorted({library for _, library in plan.lacking}))
                self._notices = (Notice(Message.of("self.lacks_library", names=names)),)
        else:
            from grader.classroom.teachers_grader import (
                teachers_grader,  # the teacher's side: not in packs
            )

            self._grader = teachers_grader(plan)

    def check(self, submission: Submission) -> Feedback:
        ours = (PACK_NAME, LAUNCHER_NAME)
        own = {n: c for n, c in submission.files.items() if n.rpartition("/")[2] not in ours}
        found = self._grader.grade(replace(submission, files=own))
        found = replace(found, notices=self._notices + found.notices)
        return feedback_of(self.outline, found, mark(self.outline, statuses_of(found)))

    def close(self) -> None:
        self._grader.close()


def check_file(plan: Plan, path: Path) -> Feedback:
    """`path` is a file, a zip or a folder."""
    with closing(SelfChecker(plan)) as checker:
        return checker.check(read_one(path))


def exit_status(feedback: Feedback) -> int:
    if "error" in statuses_of(feedback.findings).values():
        return 3
    return int(feedback.loses_points or feedback.findings.missing)


def _open_own_sandbox(preload: tuple[str, ...]) -> Sandbox:
    # A browser has no processes, and an editor that embeds Python would start a copy of itself.
    program = os.path.basename(sys.executable or "").lower()
    if sys.platform == "emscripten" or not program.startswith(("python", "pypy")):
        from grader.sandbox.inprocess import InProcessSandbox

        return InProcessSandbox(preload)
    return open_sandbox((), preload)
