"""What the class page shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean, median

from markupsafe import Markup

from grader.classroom.entries.alerts import entry_alerts, owner_alerts, some_of
from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.locale import Wording
from grader.message import Message
from grader.model.marks import days_late, deadline_of, mark
from grader.model.outline import CheckOutline, TaskOutline
from grader.model.results import Failure
from grader.reports.student.withheld import may_tell_answer
from grader.reports.whole_class.consensus import consensuses
from grader.reports.whole_class.disputes import disputes, disputes_alert
from grader.reports.whole_class.mistakes import Title, mistake_groups, result_of

_BARS = 10
_HARDEST = 6
_GROUPS = 40
_FINDINGS_READ = 60  # for hidden answers, since the page is written again at every entry


@dataclass(frozen=True)
class Bar:
    low: float
    high: float
    count: int


@dataclass(frozen=True)
class Rate:
    """How all who handed in fared on a check. The five counts add up to `count`."""

    task: TaskOutline
    check: CheckOutline
    passed: int
    failed: int
    not_started: int
    skipped: int
    waiting: int

    @property
    def count(self) -> int:
        return self.passed + self.failed + self.not_started + self.skipped + self.waiting


@dataclass(frozen=True)
class HiddenCase:
    """A failure that its students' own pages do not show."""

    task: TaskOutline
    check: CheckOutline
    failure: Failure
    students: list[MarkedStudent]

    @property
    def title(self) -> Title:
        """What tells it from the other failures of its check."""
        return result_of(self.failure) or (Message("mistakes.separator"), self.failure.reason)


def counted(gradebook: Gradebook) -> list[MarkedStudent]:
    """A submission without an owner may be someone's second, so it is in no figure."""
    return [student for student in gradebook.students if student.state != "unsettled"]


def summary(gradebook: Gradebook, language: str | None = None) -> Message:
    words, students = Wording(language or gradebook.run.language), counted(gradebook)
    scores = [s.mark.score for s in students if s.mark.score is not None]
    mean, middle = (words.number(of(scores)) if scores else "-" for of in (fmean, median))
    may_change = any(s.state not in ("final", "missing") for s in gradebook.students)
    key = "class.summary_so_far" if may_change else "class.summary"
    return Message.of(key, count=len(students), mean=mean, median=middle)


def alerts(student: MarkedStudent) -> list[Message]:
    messages = [*student.record.notices, *student.summary.alerts]
    if student.mark.days_late:
        messages.append(Message.of("class.late", days=student.mark.days_late))
    if student.outdated:
        messages.append(Message.of("class.outdated", checks=", ".join(student.outdated)))
    return messages


def class_alerts(gradebook: Gradebook) -> list[Message]:
    """What concerns no single student."""
    overrides, students = gradebook.overrides, gradebook.students
    messages = owner_alerts(gradebook) + entry_alerts(gradebook)
    if overrides.settings.late_penalty and not overrides.settings.deadline:
        messages.append(Message.of("class.no_deadline"))
    seem_late = [
        s.id
        for s in students
        if not (s.record.handed_in or s.overrides.handed_in or overrides.settings.file_dates)
        and days_late(s.record.file_date, deadline_of(overrides.settings, s.overrides))
    ]
    if seem_late:
        messages.append(Message.of("class.file_dates", names=some_of(seem_late)))
    return messages


def ignored_files(gradebook: Gradebook) -> Message | None:
    names = list(gradebook.run.ignored)
    return Message.of("class.ignored", names=some_of(names)) if names else None


class Overview:
    def __init__(self, gradebook: Gradebook) -> None:
        run, students = gradebook.run, gradebook.students
        self._words = Wording(run.language)
        self._marked = [s for s in counted(gradebook) if s.mark.score is not None]
        self._handed_in = [s for s in counted(gradebook) if not s.summary.missing]
        self.outline, self.isolation = run.outline, run.isolation
        self.settings = gradebook.overrides.settings
        self.ignored = ignored_files(gradebook)
        blank = mark(run.outline, None, self.settings)
        self.summary = summary(gradebook)
        self.not_counted = len(students) - len(self._marked)
        self.out_of = blank.out_of
        self.columns = [(task, blank.of_task(task)[1]) for task in run.outline.tasks]
        self.attention = [(student, found) for student in students if (found := alerts(student))]
        self.alerts = class_alerts(gradebook)
        self.consensuses, self.disputes = consensuses(gradebook), disputes(gradebook)
        self.disputes_alert = disputes_alert(self.disputes)
        self.groups = mistake_groups(students, run.outline)[:_GROUPS]
        self.hidden_keys = {check.key for _, check in run.outline.checks() if check.hidden}
        self.hidden_cases, self.more_hidden_cases = self._hidden_cases(gradebook)
        self.not_started = [
            (task, idle)
            for task in run.outline.tasks
            if (idle := [s for s in self._handed_in if _is_untouched(s, task)])
        ]
        self.missing = [student for student in students if student.state == "missing"]
        self.hardest = self._hardest()
        self.spread = self._spread()
        self._cell = cache(self._render_cell)  # a large class repeats the same few cells
        self.rows = [(student, self._cells(student)) for student in students]
        self.means = list(self._means())

    def _means(self) -> Iterator[str]:
        scores = [student.mark.score or 0 for student in self._marked]
        yield self._mean(scores, not all(student.mark.final for student in self._marked))
        marks = [student.mark for student in self._marked if not student.summary.missing]
        for task in self.outline.tasks:
            points = [own.of_task(task)[0] for own in marks]
            yield self._mean(points, any(own.is_open(task) for own in marks))

    def _mean(self, values: list[float], is_open: bool) -> str:
        return _starred(self._words.number(fmean(values)), is_open) if values else "-"

    def _hardest(self) -> list[Rate]:
        """By the share that lost points. A task that nobody began takes one line only."""
        rates, untried = [], set()
        for task, check in self.outline.checks():
            rate = self._rate(task, check)
            if not self.settings.weights.get(check.key, check.points):
                continue
            if rate.failed or (rate.not_started and task.id not in untried):
                rates.append(rate)
            if rate.not_started:
                untried.add(task.id)
        rates.sort(key=lambda rate: (-(rate.count - rate.passed - rate.waiting), -rate.failed))
        return rates[:_HARDEST]

    def _rate(self, task: TaskOutline, check: CheckOutline) -> Rate:
        def outcome(student: MarkedStudent) -> str:
            own = student.mark.checks[check.key]
            if own.status in ("pending", "error"):
                return "waiting"
            if own.points > 0 and own.points >= own.max_points / 2:  # a fair share, by hand
                return "passed"
            is_idle = own.status != "passed" and _is_untouched(student, task)
            return "not_started" if is_idle else own.status

        tally = Counter(map(outcome, self._handed_in))
        kinds = ("passed", "failed", "not_started", "skipped", "waiting")
        return Rate(task, check, *(tally[kind] for kind in kinds))

    def _hidden_cases(self, gradebook: Gradebook) -> tuple[list[HiddenCase], bool]:
        """And whether there are more, which only the review shows."""
        hidden = [(task, check) for task, check in self.outline.checks() if check.hidden]
        failing = [
            student
            for student in gradebook.students
            if any(
                student.summary.statuses.get(check.key) in ("failed", "pending")
                and task.id not in student.summary.to_do
                for task, check in hidden
            )
        ]
        if self.settings.answers_released and not self.settings.withhold:
            failing = []
        cases: dict[tuple[int, str], HiddenCase] = {}
        for student in failing[:_FINDINGS_READ]:
            found = gradebook.folder.findings_of(student.record)
            for rank, (task, check) in enumerate(hidden):
                verdict = found.tasks[task.id].verdicts[check.id]
                if verdict.failure and (self.settings.withhold or may_tell_answer(check, verdict)):
                    failure = replace(verdict.failure, places=())
                    key = rank, repr((failure.reason, failure.case, failure.exception))
                    case = cases.setdefault(key, HiddenCase(task, check, failure, []))
                    case.students.append(student)
        return [cases[key] for key in sorted(cases)], len(failing) > _FINDINGS_READ

    def _spread(self) -> list[Bar]:
        width, counts = self.out_of / _BARS, [0] * _BARS
        for student in self._marked:
            counts[min(_BARS - 1, int(round((student.mark.score or 0) / (width or 1), 6)))] += 1
        return [
            Bar(index * width, (index + 1) * width, count) for index, count in enumerate(counts)
        ]

    def _cells(self, student: MarkedStudent) -> Markup:
        own, tasks = student.mark, self.outline.tasks
        if student.summary.missing:
            return Markup('<td data-v="-1"></td>' * len(tasks))
        cells = (
            self._cell(*own.of_task(task), own.is_open(task), _is_untouched(student, task))
            for task in tasks
        )
        return Markup("".join(cells))

    def _render_cell(self, points: float, most: float, is_open: bool, is_untouched: bool) -> str:
        if is_open:
            text, style = _starred(self._words.number(points) if points else "", True), "open"
        elif is_untouched:
            text, style = "\N{EN DASH}", "idle"
        else:
            share = points / most if most else 1
            heat = 4 if share >= 1 else 0 if share <= 0 else 1 + int(share * 3)
            text, style = self._words.number(points), f"h{heat}"
        return f'<td data-v="{points:g}" class="{style}">{text}</td>'


def _is_untouched(student: MarkedStudent, task: TaskOutline) -> bool:
    """No code was written for a task whose points need some, and the teacher has given none."""
    needs_code = any(check.points and not check.by_teacher for check in task.checks)
    return needs_code and task.id in student.summary.to_do and not student.mark.of_task(task)[0]


def _starred(text: str, is_open: bool) -> str:
    return f"{text}*" if is_open else text
