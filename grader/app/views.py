"""What each page of the review shows."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Generic, TypeVar

from grader.app.forms import check_named, student_named
from grader.app.misfits import unknown_checks
from grader.app.mistakes import cards_of, excerpts
from grader.app.owners import Suggestions
from grader.app.questions import question_cards, why_unwritable
from grader.app.reusable import reusable_comments
from grader.classroom.entries.alerts import doubts, owner_alerts
from grader.classroom.gradebook import Gradebook, MarkedStudent, misfit_weights, stray_names
from grader.classroom.store.history import read_history
from grader.model.outline import CheckOutline
from grader.reports.student.feedback import CheckView, Feedback, TaskView, feedback_of
from grader.reports.whole_class.consensus import consensuses
from grader.reports.whole_class.disputes import disputes, disputes_alert, questions_holding
from grader.reports.whole_class.overview import alerts, class_alerts, ignored_files

Query = Mapping[str, str]
Values = dict[str, Any]
Item = TypeVar("Item")

SUBMISSIONS_A_PAGE = 50
_NAMES_A_PAGE = 200


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    number: int
    count: int


@dataclass(frozen=True)
class Answer:
    """One submission, on the page of one check."""

    student: MarkedStudent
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


def _one_per_submission(gradebook: Gradebook) -> list[MarkedStudent]:
    handed_in = (student for student in gradebook.students if not student.summary.missing)
    return [s for s in handed_in if all(s.id < partner for partner in s.record.partners)]


def _feedback(gradebook: Gradebook, student: MarkedStudent) -> Feedback:
    """The teacher sees what is withheld from the student."""
    settings = gradebook.overrides.settings.for_student(student.overrides)
    settings = replace(settings, withhold=False, answers_released=True)
    found = gradebook.folder.findings_of(student.record)
    return feedback_of(gradebook.run.outline, found, student.mark, settings)


def _questions(gradebook: Gradebook) -> list[tuple[CheckOutline, list[MarkedStudent]]]:
    """The checks to mark by hand, each with the submissions that still wait."""
    submissions = [student for student in _one_per_submission(gradebook) if not student.mark.final]
    found = (
        (c, [s for s in submissions if s.waits_on(c.key) and not questions_holding(s, task, c)])
        for task, c in gradebook.run.outline.checks()
    )
    return [(check, left) for check, left in found if left or check.by_teacher]


def _home(gradebook: Gradebook, query: Query) -> Values:
    page = _page(gradebook.students, _NAMES_A_PAGE, query)
    disputed = disputes(gradebook)
    return {
        "consensuses": consensuses(gradebook),
        "disputes_alert": disputes_alert(disputed) if disputed else None,
        "alerts": class_alerts(gradebook),
        "about_owners": owner_alerts(gradebook),
        "doubts": doubts(gradebook),
        "ignored": ignored_files(gradebook),
        "questions": [
            (check, len(left), sorted({i for s in left for i in s.mark.checks[check.key].waived}))
            for check, left in _questions(gradebook)
        ],
        "page": page,
        "students": [(student, alerts(student)) for student in page.items],
    }


def _question(gradebook: Gradebook, query: Query) -> Values:
    check, submissions = (
        check_named(gradebook.run.outline, query["check"]),
        _one_per_submission(gradebook),
    )
    key = check.key
    with gradebook.folder.locked():
        reusable = reusable_comments(gradebook, check)
    # Those who passed need no second look. Marking one must not move it to another page.
    submissions = [
        s for s in submissions if s.summary.statuses[key] != "passed" or key in s.overrides.checks
    ]
    submissions.sort(key=lambda student: not student.is_left_to_teacher(key))
    first_waiting = next((at for at, student in enumerate(submissions) if student.waits_on(key)), 0)
    page = _page(submissions, SUBMISSIONS_A_PAGE, query, first_waiting)

    def answer(student: MarkedStudent) -> Answer:
        feedback = _feedback(gradebook, student)
        task, view = next((t, c) for t in feedback.tasks for c in t.checks if c.outline == check)
        return Answer(student, task, view, feedback.findings.sources)

    rank = {other.key: at for at, (_, other) in enumerate(gradebook.run.outline.checks())}
    unfinished = [other for other, left in _questions(gradebook) if left and other != check]
    return {
        "check": check,
        "page": page,
        "answers": list(map(answer, page.items)),
        "reusable": reusable,
        "next_check": min(unfinished, key=lambda other: rank[other.key] < rank[key], default=None),
    }


def _student(gradebook: Gradebook, query: Query) -> Values:
    student = student_named(gradebook, query["id"])
    around = [None, *gradebook.students, None]
    at = next(at for at, other in enumerate(around) if other is student)
    return {
        "student": student,
        "feedback": _feedback(gradebook, student),
        "alerts": alerts(student),
        "before": around[at - 1],
        "after": around[at + 1],
    }


def _owners(gradebook: Gradebook, query: Query) -> Values:
    ownerless = {record.submission for record in gradebook.run.students if record.is_ownerless}
    submissions = sorted(
        gradebook.run.submissions, key=lambda submission: submission.id not in ownerless
    )
    page, suggestions = _page(submissions, SUBMISSIONS_A_PAGE, query), Suggestions(gradebook)
    cards = list(map(suggestions.card, page.items))
    return {
        "page": page,
        "unsettled": [card for card in cards if card.submission.id in ownerless],
        "settled": [card for card in cards if card.submission.id not in ownerless],
        "free": suggestions.free,
    }


def _entries(gradebook: Gradebook, query: Query) -> Values:
    run, overrides, unknown = gradebook.run, gradebook.overrides, unknown_checks(gradebook)
    in_doubt = [
        student
        for student in gradebook.students
        if student.outdated or student.lacks_chosen_file or set(student.misfits) - unknown.keys()
    ]
    return {
        "unknown": unknown,
        "strays": stray_names(run, overrides),
        "weights": [key for key in misfit_weights(run, overrides) if key not in unknown],
        "page": _page(in_doubt, SUBMISSIONS_A_PAGE, query),
    }


def _open_questions(gradebook: Gradebook, query: Query) -> Values:
    return {
        "cards": question_cards(gradebook),
        "unwritable": why_unwritable(gradebook),
        "names": {student.id for student in gradebook.students},
    }


def _history(gradebook: Gradebook, query: Query) -> Values:
    return {"page": _page(read_history(gradebook.folder)[::-1], SUBMISSIONS_A_PAGE, query)}


VIEWS: dict[str, Callable[[Gradebook, Query], Values]] = {
    "home": _home,
    "question": _question,
    "questions": _open_questions,
    "student": _student,
    "owners": _owners,
    "mistakes": lambda gradebook, query: {
        "page": _page(cards_of(gradebook), SUBMISSIONS_A_PAGE, query),
        "excerpts": excerpts,
    },
    "settings": lambda gradebook, query: {
        "misfits": misfit_weights(gradebook.run, gradebook.overrides)
    },
    "entries": _entries,
    "history": _history,
}
