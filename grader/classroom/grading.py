"""Grades each submission of a class, unless an earlier run already did so."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from threading import Event

from grader.classroom.executor import Executor
from grader.classroom.intake.sources import SubmissionSource, latest_change
from grader.classroom.intake.tree import read_submission
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.records import ResultSummary, summary_of
from grader.errors import Cancelled
from grader.model.outline import outline_of
from grader.model.results import Findings
from grader.model.submission import Submission
from grader.source.contents import code_text, is_code_name
from grader.source.fingerprints import Starter


@dataclass(frozen=True)
class Graded:
    source: SubmissionSource
    summary: ResultSummary
    findings: Findings | None  # None when they were not needed, and stay on disk


def _work_hash(submission: Submission) -> str:
    left_out = submission.links, submission.oversized, submission.unreadable
    hasher = hashlib.sha256(ascii(left_out).encode())
    for name, content in sorted((submission.attached | submission.files).items()):
        hasher.update(f"{name!a} {len(content)} ".encode())
        hasher.update(content)
    return hasher.hexdigest()[:16]


def grade_submissions(
    executor: Executor,
    sources: list[SubmissionSource],
    folder: RunFolder,
    chosen: Callable[[SubmissionSource], str | None],
    reuse: bool,
    done: Callable[[Graded], None],
    cancel: Event,
) -> None:
    exercise = executor.plan.exercise
    outline = outline_of(exercise)
    tasks = [task.id for task in outline.tasks]
    modules = [code_text(c) or "" for name, c in exercise.provides.items() if is_code_name(name)]
    given = Starter([*(source.text for source in exercise.starters.values()), *modules])

    def to_grade() -> Iterator[tuple[tuple[SubmissionSource, str, str], Submission]]:
        for source in sources:
            if cancel.is_set():
                raise Cancelled
            files = list(source.files())
            source = replace(source, handed_in=source.handed_in or latest_change(files))
            attached = read_submission("", list(source.attached)).files if source.attached else {}
            submission = replace(
                read_submission(source.id, files), attached=attached, chosen=chosen(source)
            )
            work = _work_hash(submission)
            basis = ascii((executor.plan.fingerprint, tasks, work, submission.chosen))
            key = hashlib.sha256(basis.encode()).hexdigest()[:16]
            known = folder.reusable_summary(source.id, key) if reuse else None
            if known and not known.is_transient:
                done(Graded(source, known, None))
            else:
                yield (source, key, work), submission

    for (source, key, work), findings in executor.grade_all(to_grade(), cancel):
        summary = summary_of(findings, outline, key, work, given, chosen(source))
        folder.save_findings(source.id, summary, findings)
        done(Graded(source, summary, findings))
