"""Whose copies: what the page offers, and what becomes of the teacher's answer."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

from grader.app.forms import GONE, Form
from grader.classroom.enrolment import matcher_of, row_named
from grader.classroom.gradebook import Gradebook, Marking, Student
from grader.classroom.intake.names import Claim, Lookalikes, same_name, without_version, words_of
from grader.classroom.intake.sheets import tidy
from grader.classroom.records import StudentRecord
from grader.errors import UsageError
from grader.model.overrides import Overrides
from grader.model.results import Message


@dataclass(frozen=True)
class Card:
    """A copy, with what the teacher needs in order to say whose it is."""

    copy: StudentRecord
    student: Student  # who has it, or the copy under its own name
    owners: list[str]
    suggested: list[list[str]]  # each is a student and their likely partners
    rivals: list[Student]  # other copies that seem to be by the same student
    forgotten: list[str]  # students without a copy who seem to be partners of its owners


class Suggestions:
    def __init__(self, gradebook: Gradebook) -> None:
        self._gradebook, run = gradebook, gradebook.run
        self.free = [row.id for row in run.rows if row.copy is None]
        self._lookalikes, self._teams = Lookalikes(self.free), defaultdict(list)
        for pupil in run.class_list.pupils:
            self._teams[pupil.team].append(pupil.id)
        self._teams.pop("", None)
        matcher = matcher_of(run)
        self._authors = {
            copy.id: [p.id for p in matcher.named_by(Claim(copy.id, copy.name, copy.number))]
            for copy in run.copies
        }

    def card(self, copy: StudentRecord) -> Card:
        student = self._holder(copy)
        if student.row.is_ownerless:
            names = self._authors[copy.id] or self._lookalikes.of(copy.name)
            teams: dict[frozenset[str], list[str]] = {}
            for team in (self.team(copy, name) for name in names if name in self.free):
                teams.setdefault(frozenset(team), team)
            suggested = list(teams.values())
            return Card(copy, student, [], suggested, self._rivals(copy), [])
        owners = [row.id for row in self._gradebook.run.rows if row.copy == copy.id]
        partners = self.team(copy, owners[0]) if owners and self.free else []
        return Card(copy, student, owners, [], [], [n for n in partners if n not in owners])

    def team(self, copy: StudentRecord, name: str) -> list[str]:
        """With those who have no copy, and whom the class list or the copy's name joins to them."""
        authors = self._authors[copy.id]
        others = [*self.teammates(name), *(authors if name in authors else [])]
        own, unread = words_of(name), [] if authors else words_of(without_version(copy.name))
        for word in unread:
            is_spare = len(word) > 2 and not any(Lookalikes([part]).of(word) for part in own)
            if is_spare and len(bearers := self._lookalikes.of(word)) == 1:
                others += bearers
        return list(dict.fromkeys([name, *(other for other in others if other in self.free)]))

    def teammates(self, name: str) -> list[str]:
        team = next((members for members in self._teams.values() if name in members), [])
        return [other for other in team if other != name and other in self.free]

    def _holder(self, copy: StudentRecord) -> Student:
        gradebook = self._gradebook
        if found := next((s for s in gradebook.students if s.row.copy == copy.id), None):
            return found
        digest = gradebook.folder.digest(copy.id, copy.key)
        return Marking(gradebook.run, gradebook.overrides).student(copy, digest)

    def _rivals(self, copy: StudentRecord) -> list[Student]:
        authors, name = set(self._authors[copy.id]), words_of(without_version(copy.id))
        found = {
            student.row.copy: student
            for student in self._gradebook.students
            if (other := student.row.copy) and other != copy.id
            if authors & {student.row.id, *self._authors[other]}
            or same_name(name, words_of(without_version(other)))
        }
        return list(found.values())


def edit_owners(gradebook: Gradebook, form: Form, language: str) -> Overrides:
    copy = next((row for row in gradebook.run.copies if row.id == form["copy"]), None)
    if copy is None:
        raise UsageError(GONE)
    owners = dict(gradebook.overrides.owners)
    if "reset" in form:
        owners.pop(copy.id, None)
    elif "nobody" in form:
        owners[copy.id] = ()
    else:
        names = _names(gradebook, copy, form)
        for row in gradebook.run.rows:
            if row.id in names and not row.is_ownerless and row.copy not in (None, copy.id):
                if "instead" not in form:
                    raise UsageError(Message.of("review.has_copy", name=row.id, copy=row.copy))
                owners[str(row.copy)] = tuple(name for name in row.partners if name not in names)
        owners[copy.id] = names
    return replace(gradebook.overrides, owners=owners)


def _names(gradebook: Gradebook, copy: StudentRecord, form: Form) -> tuple[str, ...]:
    typed = form.getlist("suggested") or form.getlist("alone") or form.getlist("owner")
    known = [row for row in gradebook.run.rows if not row.is_ownerless]
    is_closed = bool(gradebook.run.class_list.pupils) and "outsider" not in form
    names = [_meant(name, known, is_closed) for name in map(tidy, typed) if name]
    if not names:
        raise UsageError(Message.of("review.needs_owner"))
    if "suggested" in form:
        names += Suggestions(gradebook).team(copy, names[0])
    elif "owner" in form and any(r.is_ownerless and r.copy == copy.id for r in gradebook.run.rows):
        names += Suggestions(gradebook).teammates(names[0])
    return tuple(dict.fromkeys(names))


def _meant(name: str, known: list[StudentRecord], is_closed: bool) -> str:
    """Taken to the letter, `roy` would be a new student, and `ROY Léo` stay without a copy."""
    if row := row_named(name, known):
        return row.id
    if not is_closed:
        return name
    words = set(words_of(name))
    bearers = [row.id for row in known if words and words <= set(words_of(row.id))]
    if len(bearers) == 1:
        return bearers[0]
    if bearers:
        raise UsageError(Message.of("review.which_one", name=name, names=", ".join(bearers)))
    close = ", ".join(Lookalikes(row.id for row in known).of(name)) or "-"
    raise UsageError(Message.of("review.not_listed", name=name, close=close))
