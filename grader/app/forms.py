"""What each form shows, so that a page left open never writes old values over new ones.

A form comes back with `seen`, the values that it was drawn with. A field that still has that
value was not touched. One that was touched is saved only if nobody else has changed it since.
"""

from __future__ import annotations

import json
from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from grader.classroom.entries.settings import SWITCHES
from grader.classroom.gradebook import WHOLE_MARK, Gradebook, MarkedStudent
from grader.classroom.intake.dates import shown_date
from grader.errors import UsageError
from grader.locale import Wording
from grader.message import Message
from grader.model.outline import CheckOutline, Outline
from grader.model.overrides import ManualPoints

Form = MultiDict[str, str]
Fields = dict[str, str]

GONE = Message.of("review.gone")
_BOXES = (*SWITCHES, "receives")  # a browser sends nothing for a box that is not ticked
_STATE = "state"  # no field of the form: what its buttons act on


class StaleError(UsageError):
    def __init__(self, message: Message, fields: Fields, is_touched: bool) -> None:
        super().__init__(message)
        self.fields, self.is_touched = fields, is_touched


def student_named(gradebook: Gradebook, name: str) -> MarkedStudent:
    found = next((student for student in gradebook.students if student.id == name), None)
    if found is None:
        raise UsageError(GONE)
    return found


def check_named(outline: Outline, key: str) -> CheckOutline:
    found = next((check for _, check in outline.checks() if check.key == key), None)
    if found is None:
        raise UsageError(GONE)
    return found


def scale_of(gradebook: Gradebook, student: MarkedStudent, key: str) -> float:
    if key == WHOLE_MARK:
        return student.mark.out_of
    return check_named(gradebook.run.outline, key).most_points


def fields_of(gradebook: Gradebook, kind: str, about: Mapping[str, str], words: Wording) -> Fields:
    """`about` holds the form's hidden fields, which say what it is about."""
    settings = gradebook.overrides.settings

    def number(value: float | None) -> str:
        return "" if value is None else words.number(value, 4)

    def box(is_ticked: bool) -> str:
        return "on" if is_ticked else ""

    if kind == "points":
        student, key = student_named(gradebook, about["student"]), about["check"]
        entered, scale = student.overrides, scale_of(gradebook, student, key)
        entry = (entered.mark if key == WHOLE_MARK else entered.checks.get(key)) or ManualPoints()
        points = entry.points if key in student.misfits else entry.points_on(scale)
        return {"points": number(points), "comment": entry.comment}
    if kind == "student":
        entered = student_named(gradebook, about["student"]).overrides
        dates = {"deadline": entered.deadline, "handed_in": entered.handed_in}
        fields = {"comment": entered.comment, "file": entered.file or ""}
        return fields | {name: shown_date(date) for name, date in dates.items()}
    if kind == "group" and "student" in about:
        entered = student_named(gradebook, about["student"]).overrides
        return {"receives": box(about["group"] not in entered.left_out_of)}
    if kind == "group":
        return {"comment": settings.group_comments.get(about["group"], "")}
    if kind == "weight":
        return {"weight": number(settings.weights.get(about["check"]))}
    if kind == "policy":
        unit = "%" if settings.late_in_percent else ""
        return {
            "deadline": shown_date(settings.deadline),
            "late": number(settings.late_penalty) + unit if settings.late_penalty else "",
            "out_of": number(settings.out_of),
            "rounding": number(settings.rounding),
        } | {name: box(getattr(settings, name)) for name in SWITCHES}
    if kind == "owners":
        names = gradebook.overrides.owners.get(about["copy"])
        return {_STATE: "" if names is None else " · ".join(names) or words("review.aside")}
    return {}


def up_to_date(form: Form, now: Fields) -> Form:
    """The form with the present value of each field that was not touched."""
    if not form.get("seen"):
        return form
    seen = _seen(form)
    names = [name for name in now if name in seen and (name in form or name in _BOXES)]
    touched = [name for name in names if _differ(form.get(name, ""), seen[name])]
    changed = [name for name in names if _differ(now[name], seen[name])]
    clashes = [n for n in touched if n in changed and _differ(form.get(n, ""), now[n])]
    if _STATE in now and _differ(now[_STATE], seen.get(_STATE, "")):
        raise StaleError(Message.of("review.stale_page"), now, is_touched=False)
    if changed and not touched:  # it would confirm what the teacher has not seen
        raise StaleError(Message.of("review.stale_shown"), now, is_touched=False)
    if clashes:
        values = " · ".join(now[name] or "∅" for name in clashes)
        raise StaleError(Message.of("review.stale", values=values), now, is_touched=True)
    merged = form.copy()
    for name in (name for name in names if name not in touched):
        merged[name] = now[name]
        if name in _BOXES and not now[name]:
            del merged[name]
    return merged


def _seen(form: Form) -> Fields:
    try:
        return {name: str(value) for name, value in json.loads(form["seen"]).items()}
    except (ValueError, AttributeError) as error:
        raise UsageError(GONE) from error


def _differ(first: str, second: str) -> bool:
    """A browser changes line breaks, and drops them from a field of one line."""
    return first.replace("\r", "").strip() not in (second.strip(), second.replace("\n", "").strip())
