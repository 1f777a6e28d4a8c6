"""The marks of a run's students, from their results and the teacher's latest overrides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Literal

from grader.classroom.classmates import classmates_files
from grader.classroom.enrolment import enrolled, student_overrides_of
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.records import ResultSummary, RunRecord, StudentRecord
from grader.errors import UsageError
from grader.message import Message
from grader.model.marks import Mark, mark
from grader.model.overrides import ManualPoints, Overrides, StudentOverrides

WHOLE_MARK = "mark"  # no check has this key, which lacks a slash
COMMENT = "comment"  # the overall one

# `unsettled` is a submission without an owner, and `unmatched` is a student who may be its owner.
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
    # Files that counted and seem to be a classmate's, each with that classmate.
    classmates_files: dict[str, str] = field(default_factory=dict)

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
    def needs_regrade(self) -> bool:
        """Whether the teacher has changed the choice of file since it was graded."""
        graded_with = self.summary.chosen_file
        return graded_with not in (None, self.overrides.file or "") and not self.summary.missing

    @property
    def awaits_choice(self) -> bool:
        """Whether a classmate's file may be earning points, and the teacher has yet to look."""
        return bool(self.classmates_files) and not (self.overrides.file or self.is_marked_by_hand)

    @property
    def is_marked_by_hand(self) -> bool:
        """Whether the whole mark is the teacher's, and does not come from the points."""
        return self.overrides.mark is not None and self.overrides.mark.points is not None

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
        return self.mark.checks[key].is_open and not self.is_marked_by_hand


def entries_of(entered: StudentOverrides) -> dict[str, ManualPoints]:
    """What the teacher said of the work: points by check, whole mark and overall comment."""
    entries = dict(entered.checks)
    if entered.mark:
        entries[WHOLE_MARK] = entered.mark
    if entered.comment:
        entries[COMMENT] = ManualPoints(None, entered.comment, entered.comment_work)
    return entries


def stray_names(run: RunRecord, overrides: Overrides) -> list[str]:
    """Names under which there are entries, and no student."""
    known = {key for record in (*run.students, *run.submissions) for key in record.keys}
    set_aside = {submission for submission, names in overrides.owners.items() if not names}
    return [key for key in overrides.students if key not in known and key not in set_aside]


def misfit_weights(run: RunRecord, overrides: Overrides) -> list[str]:
    """Weights for no check, or for one whose own points have changed since."""
    points = {check.key: check.points for _, check in run.outline.checks()}
    settings = overrides.settings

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

    def student(
        self,
        record: StudentRecord,
        summary: ResultSummary | None,
        classmates_files: dict[str, str] | None = None,
    ) -> MarkedStudent:
        summary, settings = summary or _NOTHING, self._overrides.settings
        entered = student_overrides_of(self._overrides, record)
        statuses = None if summary.missing else summary.statuses
        date = record.handed_in or (record.file_date if settings.file_dates else None)
        own = mark(self._run.outline, statuses, settings, entered, date, summary.to_do)
        strays = tuple(
            key for key in self._strays if record.submission in self._run.newcomers.get(key, ())
        )
        doubtful = {f: other for f, other in (classmates_files or {}).items() if f != entered.file}
        misfits = self._misfits(entered, own)
        student = MarkedStudent(record, summary, entered, own, misfits, strays, doubtful)
        is_whole = student.is_marked_by_hand
        weights_in_doubt = not (self._weights_fit or summary.missing or is_whole)
        file_in_doubt = student.lacks_chosen_file or student.needs_regrade or student.awaits_choice
        entries_in_doubt = student.outdated or misfits or strays
        if entries_in_doubt or file_in_doubt or weights_in_doubt:
            score = None if summary.missing and not is_whole else own.score
            own = replace(own, score=score, final=False, to_confirm=True)
        # A mark given by hand to a student without a submission stands, whoever wrote the others.
        if record.owner_in_doubt and (record.submission or not own.final):
            own = replace(own, final=False, owner_in_doubt=True)
        return student if own is student.mark else replace(student, mark=own)

    def _misfits(self, entered: StudentOverrides, own: Mark) -> tuple[str, ...]:
        def fits(key: str, entry: ManualPoints, most: float | None) -> bool:
            if most is None:
                return self._run.leaves_out(key)
            return (entry.points or 0) <= (entry.out_of or most)

        found = [(key, entry, self._most.get(key)) for key, entry in entered.checks.items()]
        if entered.mark:
            found.append((WHOLE_MARK, entered.mark, own.out_of))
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
        """The same run under other overrides. Only the marks that they touch are redone."""
        known = {student.record.submission: student.summary for student in self.students}
        marking = Marking(self.run, overrides)
        entered = [student_overrides_of(overrides, student.record) for student in self.students]
        pairs = list(zip(self.students, entered, strict=True))
        if (
            overrides.owners != self.overrides.owners
            or marking.basis != Marking(self.run, self.overrides).basis
            or any(student.overrides.file != own.file for student, own in pairs)
        ):
            return gradebook_of(
                self.folder,
                self.run,
                overrides,
                lambda record: known.get(record.submission) or _summary(self.folder, record),
            )
        students = [
            s if s.overrides == own else marking.student(s.record, s.summary, s.classmates_files)
            for s, own in pairs
        ]
        return Gradebook(self.folder, self.run, overrides, students)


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
    summaries = {record.submission: summary(record) for record in run.students}
    doubtful = classmates_files(run.students, summaries)
    students = []
    for record in run.students:
        _refuse_rival_points(folder, overrides, record)
        files = doubtful.get(record.submission or "")
        students.append(marking.student(record, summaries[record.submission], files))
    return Gradebook(folder, run, overrides, students)


def _refuse_rival_points(folder: RunFolder, overrides: Overrides, record: StudentRecord) -> None:
    """Points typed into `teacher.json` under both a student and their submission may differ."""
    keys = [key for key in record.own_keys if key in overrides.students]
    for pair in combinations(keys, 2):
        first, second = (entries_of(overrides.students[key]) for key in pair)
        for check in sorted(first.keys() & second.keys()):
            both = first[check], second[check]
            points = {entry.points for entry in both}
            if len(points) > 1 and not all(entry.work for entry in both):
                names = {"file": folder.overrides_file, "name": record.id, "keys": ", ".join(pair)}
                raise UsageError(Message.of("stored.two_entries", check=check, **names))


def _summary(folder: RunFolder, record: StudentRecord) -> ResultSummary | None:
    summary = folder.summary(record.submission, record.key)
    if record.submission and not summary:
        raise UsageError(Message.of("usage.not_a_run", path=folder.path))
    return summary
