"""What the teacher enters by hand. It is kept apart from findings, so a regrade never loses it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from grader.model.serialiser import stored_as


@dataclass(frozen=True)
class ManualPoints:
    """Points given by hand for one check: a manual question, or an override."""

    points: float | None = None
    comment: str = ""
    work: str = ""  # which work it was given on: a hash of the files, and the chosen file
    out_of: float | None = None  # the scale when this was entered

    def points_on(self, scale: float) -> float | None:
        """Points keep their share when the scale changes."""
        if self.points is None:
            return None
        return min(scale, round(self.points * scale / (self.out_of or scale or 1), 4))


@dataclass(frozen=True)
class StudentOverrides:
    checks: dict[str, ManualPoints] = field(default_factory=dict)
    comment: str = ""
    file: str | None = None  # which of several files to grade
    deadline: str | None = None  # an extension
    handed_in: str | None = None  # when the teacher knows better than the platform
    commit: str | None = None  # which commit to grade
    mark: ManualPoints | None = None  # replaces the whole mark
    left_out_of: tuple[str, ...] = ()  # common mistakes whose comment is not for this student
    comment_work: str = ""  # which work `comment` was written on

    def over(self, other: StudentOverrides) -> StudentOverrides:
        """Both together. Where both say something, this one holds."""
        filled = {name: value for name, value in vars(self).items() if value}
        filled["comment_work"] = (self if self.comment else other).comment_work
        return replace(replace(other, **filled), checks=other.checks | self.checks)

    def without(self, whole: StudentOverrides) -> StudentOverrides:
        """What is left once all that `whole` says alike is taken away."""
        left = {name: value for name, value in vars(self).items() if value != vars(whole)[name]}
        left["checks"] = {key: e for key, e in self.checks.items() if e != whole.checks.get(key)}
        left["comment_work"] = self.comment_work if left.get("comment") else ""
        return StudentOverrides(**left)


@dataclass(frozen=True)
class ClassSettings:
    deadline: str | None = None
    late_penalty: float = 0  # taken off for each day begun after the deadline
    late_in_percent: bool = False  # of the full mark, instead of in points
    file_dates: bool = False  # tell lateness from the files' own dates, which copying resets
    out_of: float | None = None  # instead of the spec's
    rounding: float = 0.01
    withhold: bool = False  # keep the failing cases of hidden checks out of feedback
    answers_released: bool = False  # show answers that would be enough to pass a hidden check
    weights: dict[str, float] = field(default_factory=dict)  # new points, by check
    group_comments: dict[str, str] = field(default_factory=dict)  # by mistake
    weights_on: dict[str, float] = field(default_factory=dict)  # the points that each replaced

    def for_student(self, student_overrides: StudentOverrides) -> ClassSettings:
        """Without the comments on common mistakes that this student is left out of."""
        comments = {
            k: v for k, v in self.group_comments.items() if k not in student_overrides.left_out_of
        }
        return replace(self, group_comments=comments)


@dataclass(frozen=True)
class Overrides:
    settings: ClassSettings = field(default_factory=ClassSettings, metadata=stored_as("policy"))
    students: dict[str, StudentOverrides] = field(default_factory=dict)
    owners: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by submission
    class_list: str | None = None  # its path

    def about(self, student: str) -> StudentOverrides:
        return self.students.get(student) or _NOTHING


_NOTHING = StudentOverrides()
