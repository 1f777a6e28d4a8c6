"""One student's feedback as lines of text."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from typing import TextIO

from grader.locale import Wording
from grader.model.results import Failure, Notice, Place
from grader.reports.student.case_rows import rows_of
from grader.reports.student.feedback import CheckView, Feedback, TaskView

_LABEL_WIDTH = 17
_COLOURS = {"passed": 32, "failed": 31, "partial": 33, "pending": 36, "error": 35, "bold": 1}
# Control characters, and those that reverse the direction of text.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WORKFLOW_COMMAND = re.compile(r"(?m)^(\s*):(?=:)|#(?=#\[|#vso\[)")


def printable(text: str) -> str:
    """Text that can neither steer a terminal nor pass for a command in a CI log."""
    text = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    return _WORKFLOW_COMMAND.sub(lambda match: f"{match[0]} ", text)


def use_any_characters() -> None:
    """A pipe on Windows is in a legacy code page, which lacks many of them."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def has_colours(stream: TextIO) -> bool:
    capable = sys.platform != "win32" or "WT_SESSION" in os.environ
    capable = capable and "idlelib" not in sys.modules  # its shell claims to be a terminal
    return capable and stream.isatty() and not os.environ.get("NO_COLOR")


class Terminal:
    def __init__(self, words: Wording, colours: bool = False) -> None:
        self._words, self._colours = words, colours

    def _paint(self, text: str, style: str) -> str:
        code = _COLOURS.get(style, 2)
        return f"\x1b[{code}m{printable(text)}\x1b[0m" if self._colours else printable(text)

    def text(self, feedback: Feedback) -> str:
        return "\n".join(self._lines(feedback))

    def _lines(self, feedback: Feedback) -> Iterator[str]:
        words, first = self._words, feedback.first_to_fix
        yield self._paint(words.plain(feedback.outline.title), "bold")
        if feedback.findings.missing:
            yield from ("", printable(words("self.no_work", file=feedback.outline.file)))
            return
        if first:
            task, check = first
            heading = words.plain(task.advice)
            yield from ("", self._paint(f"{heading} > {task.outline.id}", "bold"))
            yield from self._indented(self.details(task, check), 2)
        for notice in feedback.notices:
            yield from ("", *self._indented(self._notice(notice), 0))
        yield ""
        width = max((len(task.outline.id) for task in feedback.tasks), default=0)
        for task in feedback.tasks:
            score = f"{words.number(task.points)}/{words.number(task.max_points)}"
            row = f"{task.outline.id:<{width}}  {score:>9}  {words.plain(task.label)}"
            yield self._paint(row, task.state)
            yield from self._indented(self._summary(task, first[1] if first else None), 4)
        yield ""
        yield self._paint(self.mark(feedback), "bold")
        if feedback.praise:
            yield words.plain(feedback.praise)
        if feedback.outline.left_out:
            yield words("page.hidden_exist")

    def mark(self, feedback: Feedback) -> str:
        words, mark = self._words, feedback.mark
        if mark.score is None:
            return words("page.no_mark")
        label = words("page.mark" if mark.final else "page.so_far")
        return f"{label} {words.number(mark.score)}/{words.number(mark.out_of)}"

    def _indented(self, lines: Iterator[str], width: int) -> Iterator[str]:
        return (" " * width + printable(row) for line in lines for row in line.split("\n"))

    def _summary(self, task: TaskView, already_shown: CheckView | None) -> Iterator[str]:
        words, told = self._words, [already_shown.failure] if already_shown in task.checks else []
        skipped: dict[str, list[str]] = {}
        checks = () if task.is_blank else task.checks
        for check in checks:
            failure, title = check.failure, words.plain(check.title)
            advice = f"({words('page.advice')}) " if check.is_advice else ""
            if check.verdict.rule and failure:
                yield f"{advice}{words('page.rule')} {words.plain(check.verdict.rule)}"
            elif failure and check.is_advice:
                yield f"{advice}{title}"
            elif failure and failure not in told:
                told.append(failure)
                yield f"{title} > {self._in_a_line(failure)}"
            elif check.why_not_run and not check.is_advice:
                skipped.setdefault(self._why_not_run(check), []).append(title)
        for why, titles in skipped.items():
            yield f"{' · '.join(titles)} > {why}"
        for notice in task.notices:
            yield from self._notice(notice)

    def _in_a_line(self, failure: Failure) -> str:
        said = " ".join(map(self._words.plain, (failure.reason, *failure.details)))
        if not failure.places:
            return said
        return f"{said} ({self._words('page.line', line=failure.places[-1].line)})"

    def _why_not_run(self, check: CheckView) -> str:
        assert check.why_not_run
        titles = " · ".join(map(self._words.plain, check.blockers))
        return f"{self._words.plain(check.why_not_run)} {titles}"

    def _notice(self, notice: Notice) -> Iterator[str]:
        yield self._words.plain(notice.message)
        yield from self._places((notice.place,) if notice.place else ())

    def _places(self, places: tuple[Place, ...]) -> Iterator[str]:
        return (f"  {place.file}:{place.line}  {place.code}" for place in places)

    def details(self, task: TaskView, check: CheckView) -> Iterator[str]:
        words, failure = self._words, check.failure
        if failure and not task.is_blank:
            yield words.plain(check.title)
        if failure:
            yield from map(words.plain, (failure.reason, *failure.details))
            yield from self._places(failure.places)
            yield from self._case(failure)
        if check.why_not_run:
            yield self._why_not_run(check)
        if check.note:
            yield words.plain(check.note)
        if check.hint:
            yield from self._labelled("page.hint", words.plain(check.hint))

    def _case(self, failure: Failure) -> Iterator[str]:
        for row in rows_of(failure.case, failure.exception):
            if row.part == "call" and failure.case:  # as it would be typed at a prompt
                yield from (">>> " + line.replace("\n", "\n... ") for line in failure.case.lines)
            else:
                yield from self._labelled(row.label, row.text or self._words("page.nothing"))

    def _labelled(self, key: str, text: str) -> Iterator[str]:
        for number, line in enumerate(text.split("\n")):
            yield f"{'' if number else self._words(key):<{_LABEL_WIDTH}} | {line}"
