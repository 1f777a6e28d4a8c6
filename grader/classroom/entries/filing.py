"""Keeps each entry with its student, whatever becomes of submissions, names and the exercise."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from grader.classroom.enrolment import matcher_of, merged, with_students
from grader.classroom.gradebook import Gradebook, MarkedStudent, stray_names
from grader.classroom.intake.names import Matcher, same_name, without_version, words_of
from grader.classroom.store.records import RunRecord, StudentRecord
from grader.model.overrides import ManualPoints, Overrides, StudentOverrides


def filed(gradebook: Gradebook) -> Overrides:
    """Each entry under its student's name, with the work and the scale that it was given on.

    No mark changes. Without these, a later change of either would go unnoticed.
    """
    overrides, checks = gradebook.overrides, {c.key: c for _, c in gradebook.run.outline.checks()}
    most = {key: check.most_points for key, check in checks.items()}
    students = dict(overrides.students)
    for student in gradebook.students:
        record = student.record
        keys = [key for key in record.own_keys if key in overrides.students]
        if keys:
            comments = dict.fromkeys(students.pop(key).comment for key in keys if key in students)
            together = merged(overrides, keys)
            if len(keys) > 1:
                together = replace(together, comment="\n".join(filter(None, comments)))
            students[record.own_key] = _stamped(together, student, most)
    settings = overrides.settings
    replaced = {key: checks[key].points for key in settings.weights if key in checks}
    replaced |= {key: old for key, old in settings.weights_on.items() if key in settings.weights}
    settings = replace(settings, weights_on=replaced)
    return with_students(replace(overrides, settings=settings), students)


def _stamped(
    entered: StudentOverrides, student: MarkedStudent, most: dict[str, float]
) -> StudentOverrides:
    def work(given_on: str) -> str:
        return student.work if student.is_current(given_on) else given_on

    def stamped(entry: ManualPoints, scale: float | None) -> ManualPoints:
        fits = entry.points is not None and entry.points <= (scale or 0)
        out_of = entry.out_of or (scale if fits else None)
        return ManualPoints(entry.points, entry.comment, work(entry.work), out_of)

    return replace(
        entered,
        checks={key: stamped(entry, most.get(key)) for key, entry in entered.checks.items()},
        mark=entered.mark and stamped(entered.mark, student.mark.out_of),
        comment_work=work(entered.comment_work) if entered.comment else "",
    )


def refiled(
    before: Gradebook | None, run: RunRecord, overrides: Overrides, renamed: dict[str, str]
) -> Overrides:
    """For the students of `run`. `overrides` are filed for those of `before`.

    `renamed` gives the new id of each submission that has one.
    """
    earlier = before.students if before else []
    refiling = _Refiling(run, overrides, {student.id for student in earlier})
    for student in earlier:
        if student.overrides != StudentOverrides():
            submission = student.record.submission
            refiling.follow(student, renamed.get(submission or "", submission))
    for name in stray_names(run, refiling.overrides()):
        refiling.adopt(name)
    return refiling.overrides()


class _Refiling:
    def __init__(self, run: RunRecord, overrides: Overrides, earlier_ids: set[str]) -> None:
        self._run, self._before, self._students = run, overrides, dict(overrides.students)
        self._named = {record.id: record for record in run.students if not record.is_ownerless}
        self._new = {name: words_of(name) for name in self._named.keys() - earlier_ids}
        self._holders = {record.submission: record for record in run.students if record.submission}
        self._submissions = {submission.id: submission for submission in run.submissions}

    def overrides(self) -> Overrides:
        return with_students(self._before, self._students)

    def follow(self, student: MarkedStudent, submission: str | None) -> None:
        was, now = student.record, self._same_student(student.record)
        if now and now.own_key == was.own_key and now.submission == submission:
            return
        own = self._before.about(was.own_key)
        holder = self._holders.get(submission or "")
        if now:
            self._students.pop(was.own_key, None)
            if submission in self._submissions and now.submission != submission:
                # What was said of that work goes with it, and stays unless it is another's.
                self._add(submission, _of_the_work(student))
                if holder and not holder.is_ownerless:
                    own = _apart_from_the_work(own, student)
            self._add(now.own_key, own)
        elif submission in self._submissions:
            self._students.pop(was.own_key, None)
            self._add(submission, own)
            if not holder:
                for author in self._authors_of(self._submissions[submission]):
                    self._offer(author, own)

    def adopt(self, name: str) -> None:
        if heir := self._only_bearer(name):
            stray = self._students[name]
            self._offer(heir, stray)
            # What the student already had otherwise stays a stray, of which the teacher is told.
            self._students[name] = stray.without(self._students[heir.own_key])

    def _add(self, key: str, entered: StudentOverrides) -> None:
        self._students[key] = entered.over(self._students.get(key, StudentOverrides()))

    def _offer(self, record: StudentRecord, entered: StudentOverrides) -> None:
        """What the student already has comes first."""
        own = self._students.get(record.own_key, StudentOverrides())
        self._students[record.own_key] = own.over(entered)

    def _same_student(self, was: StudentRecord) -> StudentRecord | None:
        if was.is_ownerless:
            return None
        if was.id in self._named:
            return self._named[was.id]
        words = words_of(was.id)
        respelled = [name for name, other in self._new.items() if same_name(words, other)]
        return self._named[respelled[0]] if len(respelled) == 1 else None

    @cached_property
    def _matcher(self) -> Matcher:
        return matcher_of(self._run)

    def _authors_of(self, aside: StudentRecord) -> list[StudentRecord]:
        """Of a submission that is set aside for another version of it."""
        roster = self._matcher.named_by(aside.claim)
        bearer = self._only_bearer(without_version(aside.id))
        return [self._named[listed.id] for listed in roster] or ([bearer] if bearer else [])

    def _only_bearer(self, name: str) -> StudentRecord | None:
        """The one student of that name, or whose submission is a version of one of that name."""
        words = words_of(name)

        def bears_it(record: StudentRecord) -> bool:
            names = [record.id, *map(without_version, filter(None, [record.submission]))]
            return any(same_name(words, words_of(name)) for name in names)

        found = list(filter(bears_it, self._run.students))
        return found[0] if len({record.submission or record.id for record in found}) == 1 else None


def _of_the_work(student: MarkedStudent) -> StudentOverrides:
    """All but an extension, and but what was said of other work."""
    return replace(_keeping(student.overrides, student, current=True), deadline=None)


def _apart_from_the_work(entered: StudentOverrides, student: MarkedStudent) -> StudentOverrides:
    rest = _keeping(entered, student, current=False)
    return replace(rest, file=None, commit=None, handed_in=None, left_out_of=())


def _keeping(entered: StudentOverrides, student: MarkedStudent, current: bool) -> StudentOverrides:
    def is_kept(work: str) -> bool:
        return student.is_current(work) == current

    if not is_kept(entered.comment_work):
        entered = replace(entered, comment="", comment_work="")
    return replace(
        entered,
        checks={key: entry for key, entry in entered.checks.items() if is_kept(entry.work)},
        mark=entered.mark if entered.mark and is_kept(entered.mark.work) else None,
    )
