"""`python check.pyz`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from grader.errors import GraderError, UsageError
from grader.locale import LANGUAGES, Wording, asked_language, default_language
from grader.model.results import Message
from grader.reports.student.feedback import Feedback
from grader.reports.student.terminal import printable, use_any_characters
from grader.selfcheck.stored import load_pack, pack_language
from grader.selfcheck.watch import print_feedback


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

        def publish(feedback: Feedback) -> None:
            from grader.reports.ci import student

            student.publish(feedback, path, options.ci, words)

        asked_for = replace(plan.keeping(options.tasks), pictures=bool(options.ci))
        return print_feedback(asked_for, path, words, options.watch, options.ci and publish)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("GRADER_DEBUG") and not isinstance(error, GraderError):
            raise
        problem = as_problem(error)
        print(printable(words.plain(problem.message)), file=sys.stderr)
        return problem.exit_status


def usual_work(folder: Path, file: str) -> Path:
    """The expected file, or else its folder, in which the judge finds a renamed one."""
    return folder / file if (folder / file).is_file() else folder


def as_problem(error: Exception) -> GraderError:
    if isinstance(error, GraderError):
        return error
    if isinstance(error, OSError) and error.filename:
        return UsageError(Message.of("self.system", path=error.filename, detail=error.strerror))
    return GraderError(Message.of("self.bug", detail=repr(error)))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(add_help=False)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--tasks")
    parser.add_argument("--lang", choices=LANGUAGES, type=str.lower)
    parser.add_argument("--watch", action="store_true")
    parser.add_argument("--ci", type=Path)
    parser.add_argument("-h", "--help", action="store_true")
    return parser
