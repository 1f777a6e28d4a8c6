"""A copy of the run in which nobody is named."""

from __future__ import annotations

import random
import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from grader.classroom.folder import RunFolder
from grader.classroom.gradebook import Gradebook, Student, read_gradebook
from grader.classroom.records import Run, StudentRecord
from grader.errors import GraderError, UsageError
from grader.model.overrides import ManualPoints, Overrides, Policy, StudentOverrides
from grader.model.results import Findings, Message
from grader.reports.export.order import Order
from grader.reports.export.redaction import Redactor, identifiers_in, masked
from grader.reports.export.vocabulary import Vocabulary
from grader.reports.whole_class.pages import StudentPages
from grader.reports.whole_class.summaries import write_summaries
from grader.spec.reader import read_spec


def write_anonymous(order: Order) -> None:
    gradebook, language = order.gradebook, order.words.language
    folder = RunFolder(order.out / "anonymous")
    _clear(folder)
    _copy_run(gradebook, folder, language, order.with_text)
    copy = read_gradebook(folder)
    pages = StudentPages(folder, copy.run.outline, copy.overrides.policy, language)
    for student in copy.students:
        pages.write(student, folder.findings_of(student.row))
    write_summaries(copy, html=True)
    folder.tidy(copy.run, keep_pages=True)
    note = Message.of("export.reread") if order.with_text else Message.of("anonymous.left_out")
    order.said += [Message.of("export.written", path=folder.path), note]


def _clear(folder: RunFolder) -> None:
    """An earlier export may hold more text than this one. A class's own run is never replaced."""
    if folder.earlier_copies():
        raise UsageError(Message.of("usage.out_in_use", path=folder.path))
    folder.claim()
    shutil.rmtree(folder.private)
    folder.overrides_file.unlink(missing_ok=True)
    folder.private.mkdir()
    folder.claim()


def _copy_run(gradebook: Gradebook, folder: RunFolder, language: str, with_text: bool) -> None:
    run, policy = gradebook.run, gradebook.overrides.policy
    work = {
        s.row.copy: gradebook.folder.findings_of(s.row) for s in gradebook.students if s.row.copy
    }
    known = _vocabulary(run, list(work.values()))

    def comment(text: str) -> str:
        return masked(known, text) if with_text else ""

    def entry(own: ManualPoints) -> ManualPoints:
        return ManualPoints(own.points, comment(own.comment), out_of=own.out_of)

    keys = {check.key for _, check in run.outline.checks()}
    # The order of the list would give the names away.
    students = random.SystemRandom().sample(gradebook.students, len(gradebook.students))
    rows, student_overrides, copies = [], {}, dict[str, str]()
    for rank, student in enumerate(students, 1):
        name, row, own = (
            f"anon-{rank:0{len(str(len(students)))}}",
            student.row,
            student.student_overrides,
        )
        if row.copy and row.copy not in copies:
            copies[row.copy] = name
            found, author = work[row.copy], " ".join((row.id, row.copy, *row.partners))
            redact = Redactor(known, found, author, run.outline.file, with_text)
            folder.save_findings(name, redact(student.digest), replace(redact(found), student=name))
        copy, date = copies.get(row.copy or ""), _as_late(student, policy)
        rows.append(StudentRecord(name, copy, row.key, handed_in=date, unsettled=row.unsettled))
        checks = {key: entry(given) for key, given in own.checks.items() if key in keys}
        if student.mark.to_confirm:  # an entry that fits no check holds the mark open likewise
            checks["?/?"] = ManualPoints(0)
        student_overrides[name] = StudentOverrides(
            checks=checks,
            comment=comment(own.comment),
            mark=own.mark and entry(own.mark),
            left_out_of=own.left_out_of,
        )
    comments = {key: comment(text) for key, text in policy.group_comments.items() if with_text}
    weights = {key: weight for key, weight in policy.weights.items() if key in keys}
    policy = replace(policy, group_comments=comments, weights=weights)
    folder.save_overrides(Overrides(policy, student_overrides))
    folder.save_run(Run(run.outline, tuple(rows), run.isolation, language))


def _as_late(student: Student, policy: Policy) -> str | None:
    """A date that costs the same: the real one, or an extension, would tell who it is."""
    if not (student.mark.days_late and policy.deadline):
        return None
    deadline = datetime.fromisoformat(policy.deadline).astimezone()
    return (deadline + timedelta(days=student.mark.days_late)).isoformat()


def _vocabulary(run: Run, work: list[Findings]) -> Vocabulary:
    rows, pupils = (*run.rows, *run.copies), run.class_list.pupils
    names = [name for row in rows for name in (row.id, row.name)]
    names += [name for pupil in pupils for name in (pupil.name, pupil.login.partition("@")[0])]
    known = Vocabulary(names, [*(row.number for row in rows), *(p.number for p in pupils)])
    known.identifiers.update(task.id for task in run.outline.tasks)
    known.identifiers.update(check.id for _, check in run.outline.checks())
    # If the exercise has moved since, fewer words are known, and more is left out.
    for spec in run.arguments[-2:-1]:
        with suppress(GraderError, OSError):
            known.add_exercise(read_spec(Path(spec)))
    verdicts = [
        v for found in work for task in found.tasks.values() for v in task.verdicts.values()
    ]
    cases = {v.shown for v in verdicts} | {v.failure.case for v in verdicts if v.failure}
    for case in filter(None, cases):
        known.add_case(case)
    for found in work:
        known.add_submission(identifiers_in(found.sources.values()))
    return known
