"""Prints the feedback, once or after each save."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from grader.classroom.intake.single import read_one
from grader.errors import UsageError
from grader.locale import Wording
from grader.model.plan import Plan
from grader.model.submission import Submission
from grader.reports.student.feedback import Feedback
from grader.reports.student.terminal import Terminal, has_colours
from grader.selfcheck.checker import SelfChecker, exit_status

_LOOK_EVERY = 0.3
_CLEAR_SCREEN = "\x1b[2J\x1b[H"


def print_feedback(
    plan: Plan,
    path: Path,
    words: Wording,
    watch: bool = False,
    then: Callable[[Feedback], object] | None = None,
) -> int:
    """The exit status of the last check. Ctrl-C is how watching ends."""
    colours, status = has_colours(sys.stdout), 1
    with closing(SelfChecker(plan)) as checker, suppress(*(KeyboardInterrupt,) * watch):
        for submission in _versions(path) if watch else [read_one(path)]:
            feedback = checker.check(submission)
            status = exit_status(feedback)
            text = Terminal(words, colours).text(feedback)
            if watch:
                waiting = words("self.watching", time=time.strftime("%H:%M:%S"))
                text = f"{_CLEAR_SCREEN * colours}{text}\n\n{waiting}\n"
            print(text, flush=True)
            if then:
                then(feedback)
    return status


def _versions(path: Path) -> Iterator[Submission]:
    """By content, since dates are coarse or wrong on network shares."""
    checked = seen = read_one(path)
    yield checked
    while True:
        time.sleep(_LOOK_EVERY)
        with suppress(UsageError):  # some editors remove the file while they save it
            before, seen = seen, read_one(path)
            if seen == before and seen != checked:  # twice alike, so not half written
                checked = seen
                yield checked
