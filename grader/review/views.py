"""What each page of the review shows."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Generic, TypeVar

from grader.outline import CheckOutline
from grader.publish.overview import alerts, class_alerts, ignored_files
from grader.report.feedback import CheckView, Feedback, TaskView, feedback_of
from grader.review.forms import check_named, student_named
from grader.review.misfits import unknown_checks
from grader.review.mistakes import cards_of, excerpts
from grader.review.owners import Suggestions
from grader.review.reusable import reusable_comments
from grader.run.entry_alerts import doubts
from grader.run.history import read_history
from grader.run.standing import Standing, Student, misfit_weights, stray_names

Query = Mapping[str, str]
Values = dict[str, Any]
Item = TypeVar("Item")

COPIES_A_PAGE = 50
_NAMES_A_PAGE = 200


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    number: int
    count: int


@dataclass(frozen=True)
class Answer:
    """One copy, on the page of one check."""

    student: Student
    task: TaskView
    check: CheckView
    sources: dict[str, str]

    @property
    def figures(self) -> list[str]:
        """What the task drew, on which a written answer often comments."""
        return list(dict.fromkeys(f for check in self.task.checks for f in check.verdict.figures))

    def lines_defining(self, file: str) -> set[int]:
        """Where the teacher should start reading, if the task is named after a definition."""
        start = re.compile(rf"(?:def|class)\s+{re.escape(self.task.outline.id)}\b")
        return {n for n, line in enumerate(self.sources[file].split("\n"), 1) if start.match(line)}


def _page(items: list[Item], size: int, query: Query, start: int = 0) -> Page[Item]:
    """The page that is asked for, or else the one with the item at `start`."""
    count, asked = max(1, ceil(len(items) / size)), query.get("page", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 9 else 1 + start // size
    number = min(count, max(1, number))
    return Page(items[(number - 1) * size : number * size], number, count)


def _one_per_copy(standing: Standing) -> list[Student]:
    handed_in = (student for student in standing.students if not student.digest.missing)
    return [s for s in handed_in if all(s.row.id < partner for partner in s.row.partners)]


def _feedback(standing: Standing, student: Student) -> Feedback:
    """The teacher sees what is withheld from the student."""
    policy = standing.decisions.policy.for_student(student.personal)
    policy = replace(policy, withhold=False, answers_released=True)
    found = standing.folder.findings_of(student.row)
    return feedback_of(standing.run.outline, found, student.mark, policy)


def _questions(standing: Standing) -> list[tuple[CheckOutline, list[Student]]]:
    """The checks to mark by hand, each with the copies that still wait."""
    copies = [student for student in _one_per_copy(standing) if not student.mark.final]
    found = (
        (c, [s for s in copies if s.waits_on(c.key)]) for _, c in standing.run.outline.checks()
    )
    return [(check, left) for check, left in found if left or check.kind == "manual"]


def _home(standing: Standing, query: Query) -> Values:
    page = _page(standing.students, _NAMES_A_PAGE, query)
    return {
        "alerts": class_alerts(standing),
        "doubts": doubts(standing),
        "ignored": ignored_files(standing),
        "questions": [
            (check, len(left), sorted({i for s in left for i in s.mark.checks[check.key].waived}))
            for check, left in _questions(standing)
        ],
        "page": page,
        "students": [(student, alerts(student)) for student in page.items],
    }


def _question(standing: Standing, query: Query) -> Values:
    check, copies = check_named(standing.run.outline, query["check"]), _one_per_copy(standing)
    key = check.key
    with standing.folder.locked():
        reusable = reusable_comments(standing, check)
    # Those who passed need no second look. Marking a copy must not move it to another page.
    copies = [s for s in copies if s.digest.statuses[key] != "passed" or key in s.personal.checks]
    copies.sort(key=lambda student: not student.is_left_to_teacher(key))
    first_waiting = next((at for at, student in enumerate(copies) if student.waits_on(key)), 0)
    page = _page(copies, COPIES_A_PAGE, query, first_waiting)

    def answer(student: Student) -> Answer:
        feedback = _feedback(standing, student)
        task, view = next((t, c) for t in feedback.tasks for c in t.checks if c.outline == check)
        return Answer(student, task, view, feedback.findings.sources)

    rank = {other.key: at for at, (_, other) in enumerate(standing.run.outline.checks())}
    unfinished = [other for other, left in _questions(standing) if left and other != check]
    return {
        "check": check,
        "page": page,
        "answers": list(map(answer, page.items)),
        "reusable": reusable,
        "next_check": min(unfinished, key=lambda other: rank[other.key] < rank[key], default=None),
    }


def _student(standing: Standing, query: Query) -> Values:
    student = student_named(standing, query["id"])
    around = [None, *standing.students, None]
    at = next(at for at, other in enumerate(around) if other is student)
    return {
        "student": student,
        "feedback": _feedback(standing, student),
        "alerts": alerts(student),
        "before": around[at - 1],
        "after": around[at + 1],
    }


def _owners(standing: Standing, query: Query) -> Values:
    ownerless = {row.copy for row in standing.run.rows if row.is_ownerless}
    copies = sorted(standing.run.copies, key=lambda copy: copy.id not in ownerless)
    page, suggestions = _page(copies, COPIES_A_PAGE, query), Suggestions(standing)
    cards = list(map(suggestions.card, page.items))
    return {
        "page": page,
        "unsettled": [card for card in cards if card.copy.id in ownerless],
        "settled": [card for card in cards if card.copy.id not in ownerless],
        "free": suggestions.free,
    }


def _entries(standing: Standing, query: Query) -> Values:
    run, decisions, unknown = standing.run, standing.decisions, unknown_checks(standing)
    in_doubt = [
        student
        for student in standing.students
        if student.outdated or student.lacks_chosen_file or set(student.misfits) - unknown.keys()
    ]
    return {
        "unknown": unknown,
        "strays": stray_names(run, decisions),
        "weights": [key for key in misfit_weights(run, decisions) if key not in unknown],
        "page": _page(in_doubt, COPIES_A_PAGE, query),
    }


def _history(standing: Standing, query: Query) -> Values:
    return {"page": _page(read_history(standing.folder)[::-1], COPIES_A_PAGE, query)}


VIEWS: dict[str, Callable[[Standing, Query], Values]] = {
    "home": _home,
    "question": _question,
    "student": _student,
    "owners": _owners,
    "mistakes": lambda standing, query: {
        "page": _page(cards_of(standing), COPIES_A_PAGE, query),
        "excerpts": excerpts,
    },
    "settings": lambda standing, query: {
        "misfits": misfit_weights(standing.run, standing.decisions)
    },
    "entries": _entries,
    "history": _history,
}
