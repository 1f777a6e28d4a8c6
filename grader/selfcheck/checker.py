"""One student's work against a plan, be it the teacher's or a pack's."""

from __future__ import annotations

from dataclasses import replace

from grader.errors import GraderError
from grader.execution.submission_runner import Sandboxes
from grader.grading.grader import Grader
from grader.message import Message
from grader.model.marks import mark, statuses_of
from grader.model.plan import Plan
from grader.model.results import Notice
from grader.model.submission import Submission
from grader.reports.student.feedback import Feedback, feedback_of
from grader.sandbox import open_sandbox
from grader.selfcheck.public import PublicPlan, outline_for

PACK_NAME = "check.pyz"
LAUNCHER_NAME = "selfcheck.py"


class SelfChecker:
    """Keeps its sandboxes open from one check to the next."""

    def __init__(self, plan: Plan, grader: Grader, notices: tuple[Notice, ...] = ()) -> None:
        self.outline, self._grader, self._notices = outline_for(plan), grader, notices

    def check(self, submission: Submission) -> Feedback:
        ours = (PACK_NAME, LAUNCHER_NAME)
        own = {n: c for n, c in submission.files.items() if n.rpartition("/")[2] not in ours}
        found = self._grader.grade(replace(submission, files=own))
        found = replace(found, notices=self._notices + found.notices)
        return feedback_of(self.outline, found, mark(self.outline, statuses_of(found)))

    def close(self) -> None:
        self._grader.close()


def pack_checker(plan: Plan) -> SelfChecker:
    """For a pack's plan only: its sandboxes hide nothing, since the student has all of it."""
    assert isinstance(plan, PublicPlan)
    grader = Grader(plan, Sandboxes(lambda preload: open_sandbox((), preload, is_own_code=True)))
    if not plan.lacking:
        return SelfChecker(plan, grader)
    names = ", ".join(sorted({library for _, library in plan.lacking}))
    return SelfChecker(plan, grader, (Notice(Message.of("self.lacks_library", names=names)),))


def exit_status(feedback: Feedback) -> int:
    if "error" in statuses_of(feedback.findings).values():
        return GraderError.exit_status
    return int(feedback.loses_points or feedback.findings.missing)
