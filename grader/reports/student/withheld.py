"""What a student is not shown: the answers of hidden checks, and files that were not graded."""

from __future__ import annotations

import builtins
import posixpath
import re
from collections.abc import Collection
from dataclasses import replace

from grader.message import Message
from grader.model.exercise import Source
from grader.model.outline import CheckOutline, Outline, TaskOutline
from grader.model.overrides import ClassSettings
from grader.model.results import Case, Failure, Findings, Notice, Verdict
from grader.source.module import shared_module
from grader.source.program import Selection


def may_tell_answer(check: CheckOutline, verdict: Verdict) -> bool:
    """Whether the failure of a hidden check could be enough to pass it next time."""
    failure = verdict.failure
    # A question's case is the same for everyone, and its answer is often all there is to know.
    is_one_of_many = verdict.is_sample and not verdict.question
    if not check.hidden or is_one_of_many or failure is None:
        return False
    # Without a case, an exception may still quote the answer, as a failed assertion does.
    return bool(failure.case or (failure.exception and not failure.never_ran))


def for_student(
    task: TaskOutline, check: CheckOutline, verdict: Verdict, settings: ClassSettings
) -> Verdict:
    if check.hidden and settings.withhold and verdict.status in ("passed", "failed"):
        failure = verdict.failure and Failure(Message.of("wrong.withheld"))
        return replace(verdict, failure=failure, note=None, shown=None, figures=())
    keeps_answer = may_tell_answer(check, verdict) and not settings.answers_released
    keeps_case = check.hidden and settings.withhold
    if verdict.failure and (keeps_answer or (keeps_case and verdict.failure.case)):
        failure = _without_answer(verdict.failure, verdict.status == "failed")
        return replace(verdict, failure=failure, shown=None)
    if any(c.hidden for c in task.checks) and (settings.withhold or not settings.answers_released):
        failure = verdict.failure
        if failure and failure.case:
            failure = replace(failure, case=_with_own_setup(failure.case))
        shown = verdict.shown and _with_own_setup(verdict.shown)
        return replace(verdict, failure=failure, shown=shown)
    return verdict


def _with_own_setup(case: Case) -> Case:
    """The rest of a task's setup may hold the answers of its hidden checks."""
    if not case.setup:
        return case
    module, names = shared_module(Source("", case.setup)), re.findall(r"\w+", " ".join(case.lines))
    needed = Selection(module, lambda name: None, names).picked(module)
    return replace(case, setup="\n".join(statement.text for statement in needed))


def _without_answer(failure: Failure, is_wrong: bool) -> Failure:
    """The call goes too: it may hold the answer, as in `abs(x - 42) < 0.1`."""
    reason, kind = failure.reason, failure.exception.partition(":")[0]
    if reason.values:  # any blank of a message may be filled from the case
        reason = Message.of("secret.fails" if is_wrong else "secret.undecided")
        if is_wrong and failure.places and kind != "AssertionError" and hasattr(builtins, kind):
            reason = Message.of("secret.raises", kind=kind)
    kept = (Message.of("secret.kept"),)
    return Failure(reason, places=failure.places, hint=failure.hint, details=kept)


def graded_sources(findings: Findings, outline: Outline) -> dict[str, str]:
    """A file that is merely in the folder may be a classmate's."""
    sources, graded = findings.sources, findings.graded
    if graded is None:  # an older run: only the files that surely counted
        verdicts = (v for task in findings.tasks.values() for v in task.verdicts.values())
        named = {place.file for v in verdicts if v.failure for place in v.failure.places}
        expected = [name for name in sources if posixpath.basename(name) == outline.file]
        graded = tuple(sources) if len(sources) == 1 else (*named, *expected[:1])
    return {name: text for name, text in sources.items() if name in graded}


def without_files(findings: Findings, outline: Outline, files: Collection[str]) -> Findings:
    """Nothing is quoted from these files: not their text, a line of them, or a written answer."""

    def unquoted(key: str, verdict: Verdict) -> Verdict:
        line = max((verdict.answer or "").split("\n"), key=len).strip()
        if line and any(line in findings.sources[file] for file in files):
            return replace(verdict, answer=None)
        if verdict.failure:
            places = tuple(place for place in verdict.failure.places if place.file not in files)
            return replace(verdict, failure=replace(verdict.failure, places=places))
        return verdict

    def own(notices: tuple[Notice, ...]) -> tuple[Notice, ...]:
        return tuple(n for n in notices if not (n.place and n.place.file in files))

    tasks = findings.with_verdicts(unquoted).tasks
    return replace(
        findings,
        tasks={name: replace(task, notices=own(task.notices)) for name, task in tasks.items()},
        graded=tuple(name for name in graded_sources(findings, outline) if name not in files),
    )
