"""Grades each copy of a class, unless an earlier run already did so."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from grader.classroom.folder import RunFolder
from grader.classroom.intake.sources import SubmissionSource, latest_change
from grader.classroom.intake.tree import read_submission
from grader.classroom.local_executor import LocalExecutor
from grader.classroom.records import ResultSummary, digest_of, pack_prints
from grader.model.exercise import Submission
from grader.model.outline import outline_of
from grader.model.results import Findings
from grader.source.contents import code_text, is_code_name
from grader.source.fingerprints import Starter, fingerprints, joined


@dataclass(frozen=True)
class Graded:
    copy: SubmissionSource
    digest: ResultSummary
    findings: Findings | None  # None when they were not needed, and stay on disk


def work_digest(submission: Submission) -> str:
    digest = hashlib.sha256(
        ascii((submission.links, submission.oversized, submission.unreadable)).encode()
    )
    for name, content in sorted((submission.attached | submission.files).items()):
        digest.update(f"{name!a} {len(content)} ".encode())
        digest.update(content)
    return digest.hexdigest()[:16]


def grade_copies(
    executor: LocalExecutor,
    copies: list[SubmissionSource],
    folder: RunFolder,
    chosen: Callable[[SubmissionSource], str | None],
    reuse: bool,
    done: Callable[[Graded], None],
) -> None:
    exercise = executor.plan.exercise
    outline = outline_of(exercise)
    tasks = [task.id for task in outline.tasks]
    modules = [code_text(c) or "" for name, c in exercise.provides.items() if is_code_name(name)]
    given = Starter([*(source.text for source in exercise.starters.values()), *modules])

    def to_grade() -> Iterator[tuple[tuple[SubmissionSource, str, str], Submission]]:
        for copy in copies:
            files = list(copy.files())
            copy = replace(copy, handed_in=copy.handed_in or latest_change(files))
            attached = read_submission("", list(copy.attached)).files if copy.attached else {}
            submission = replace(
                read_submission(copy.id, files), attached=attached, chosen=chosen(copy)
            )
            work = work_digest(submission)
            basis = ascii((executor.plan.fingerprint, tasks, work, submission.chosen))
            key = hashlib.sha256(basis.encode()).hexdigest()[:16]
            known = folder.reusable_digest(copy.id, key) if reuse else None
            if known and _is_settled(known):
                done(Graded(copy, known, None))
            else:
                yield (copy, key, work), submission

    for (copy, key, work), findings in executor.grade_all(to_grade()):
        prints = pack_prints(fingerprints(joined(findings.sources), given))
        digest = digest_of(findings, outline, key, work, prints)
        choice, files = chosen(copy), findings.sources
        if choice and choice not in files and len(files) > 1:
            digest = replace(digest, unknown_file=choice)
        folder.save_findings(copy.id, digest, findings)
        done(Graded(copy, digest, findings))


def _is_settled(digest: ResultSummary) -> bool:
    """A fault, or a doubt of the clock's, deserves another try."""
    return not any(alert.key in ("fault", "pending.clock") for alert in digest.alerts)
