"""Grades each copy of a class, unless an earlier run already did so."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from grader.exercise import Submission
from grader.findings import Findings
from grader.intake.copies import Copy, latest_change
from grader.intake.tree import read_submission
from grader.loader.contents import code_text, is_code_name
from grader.loader.likeness import Starter, fingerprints, joined
from grader.outline import outline_of
from grader.run.folder import RunFolder
from grader.run.panel import Panel
from grader.run.records import Digest, digest_of, pack_prints


@dataclass(frozen=True)
class Graded:
    copy: Copy
    digest: Digest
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
    panel: Panel,
    copies: list[Copy],
    folder: RunFolder,
    chosen: Callable[[Copy], str | None],
    reuse: bool,
    done: Callable[[Graded], None],
) -> None:
    exercise = panel.plan.exercise
    outline = outline_of(exercise)
    tasks = [task.id for task in outline.tasks]
    modules = [code_text(c) or "" for name, c in exercise.provides.items() if is_code_name(name)]
    given = Starter([*(source.text for source in exercise.starters.values()), *modules])

    def to_judge() -> Iterator[tuple[tuple[Copy, str, str], Submission]]:
        for copy in copies:
            files = list(copy.files())
            copy = replace(copy, handed_in=copy.handed_in or latest_change(files))
            attached = read_submission("", list(copy.attached)).files if copy.attached else {}
            submission = replace(
                read_submission(copy.id, files), attached=attached, chosen=chosen(copy)
            )
            work = work_digest(submission)
            basis = ascii((panel.plan.fingerprint, tasks, work, submission.chosen))
            key = hashlib.sha256(basis.encode()).hexdigest()[:16]
            known = folder.reusable_digest(copy.id, key) if reuse else None
            if known and _is_settled(known):
                done(Graded(copy, known, None))
            else:
                yield (copy, key, work), submission

    for (copy, key, work), findings in panel.judge_all(to_judge()):
        prints = pack_prints(fingerprints(joined(findings.sources), given))
        digest = digest_of(findings, outline, key, work, prints)
        choice, files = chosen(copy), findings.sources
        if choice and choice not in files and len(files) > 1:
            digest = replace(digest, unknown_file=choice)
        folder.save_findings(copy.id, digest, findings)
        done(Graded(copy, digest, findings))


def _is_settled(digest: Digest) -> bool:
    """A fault, or a doubt of the clock's, deserves another try."""
    return not any(alert.key in ("fault", "pending.clock") for alert in digest.alerts)
