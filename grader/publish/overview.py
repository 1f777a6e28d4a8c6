"""What the class page shows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import fmean, median

from markupsafe import Markup

from grader.findings import Failure, Message
from grader.marks import days_late, deadline_of, mark
from grader.messages import Wording
from grader.outline import CheckOutline, TaskOutline
from grader.report.feedback import mistake_group
from grader.run.standing import Standing, Student

_BARS = 10
_HARDEST = 6
_GROUPS = 40


@dataclass(frozen=True)
class Bar:
    low: float
    high: float
    count: int


@dataclass(frozen=True)
class Rate:
    task: TaskOutline
    check: CheckOutline
    passed: int
    count: int


@dataclass(frozen=True)
class Group:
    key: str
    task: str
    failure: Failure
    students: list[Student]


def summary(standing: Standing, language: str | None = None) -> Message:
    words, students = Wording(language or standing.run.language), standing.students
    scores = [s.mark.score for s in students if s.mark.score is not None]
    mean, middle = (words.number(of(scores)) if scores else "-" for of in (fmean, median))
    may_change = any(s.state not in ("final", "missing") for s in students)
    key = "class.summary_so_far" if may_change else "class.summary"
    count = sum(student.state != "unsettled" for student in students)
    return Message.of(key, count=count, mean=mean, median=middle)


def mistake_groups(students: list[Student]) -> list[Group]:
    """The commonest first."""
    groups: dict[str, Group] = {}
    for student in students:
        for slip in student.digest.slips:
            key, task = mistake_group(slip.check, slip.failure), slip.check.partition("/")[0]
            groups.setdefault(key, Group(key, task, slip.failure, [])).students.append(student)
    return sorted(groups.values(), key=lambda group: -len(group.students))[:_GROUPS]


def alerts(student: Student) -> list[Message]:
    messages = [*student.row.notices, *student.digest.alerts]
    if student.mark.days_late:
        messages.append(Message.of("class.late", days=student.mark.days_late))
    if student.outdated:
        messages.append(Message.of("class.outdated", checks=", ".join(student.outdated)))
    return messages


def owner_alerts(standing: Standing) -> list[Message]:
    copies, students = standing.names("unsettled"), standing.names("unmatched")
    named = {"class.unsettled": copies, "class.unmatched": students}
    return [Message.of(key, names=some_of(names)) for key, names in named.items() if names]


def class_alerts(standing: Standing) -> list[Message]:
    """What concerns no single student."""
    decisions, students, run = standing.decisions, standing.students, standing.run
    messages = owner_alerts(standing)
    known = {key for row in (*run.rows, *run.copies) for key in row.keys}
    if strays := [key for key in decisions.students if key not in known]:
        messages.append(Message.of("class.strays", names=some_of(strays)))
    if decisions.policy.late_penalty and not decisions.policy.deadline:
        messages.append(Message.of("class.no_deadline"))
    seem_late = [
        s.row.id
        for s in students
        if not (s.row.handed_in or s.personal.handed_in or decisions.policy.file_dates)
        and days_late(s.row.file_date, deadline_of(decisions.policy, s.personal))
    ]
    if seem_late:
        messages.append(Message.of("class.file_dates", names=some_of(seem_late)))
    return messages


def ignored_files(standing: Standing) -> Message | None:
    names = list(standing.run.ignored)
    return Message.of("class.ignored", names=some_of(names)) if names else None


def some_of(names: list[str]) -> str:
    return ", ".join(names[:10]) + f" (+{len(names) - 10})" * (len(names) > 10)


class Overview:
    def __init__(self, standing: Standing) -> None:
        run, students = standing.run, standing.students
        self._words = Wording(run.language)
        self._marked = [student for student in students if student.mark.score is not None]
        self.outline, self.isolation = run.outline, run.isolation
        self.ignored = ignored_files(standing)
        blank = mark(run.outline, None, standing.decisions.policy)
        self.summary = summary(standing)
        self.out_of = blank.out_of
        self.columns = [(task, blank.of_task(task)[1]) for task in run.outline.tasks]
        self.attention = [(student, found) for student in students if (found := alerts(student))]
        self.alerts = class_alerts(standing)
        self.groups = mistake_groups(students)
        self.hardest = sorted(self._rates(), key=lambda rate: rate.passed / rate.count)[:_HARDEST]
        self.spread = self._spread()
        self._cell = cache(self._render_cell)  # a large class repeats the same few cells
        self.rows = [(student, self._cells(student)) for student in students]
        self.means = [fmean([student.mark.score or 0 for student in self._marked] or [0])]
        marks = [student.mark for student in self._marked if not student.digest.missing]
        self.means += [
            fmean([m.of_task(task)[0] for m in marks] or [0]) for task in run.outline.tasks
        ]

    def _rates(self) -> Iterator[Rate]:
        """Among those on whom the check was run."""
        for task, check in self.outline.checks():
            tried = (s for s in self._marked if task.id not in s.digest.to_do)
            statuses = [student.mark.checks[check.key].status for student in tried]
            passed, failed = statuses.count("passed"), statuses.count("failed")
            if failed and check.points:
                yield Rate(task, check, passed, passed + failed)

    def _spread(self) -> list[Bar]:
        width, counts = self.out_of / _BARS, [0] * _BARS
        for student in self._marked:
            counts[min(_BARS - 1, int(round((student.mark.score or 0) / (width or 1), 6)))] += 1
        return [
            Bar(index * width, (index + 1) * width, count) for index, count in enumerate(counts)
        ]

    def _cells(self, student: Student) -> Markup:
        own, tasks = student.mark, self.outline.tasks
        if student.digest.missing:
            return Markup('<td data-v="-1"></td>' * len(tasks))
        return Markup("".join(self._cell(*own.of_task(task), own.is_open(task)) for task in tasks))

    def _render_cell(self, points: float, most: float, is_open: bool) -> str:
        share = points / most if most else 1
        heat = 4 if share >= 1 else 0 if share <= 0 else 1 + int(share * 3)
        text = (self._words.number(points) if points or not is_open else "") + "*" * is_open
        return f'<td data-v="{points:g}" class="{"open" if is_open else f"h{heat}"}">{text}</td>'
