"""The page on which the teacher says whose each submission is, and what its forms do."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

from grader.app.forms import GONE, Form
from grader.classroom.enrolment import matcher_of, record_named
from grader.classroom.gradebook import Gradebook, MarkedStudent, Marking
from grader.classroom.intake.names import Lookalikes, same_name, without_version, words_of
from grader.classroom.intake.sheets import tidy
from grader.classroom.store.records import StudentRecord
from grader.errors import UsageError
from grader.message import Message
from grader.model.overrides import Overrides


@dataclass(frozen=True)
class Card:
    """A submission, with what the teacher needs in order to say whose it is."""

    submission: StudentRecord
    student: MarkedStudent  # who has it, or the submission under its own name
    owners: list[str]
    suggested: list[list[str]]  # each is a student and their likely partners
    rivals: list[MarkedStudent]  # other submissions that seem to be by the same student
    forgotten: list[str]  # likely partners of its owners, who have no submission


class Suggestions:
    def __init__(self, gradebook: Gradebook) -> None:
        self._gradebook, run = gradebook, gradebook.run
        self.free = [record.id for record in run.students if record.submission is None]
        self._lookalikes, self._teams = Lookalikes(self.free), defaultdict(list)
        for listed in run.class_list.roster:
            self._teams[listed.team].append(listed.id)
        self._teams.pop("", None)
        matcher = matcher_of(run)
        claims = [submission.claim for submission in run.submissions]
        self._authors = {c.id: [listed.id for listed in matcher.named_by(c)] for c in claims}
        self._possible_authors = {
            c.id: set(self._authors[c.id] or [listed.id for listed in matcher.partly_named_by(c)])
            for c in claims
        }

    def card(self, submission: StudentRecord) -> Card:
        student = self._holder(submission)
        if student.record.is_ownerless:
            names = self._authors[submission.id] or self._lookalikes.of(submission.name)
            teams: dict[frozenset[str], list[str]] = {}
            for team in (self.team(submission, name) for name in names if name in self.free):
                teams.setdefault(frozenset(team), team)
            suggested = list(teams.values())
            return Card(submission, student, [], suggested, self._rivals(submission), [])
        owners = [
            record.id
            for record in self._gradebook.run.students
            if record.submission == submission.id
        ]
        partners = self.team(submission, owners[0]) if owners and self.free else []
        return Card(submission, student, owners, [], [], [n for n in partners if n not in owners])

    def team(self, submission: StudentRecord, name: str) -> list[str]:
        """That student, and the likely partners among those who have no submission."""
        authors = self._authors[submission.id]
        others = [*self.teammates(name), *(authors if name in authors else [])]
        own, unread = words_of(name), [] if authors else words_of(without_version(submission.name))
        for word in unread:
            is_spare = len(word) > 2 and not any(Lookalikes([part]).of(word) for part in own)
            if is_spare and len(bearers := self._lookalikes.of(word)) == 1:
                others += bearers
        return list(dict.fromkeys([name, *(other for other in others if other in self.free)]))

    def teammates(self, name: str) -> list[str]:
        team = next((members for members in self._teams.values() if name in members), [])
        return [other for other in team if other != name and other in self.free]

    def _holder(self, submission: StudentRecord) -> MarkedStudent:
        gradebook = self._gradebook
        if found := next(
            (s for s in gradebook.students if s.record.submission == submission.id), None
        ):
            return found
        summary = gradebook.folder.summary(submission.id, submission.key)
        return Marking(gradebook.run, gradebook.overrides).student(submission, summary)

    def _rivals(self, submission: StudentRecord) -> list[MarkedStudent]:
        authors, name = (
            self._possible_authors[submission.id],
            words_of(without_version(submission.id)),
        )
        found = {
            student.record.submission: student
            for student in self._gradebook.students
            if (other := student.record.submission) and other != submission.id
            if authors & {student.id, *self._possible_authors[other]}
            or same_name(name, words_of(without_version(other)))
        }
        return list(found.values())


def edit_owners(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    submission = next(
        (record for record in gradebook.run.submissions if record.id == form["copy"]), None
    )
    if submission is None:
        raise UsageError(GONE)
    owners = dict(gradebook.overrides.owners)
    if "reset" in form:
        owners.pop(submission.id, None)
    elif "nobody" in form:
        owners[submission.id] = ()
    else:
        names = _names(gradebook, submission, form)
        for record in gradebook.run.students:
            if (
                record.id in names
                and not record.is_ownerless
                and record.submission not in (None, submission.id)
            ):
                if "instead" not in form:
                    raise UsageError(
                        Message.of("review.has_copy", name=record.id, copy=record.submission)
                    )
                owners[str(record.submission)] = tuple(
                    name for name in record.partners if name not in names
                )
        owners[submission.id] = names
    return replace(gradebook.overrides, owners=owners)


def _names(gradebook: Gradebook, submission: StudentRecord, form: Form) -> tuple[str, ...]:
    typed = form.getlist("suggested") or form.getlist("alone") or form.getlist("owner")
    known = [record for record in gradebook.run.students if not record.is_ownerless]
    is_closed = bool(gradebook.run.class_list.roster) and "outsider" not in form
    names = [_meant(name, known, is_closed) for name in map(tidy, typed) if name]
    if not names:
        raise UsageError(Message.of("review.needs_owner"))
    if "suggested" in form:
        names += Suggestions(gradebook).team(submission, names[0])
    elif "owner" in form and any(
        r.is_ownerless and r.submission == submission.id for r in gradebook.run.students
    ):
        names += Suggestions(gradebook).teammates(names[0])
    return tuple(dict.fromkeys(names))


def _meant(name: str, known: list[StudentRecord], is_closed: bool) -> str:
    """Taken to the letter, `roy` would be a new student, and `ROY Léo` be left with nothing."""
    if record := record_named(name, known):
        return record.id
    if not is_closed:
        return name
    words = set(words_of(name))
    bearers = [record.id for record in known if words and words <= set(words_of(record.id))]
    if len(bearers) == 1:
        return bearers[0]
    if bearers:
        raise UsageError(Message.of("review.which_one", name=name, names=", ".join(bearers)))
    close = ", ".join(Lookalikes(record.id for record in known).of(name)) or "-"
    raise UsageError(Message.of("review.not_listed", name=name, close=close))
