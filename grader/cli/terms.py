"""The options of `grader grade` that are remembered in `teacher.json`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.classroom.enrolment import record_named, student_overrides_of, with_student_overrides
from grader.classroom.entries.settings import is_none, with_settings
from grader.classroom.intake.dates import parse_date
from grader.classroom.intake.names import Lookalikes
from grader.classroom.store.records import StudentRecord
from grader.cli.common import option
from grader.errors import UsageError
from grader.model.overrides import Overrides
from grader.model.results import Message

_OPTIONS = (
    option("--class-list", metavar="FILE"),
    option("--deadline", metavar="DATE"),
    option("--late", metavar="N|N%"),
    option("--extension", metavar="NAME=DATE", multiple=True),
    option("--commit", metavar="NAME=HASH", multiple=True, help="help.student_commit"),
    option("--file-dates/--no-file-dates", default=None, help="help.file_dates"),
    option("--out-of", metavar="N"),
    option("--round", "rounding", metavar="STEP"),
    option("--withhold/--no-withhold", default=None, help="help.withhold"),
    option(
        "--release-answers/--no-release-answers",
        "answers_released",
        default=None,
        help="help.answers_released",
    ),
)


def terms_options(function: Callable[..., Any]) -> Any:
    for decorate in reversed(_OPTIONS):
        function = decorate(function)
    return function


@dataclass(frozen=True)
class Terms:
    """None, or nothing, leaves a setting as it was."""

    class_list: str | None
    deadline: str | None
    late: str | None
    extension: Sequence[str]
    commit: Sequence[str]
    file_dates: bool | None
    out_of: str | None
    rounding: str | None
    withhold: bool | None
    answers_released: bool | None

    def for_class(self, overrides: Overrides, language: str) -> Overrides:
        if self.class_list is not None:
            path = None if is_none(self.class_list) else str(Path(self.class_list).resolve())
            overrides = replace(overrides, class_list=path)
        return with_settings(overrides, vars(self), language)

    def for_students(
        self, overrides: Overrides, records: list[StudentRecord], language: str
    ) -> Overrides:
        for flag, field, typed in (
            *(("--extension", "deadline", text) for text in self.extension),
            *(("--commit", "commit", text) for text in self.commit),
        ):
            name, equals, text = typed.rpartition("=")
            if not equals:
                raise UsageError(Message.of("teacher.no_equals", option=flag, text=typed))
            value = None if is_none(text) else text.strip()
            record = _student(name.strip(), records)
            student_overrides = student_overrides_of(overrides, record)
            if field == "deadline":
                student_overrides = replace(
                    student_overrides, deadline=value and parse_date(value, language)
                )
            else:
                student_overrides = replace(student_overrides, commit=value)
            overrides = with_student_overrides(overrides, record, student_overrides)
        return overrides


def _student(name: str, records: list[StudentRecord]) -> StudentRecord:
    found = record_named(name, records)
    if found is None:
        close = ", ".join(Lookalikes(record.id for record in records).of(name)) or "-"
        raise UsageError(Message.of("teacher.no_student", name=name, close=close))
    return found
