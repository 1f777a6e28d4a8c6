"""Entries and their changes, in the teacher's words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from grader.classroom.intake.dates import shown_date
from grader.classroom.store.history import Change, changes_between
from grader.locale import Wording
from grader.model.overrides import Overrides, StudentOverrides

# By key of `teacher.json`. The others are the grader's own bookkeeping.
_SETTINGS = {
    "deadline": "review.deadline",
    "late_penalty": "history.late",
    "late_in_percent": "history.percent",
    "file_dates": "history.file_dates",
    "out_of": "page.out_of",
    "rounding": "review.rounding",
    "withhold": "history.withhold",
    "answers_released": "history.answers_released",
    "weights": "history.weight",
    "group_comments": "history.group",
}
_STUDENT_OVERRIDES = {
    "checks": "",
    "mark": "history.mark",
    "comment": "review.overall",
    "comment_work": "review.overall",
    "deadline": "review.extension",
    "handed_in": "review.handed_in",
    "file": "review.file",
    "commit": "history.commit",
    "left_out_of": "history.left_out",
}


class Line(NamedTuple):
    subject: str
    before: str
    after: str


def lines_of(changes: Iterable[Change], words: Wording) -> list[Line]:
    lines: dict[str, Line] = {}
    for change in changes:
        if subject := _subject(change.place, words):
            field = change.place[2] if change.place[0] == "students" else change.place[-1]
            before, after = (_value(field, v, words) for v in (change.before, change.after))
            if before == after:  # only the work that it is about has changed
                before, after = "", words("history.confirmed")
            key = subject if field in ("comment", "comment_work") else repr(change.place)
            if field != "comment_work" or key not in lines:
                lines[key] = Line(subject, before, after)
    return list(lines.values())


def entries_in(student_overrides: StudentOverrides, words: Wording) -> list[Line]:
    lines = lines_of(
        changes_between(Overrides(), Overrides(students={"": student_overrides})), words
    )
    return [line._replace(subject=line.subject.lstrip(" ·")) for line in lines]


def _subject(place: tuple[str, ...], words: Wording) -> str | None:
    section, *rest = place
    if section == "students":
        label = _STUDENT_OVERRIDES.get(rest[1])
        return f"{rest[0]} · {words(label) if label else rest[-1]}"
    if section == "owners":
        return words("history.owners", copy=rest[0])
    if section == "class_list":
        return words("history.class_list")
    if rest[0] not in _SETTINGS:
        return None
    detail = rest[1].partition("/")[0] if rest[0] == "group_comments" else "".join(rest[1:])
    return " · ".join(filter(None, (words(_SETTINGS[rest[0]]), detail)))


def _value(field: str, value: Any, words: Wording) -> str:
    if value is None or field == "comment_work":
        return ""
    if field in ("deadline", "handed_in") and isinstance(value, str):
        return shown_date(value)
    if field == "left_out_of":
        return ", ".join(group.partition("/")[0] for group in value)
    if isinstance(value, bool):
        return words("history.yes" if value else "history.no")
    if isinstance(value, int | float):
        return words.number(value, 4)
    if isinstance(value, list):
        return ", ".join(value) or words("review.aside")
    if isinstance(value, dict):
        numbers = [words.number(value[key], 4) for key in ("points", "out_of") if key in value]
        return " · ".join(filter(None, (" / ".join(numbers), value.get("comment"))))
    return str(value)
