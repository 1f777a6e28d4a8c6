"""Prints the feedback, once or after each save."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.classroom.intake.single import read_one
from grader.errors import UsageError
from grader.locale import Wording
from grader.model.submission import Submission
from grader.reports.student.feedback import Feedback
from grader.reports.student.terminal import Terminal, has_colours
from grader.selfcheck.checker import exit_status

_LOOK_SECONDS = 0.3
_CLEAR_SCREEN = "\x1b[2J\x1b[H"


def print_feedback(
    check: Callable[[Submission], Feedback], path: Path, words: Wording, watch: bool = False
) -> int:
    """Returns the exit status of the last check. Ctrl-C is how watching ends."""
    colours = has_colours(sys.stdout)
    terminal = Terminal(words, colours)
    if not watch:
        feedback = check(read_one(path))
        print(terminal.text(feedback), flush=True)
        return exit_status(feedback)
    status, clear = 1, _CLEAR_SCREEN if colours else ""
    with suppress(KeyboardInterrupt):
        for feedback in map(check, _versions(path)):
            status = exit_status(feedback)
            waiting = words("self.watching", time=time.strftime("%H:%M:%S"))
            print(f"{clear}{terminal.text(feedback)}\n\n{waiting}\n", flush=True)
    return status


def _versions(path: Path) -> Iterator[Submission]:
    """By content, since dates are coarse or wrong on network shares."""
    checked = seen = read_one(path)
    yield checked
    while True:
        time.sleep(_LOOK_SECONDS)
        with suppress(UsageError):  # some editors remove the file while they save it
            before, seen = seen, read_one(path)
            if seen == before and seen != checked:  # twice alike, so not half written
                checked = seen
                yield checked
