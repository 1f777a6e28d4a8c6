"""`python check.pyz`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NoReturn, TextIO

from grader.errors import Cancelled, UsageError, explained
from grader.locale import LANGUAGES, Wording, asked_language, default_language
from grader.message import Message
from grader.model.submission import Submission
from grader.reports.student.feedback import Feedback
from grader.reports.student.terminal import printable, use_any_characters
from grader.selfcheck.checker import pack_checker
from grader.selfcheck.printing import print_feedback
from grader.selfcheck.stored import load_pack, pack_language


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(Message.of("self.bad_usage"))


def main(pyz: Path, arguments: Sequence[str]) -> int:
    use_any_characters()
    asked = asked_language(arguments)
    words = Wording(asked or default_language())
    try:
        words = words if asked else Wording(pack_language(pyz))
        plan, _ = load_pack(pyz)
        options = _parser().parse_args(arguments)
        if options.help:
            print(words("self.help", file=plan.exercise.file))
            return 0
        path = options.file or usual_work(pyz.parent, plan.exercise.file)
        asked_for = replace(plan.keeping(options.tasks), pictures=bool(options.ci))
        with closing(pack_checker(asked_for)) as checker:

            def check(submission: Submission) -> Feedback:
                feedback = checker.check(submission)
                if options.ci:
                    from grader.reports.ci.student import publish  # Jinja2 is slow to load

                    publish(feedback, path, options.ci, words)
                return feedback

            return print_feedback(check, path, words, options.watch)
    except KeyboardInterrupt:
        return Cancelled.exit_status
    except Exception as error:
        return report(error, words)


def report(error: Exception, words: Wording, stream: TextIO | None = None) -> int:
    """Tells the student what went wrong, and returns the exit status."""
    problem = explained(error, to_student=True)
    print(printable(problem.text(words.language)), file=stream or sys.stderr)
    return problem.exit_status


def usual_work(folder: Path, file: str) -> Path:
    """The expected file, or else its folder, in which the grader finds a renamed one."""
    return folder / file if (folder / file).is_file() else folder


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(add_help=False)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--tasks")
    parser.add_argument("--lang", choices=LANGUAGES, type=str.lower)
    parser.add_argument("--watch", action="store_true")
    parser.add_argument("--ci", type=Path)
    parser.add_argument("-h", "--help", action="store_true")
    return parser
