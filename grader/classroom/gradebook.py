"""Where a run stands: its students' digests and marks, under the teacher's latest decisions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from grader.classroom.enrolment import enrolled, student_overrides_of
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.records import ResultSummary, RunRecord, StudentRecord
from grader.errors import UsageError
from grader.model.marks import Mark, mark
from grader.model.overrides import ManualPoints, Overrides, StudentOverrides
from grader.model.results import Message

WHOLE_MARK = "mark"  # no check has this key, which lacks a slash
COMMENT = "comment"  # the overall one

# `unsettled` is a copy without its owner; `unmatched`, a student whose copy it may be.
State = Literal["final", "provisional", "no_mark", "missing", "unsettled", "unmatched"]

_NOTHING = ResultSummary("", "", {}, missing=True)


@dataclass(frozen=True)
class MarkedStudent:
    record: StudentRecord
    summary: ResultSummary
    overrides: StudentOverrides
    mark: Mark
    misfits: tuple[str, ...] = ()  # entries for no check, or with more points than it is worth
    strays: tuple[str, ...] = ()  # names with entries and no student, which may be this one's

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def work(self) -> str:
        """What an entry records of the work that the teacher saw."""
        return f"{self.summary.work}/{self.overrides.file or ''}" if self.summary.work else "none"

    def is_current(self, work: str) -> bool:
        """An entry typed into `teacher.json` names no work, and an older one no file."""
        return work in ("", self.summary.work, self.work)

    @property
    def outdated(self) -> list[str]:
        """What was entered on work that has been replaced since, or on another file."""
        entries = entries_of(self.overrides).items()
        return [key for key, entry in entries if not self.is_current(entry.work)]

    @property
    def lacks_chosen_file(self) -> bool:
        return self.overrides.file == self.summary.unknown_file != ""

    @property
    def state(self) -> State:
        if self.mark.owner_in_doubt:
            return "unsettled" if self.record.submission else "unmatched"
        if self.mark.score is None:
            return "missing" if self.summary.missing and not self.mark.to_confirm else "no_mark"
        return "final" if self.mark.final else "provisional"

    @property
    def waits(self) -> bool:
        """For points that the teacher has yet to give, or to confirm."""
        return self.state in ("provisional", "no_mark")

    def is_left_to_teacher(self, key: str) -> bool:
        """Whether the grader gave no verdict on that check. It stays so once it is marked."""
        waived = self.mark.checks[key].waived
        return bool(waived) or self.summary.statuses.get(key) in ("pending", "error")

    def waits_on(self, key: str) -> bool:
        whole = self.overrides.mark
        return self.mark.checks[key].is_open and not (whole and whole.points is not None)


def entries_of(student_overrides: StudentOverrides) -> dict[str, ManualPoints]:
    """All that judges the work: points by check, the whole mark and the overall comment."""
    entries = dict(student_overrides.checks)
    if student_overrides.mark:
        entries[WHOLE_MARK] = student_overrides.mark
    if student_overrides.comment:
        entries[COMMENT] = ManualPoints(
            None, student_overrides.comment, student_overrides.comment_work
        )
    return entries


def stray_names(run: RunRecord, overrides: Overrides) -> list[str]:
    """Names under which there are entries, and no student."""
    known = {key for record in (*run.students, *run.submissions) for key in record.keys}
    set_aside = {submission for submission, names in overrides.owners.items() if not names}
    return [key for key in overrides.students if key not in known and key not in set_aside]


def misfit_weights(run: RunRecord, overrides: Overrides) -> list[str]:
    """Weights for no check, or for one whose own points have changed since."""
    points, settings = (
        {check.key: check.points for _, check in run.outline.checks()},
        overrides.settings,
    )

    def fits(key: str, weight: float) -> bool:
        if key not in points:
            return run.leaves_out(key)
        return weight == 0 or points[key] in (weight, settings.weights_on.get(key, points[key]))

    return [key for key, weight in settings.weights.items() if not fits(key, weight)]


class Marking:
    """Gives the students of a run their marks. An entry in doubt holds a mark open."""

    def __init__(self, run: RunRecord, overrides: Overrides) -> None:
        self._run, self._overrides = run, overrides
        self._most = {check.key: check.most_points for _, check in run.outline.checks()}
        self._weights_fit = not misfit_weights(run, overrides)
        self._strays = stray_names(run, overrides) if run.newcomers else []
        # What every mark depends on.
        self.basis = overrides.settings, self._weights_fit, self._strays

    def student(self, record: StudentRecord, summary: ResultSummary | None) -> MarkedStudent:
        summary, settings = summary or _NOTHING, self._overrides.settings
        student_overrides = student_overrides_of(self._overrides, record)
        statuses = None if summary.missing else summary.statuses
        date = record.handed_in or (record.file_date if settings.file_dates else None)
        own = mark(self._run.outline, statuses, settings, student_overrides, date, summary.to_do)
        strays = tuple(
            key for key in self._strays if record.submission in self._run.newcomers.get(key, ())
        )
        student = MarkedStudent(
            record, summary, student_overrides, own, self._misfits(student_overrides, own), strays
        )
        is_whole = student_overrides.mark is not None and student_overrides.mark.points is not None
        hangs_on_weights = not (self._weights_fit or is_whole or summary.missing)
        in_doubt = student.outdated or student.misfits or student.lacks_chosen_file
        if in_doubt or strays or hangs_on_weights:
            score = None if summary.missing and not is_whole else own.score
            own = replace(own, score=score, final=False, to_confirm=True)
        # A mark given by hand to a student without a copy stands, whoever wrote the others.
        if record.owner_in_doubt and (record.submission or not own.final):
            own = replace(own, final=False, owner_in_doubt=True)
        return student if own is student.mark else replace(student, mark=own)

    def _misfits(self, student_overrides: StudentOverrides, own: Mark) -> tuple[str, ...]:
        def fits(key: str, entry: ManualPoints, most: float | None) -> bool:
            if most is None:
                return self._run.leaves_out(key)
            return (entry.points or 0) <= (entry.out_of or most)

        found = [
            (key, entry, self._most.get(key)) for key, entry in student_overrides.checks.items()
        ]
        if student_overrides.mark:
            found.append((WHOLE_MARK, student_overrides.mark, own.out_of))
        return tuple(key for key, entry, most in found if not fits(key, entry, most))


@dataclass(frozen=True)
class Gradebook:
    folder: RunFolder
    run: RunRecord
    overrides: Overrides
    students: list[MarkedStudent]

    def names(self, state: State) -> list[str]:
        return [student.id for student in self.students if student.state == state]

    def under(self, overrides: Overrides) -> Gradebook:
        """The same run under other decisions. Only the marks that they touch are redone."""
        same_owners = overrides.owners == self.overrides.owners
        run = self.run if same_owners else enrolled(self.run, overrides)
        marking = Marking(run, overrides)
        same_basis = marking.basis == Marking(self.run, self.overrides).basis
        earlier = {student.id: student for student in self.students}
        summaries = {student.record.submission: student.summary for student in self.students}

        def student(record: StudentRecord) -> MarkedStudent:
            known = earlier.get(record.id) if same_basis else None
            if (
                known
                and known.record == record
                and known.overrides == student_overrides_of(overrides, record)
            ):
                return known
            return marking.student(
                record, summaries.get(record.submission) or _summary(self.folder, record)
            )

        return Gradebook(self.folder, run, overrides, list(map(student, run.students)))


def read_gradebook(folder: RunFolder) -> Gradebook:
    run, overrides = folder.run(), folder.overrides()
    return gradebook_of(folder, run, overrides, lambda record: _summary(folder, record))


def gradebook_of(
    folder: RunFolder,
    run: RunRecord,
    overrides: Overrides,
    summary: Callable[[StudentRecord], ResultSummary | None],
) -> Gradebook:
    run = enrolled(run, overrides)
    marking = Marking(run, overrides)
    return Gradebook(folder, run, overrides, [marking.student(r, summary(r)) for r in run.students])


def _summary(folder: RunFolder, record: StudentRecord) -> ResultSummary | None:
    summary = folder.summary(record.submission, record.key) if record.submission else None
    if record.submission and not summary:
        raise UsageError(Message.of("usage.not_a_run", path=folder.path))
    return summary
