"""A version of the run in which nobody is named."""

from __future__ import annotations

import random
import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from grader.classroom.gradebook import Gradebook, MarkedStudent, read_gradebook
from grader.classroom.request import GradingRequest
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.records import ResultSummary, RunRecord, StudentRecord
from grader.errors import GraderError, UsageError
from grader.message import Message
from grader.model.outline import Outline
from grader.model.overrides import ClassSettings, ManualPoints, Overrides, StudentOverrides
from grader.model.results import Findings, Verdict
from grader.reports.export.redaction import Redactor, identifiers_in, masked
from grader.reports.export.request import ExportRequest
from grader.reports.export.vocabulary import Vocabulary
from grader.reports.student.withheld import for_student
from grader.reports.whole_class.pages import StudentPages
from grader.reports.whole_class.summaries import write_summaries
from grader.spec.reader import read_spec


def write_anonymous(request: ExportRequest) -> None:
    gradebook, language = request.gradebook, request.words.language
    folder = RunFolder(request.out / "anonymous")
    _clear(folder)
    _write_run(gradebook, folder, language, request.with_text)
    anonymous = read_gradebook(folder)
    pages = StudentPages(folder, anonymous.run.outline, anonymous.overrides.settings, language)
    for student in anonymous.students:
        pages.write(student, folder.findings_of(student.record))
    write_summaries(anonymous, html=True)
    folder.tidy(anonymous.run, keep_pages=True)
    note = Message.of("export.reread") if request.with_text else Message.of("anonymous.left_out")
    request.said += [Message.of("export.written", path=folder.path), note]


def _clear(folder: RunFolder) -> None:
    """An earlier export may hold more text than this one. A class's own run is never replaced."""
    earlier = folder.earlier_run()
    if earlier and earlier.submissions:
        raise UsageError(Message.of("usage.out_in_use", path=folder.path))
    folder.claim()
    shutil.rmtree(folder.private)
    folder.overrides_file.unlink(missing_ok=True)
    folder.private.mkdir()
    folder.claim()


def _write_run(gradebook: Gradebook, folder: RunFolder, language: str, with_text: bool) -> None:
    run, settings = gradebook.run, gradebook.overrides.settings
    work = {
        s.record.submission: gradebook.folder.findings_of(s.record)
        for s in gradebook.students
        if s.record.submission
    }
    known = _vocabulary(run, list(work.values()))

    def comment(text: str) -> str:
        return masked(known, text) if with_text else ""

    def entry(own: ManualPoints) -> ManualPoints:
        return ManualPoints(own.points, comment(own.comment), out_of=own.out_of)

    keys = {check.key for _, check in run.outline.checks()}
    # The order of the list would give the names away.
    students = random.SystemRandom().sample(gradebook.students, len(gradebook.students))
    records, student_overrides, submissions = [], {}, dict[str, str]()
    for rank, student in enumerate(students, 1):
        name = f"anon-{rank:0{len(str(len(students)))}}"
        record, own = student.record, student.overrides
        if record.submission and record.submission not in submissions:
            submissions[record.submission] = name
            found = work[record.submission]
            author = " ".join((record.id, record.submission, *record.partners))
            redact = Redactor(known, found, author, run.outline.file, with_text)
            summary, found = _without_answers(student.summary, found, run.outline, settings)
            summary = replace(summary, chosen_file=None, other_files={}, questions={})
            folder.save_findings(name, redact(summary), replace(redact(found), student=name))
        submission, date = submissions.get(record.submission or ""), _as_late(student, settings)
        unnamed = StudentRecord(name, submission, record.key, handed_in=date)
        records.append(replace(unnamed, owner_in_doubt=record.owner_in_doubt))
        checks = {key: entry(given) for key, given in own.checks.items() if key in keys}
        if student.mark.to_confirm:  # an entry that fits no check holds the mark open likewise
            checks["?/?"] = ManualPoints(0)
        student_overrides[name] = StudentOverrides(
            checks=checks,
            comment=comment(own.comment),
            mark=own.mark and entry(own.mark),
            left_out_of=own.left_out_of,
        )
    comments = {key: comment(text) for key, text in settings.group_comments.items() if with_text}
    weights = {key: weight for key, weight in settings.weights.items() if key in keys}
    settings = replace(settings, group_comments=comments, weights=weights)
    folder.save_overrides(Overrides(settings, student_overrides))
    # A question's sample is for the teacher only, and its spec does not come along.
    tasks = tuple(replace(task, questions=()) for task in run.outline.tasks)
    outline = replace(run.outline, tasks=tasks)
    folder.save_run(RunRecord(outline, tuple(records), run.isolation, language))


def _without_answers(
    summary: ResultSummary, found: Findings, outline: Outline, settings: ClassSettings
) -> tuple[ResultSummary, Findings]:
    """The export is made to be shared, so it holds no more answers than students are shown."""
    checks = {check.key: (task, check) for task, check in outline.checks()}
    failures = {}

    def withheld(key: str, verdict: Verdict) -> Verdict:
        shown = for_student(*checks[key], verdict, settings)
        if verdict.failure and shown.failure:  # it stays in its group of common mistakes
            behaviour, signature = verdict.failure.behaviour, verdict.failure.signature
            failures[key] = replace(shown.failure, behaviour=behaviour, signature=signature)
        return replace(shown, failure=failures.get(key))

    found = found.with_verdicts(withheld)
    first_failures = (replace(f, failure=failures[f.check]) for f in summary.first_failures)
    return replace(summary, first_failures=tuple(first_failures)), found


def _as_late(student: MarkedStudent, settings: ClassSettings) -> str | None:
    """A date that costs the same: the real one, or an extension, would tell who it is."""
    if not (student.mark.days_late and settings.deadline):
        return None
    deadline = datetime.fromisoformat(settings.deadline).astimezone()
    return (deadline + timedelta(days=student.mark.days_late)).isoformat()


def _vocabulary(run: RunRecord, work: list[Findings]) -> Vocabulary:
    records, roster = (*run.students, *run.submissions), run.class_list.roster
    names = [name for record in records for name in (record.id, record.name)]
    names += [name for listed in roster for name in (listed.name, listed.login.partition("@")[0])]
    known = Vocabulary(names, [*(record.number for record in records), *(p.number for p in roster)])
    known.identifiers.update(task.id for task in run.outline.tasks)
    known.identifiers.update(check.id for _, check in run.outline.checks())
    # If the exercise has moved since, fewer words are known, and more is left out.
    if run.arguments:
        with suppress(GraderError, OSError):
            known.add_exercise(read_spec(GradingRequest.from_arguments(run.arguments).spec))
    tasks = (task for found in work for task in found.tasks.values())
    verdicts = [verdict for task in tasks for verdict in task.verdicts.values()]
    cases = {v.shown for v in verdicts} | {v.failure.case for v in verdicts if v.failure}
    for case in filter(None, cases):
        known.add_case(case)
    for found in work:
        known.add_submission(identifiers_in(found.sources.values()))
    return known
