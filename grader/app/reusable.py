"""The comments that a digit key reuses. Each keeps its digit for as long as it is in use."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import NamedTuple

from grader.classroom.gradebook import Gradebook
from grader.files import write_atomically
from grader.locale import Wording
from grader.model.outline import CheckOutline

_DIGITS = 9


class Reusable(NamedTuple):
    comment: str
    points: float | None

    def shown(self, words: Wording) -> dict[str, str]:
        points = "" if self.points is None else words.number(self.points, 4)
        return {"comment": self.comment, "points": points}


def reusable_comments(gradebook: Gradebook, check: CheckOutline) -> list[Reusable | None]:
    """Under the folder's lock. None stands for a digit that is free."""
    points: dict[str, list[float | None]] = {}
    for student in gradebook.students:
        if (entry := student.overrides.checks.get(check.key)) and entry.comment:
            points.setdefault(entry.comment, []).append(entry.points_on(check.most_points))
    path, stored = gradebook.folder.private / "shortcuts.json", dict[str, list[Reusable | None]]()
    with suppress(OSError, ValueError, TypeError, AttributeError):
        read = json.loads(path.read_bytes()).items()
        stored = {key: [slot and Reusable(*slot) for slot in slots] for key, slots in read}
    before = stored.get(check.key) or [None] * _DIGITS
    comments = [slot.comment if slot and slot.comment in points else None for slot in before]
    # A comment that is being typed or reworded takes the digit that it has just left.
    free = [at for at, comment in enumerate(comments) if comment is None]
    free.sort(key=lambda at: before[at] is None)
    for at, new in zip(free, [c for c in points if c not in comments], strict=False):
        comments[at] = new

    def slot_of(comment: str | None, old: Reusable | None) -> Reusable | None:
        if comment is None:
            return None
        is_kept = old and old.comment == comment and old.points in points[comment]
        return old if is_kept else Reusable(comment, points[comment][0])

    slots = list(map(slot_of, comments, before))
    if slots != before:
        write_atomically(path, json.dumps(stored | {check.key: slots}).encode())
    return slots
