"""The settings that can be given when a class is graded. `teacher.json` remembers them."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.enrolment import record_named, student_overrides_of, with_student_overrides
from grader.classroom.entries.settings import is_none, with_settings
from grader.classroom.intake.dates import parse_date
from grader.classroom.intake.names import Lookalikes
from grader.classroom.store.records import StudentRecord
from grader.errors import UsageError
from grader.message import Message
from grader.model.overrides import Overrides


@dataclass(frozen=True, kw_only=True)
class SettingChanges:
    """Values are written as on the command line. None leaves one as it was; "none" removes it."""

    class_list: str | os.PathLike[str] | None = None
    deadline: str | None = None
    late: str | float | None = None
    out_of: str | float | None = None
    rounding: str | float | None = None
    file_dates: bool | None = None
    withhold: bool | None = None
    answers_released: bool | None = None
    extensions: Mapping[str, str] = field(default_factory=dict)  # a date for each student named
    commits: Mapping[str, str] = field(default_factory=dict)

    def for_class(self, overrides: Overrides, language: str) -> Overrides:
        if self.class_list is not None:
            path = os.fspath(self.class_list)
            class_list = None if is_none(path) else str(Path(path).resolve())
            overrides = replace(overrides, class_list=class_list)
        given = {name: value for name, value in vars(self).items() if value is not None}
        typed = {k: v if isinstance(v, bool) else str(v) for k, v in given.items()}
        return with_settings(overrides, typed, language)

    def for_students(
        self, overrides: Overrides, records: Sequence[StudentRecord], language: str
    ) -> Overrides:
        for name, text in self.extensions.items():
            record = _student(name, records)
            date = None if is_none(text) else parse_date(text.strip(), language)
            own = replace(student_overrides_of(overrides, record), deadline=date)
            overrides = with_student_overrides(overrides, record, own)
        for name, text in self.commits.items():
            record = _student(name, records)
            commit = None if is_none(text) else text.strip()
            own = replace(student_overrides_of(overrides, record), commit=commit)
            overrides = with_student_overrides(overrides, record, own)
        return overrides


def _student(name: str, records: Sequence[StudentRecord]) -> StudentRecord:
    found = record_named(name, records)
    if found is None:
        close = ", ".join(Lookalikes(record.id for record in records).of(name)) or "-"
        raise UsageError(Message.of("teacher.no_student", name=name, close=close))
    return found
