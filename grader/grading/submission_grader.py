"""Grades one submission, task by task."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from grader.checks.base import kind_of
from grader.execution.details import endless_loops
from grader.execution.diagnosis import definition_place, syntax_notice
from grader.execution.doubts import with_reviews
from grader.execution.holds import grading_helpers, run_helpers
from grader.execution.solutions import ReferenceSolutions
from grader.execution.submission_runner import Sandboxes, SubmissionRunner
from grader.execution.task_runner import GradingContext
from grader.grading.disclosure import graded_files, is_complete, with_samples
from grader.grading.hints import Hints, Remember
from grader.grading.shrinking import Search, Shrinker
from grader.grading.substitution import Substituter
from grader.grading.task_grader import TaskGrader, Verdicts
from grader.message import Message
from grader.model.exercise import Task
from grader.model.plan import Plan
from grader.model.results import Failure, Findings, Notice, Place, TaskFindings, Verdict
from grader.model.submission import Submission
from grader.source.module import Module
from grader.source.submission import Choice, ParsedSubmission
from grader.source.syntax import DEFINITIONS

_MAX_NOTICES = 10


@dataclass(frozen=True)
class Aids:
    """What it takes to shrink a failing case and to find its hint. No verdict needs them."""

    search: Search
    remember: Remember


class SubmissionGrader:
    def __init__(self, plan: Plan, sandboxes: Sandboxes, aids: Aids | None = None) -> None:
        self._exercise = plan.exercise
        helpers = run_helpers(plan.exercise, grading_helpers(plan.exercise))
        self.context = GradingContext(plan, sandboxes, helpers)
        self._solutions = ReferenceSolutions(plan, sandboxes, helpers)
        self._shrinker = aids and Shrinker(self._solutions, aids.search)
        self._hints = aids and Hints(self.context, self._solutions, aids.remember)
        self._substituter = Substituter(self.context, self._solutions)

    def close(self) -> None:
        self._solutions.close()

    def grade(self, submission: Submission) -> Findings:
        work = ParsedSubmission(submission, self._exercise)
        missing = not (submission.files or work.notices)
        return replace(self.grade_work(work), student=submission.student, missing=missing)

    def grade_work(self, work: ParsedSubmission, only: Iterable[str] | None = None) -> Findings:
        """`only` names the tasks to report on."""
        tasks = {task.id: task for task in self._exercise.tasks}
        found: dict[str, TaskFindings] = {}
        candidates: dict[str, None] = {}
        choices: dict[str, Choice] = {}

        def grade(task: Task) -> TaskFindings:
            if task.id not in found:
                of_used = {used: grade(tasks[used]).verdicts for used in task.uses if used in tasks}
                choice = choices[task.id] = work.choose(task.defines)
                if choice.module and choice.rivals:
                    candidates.update(dict.fromkeys((choice.module.name, *choice.rivals)))
                graded = self._task(runner, choice, task, of_used)
                if choice.module and (doubt := work.doubt(choice.module)):
                    graded = _waiting(graded, doubt)
                automatic = with_samples(plan, task.id, graded)
                findings = self._with_manual(work, task, automatic)
                found[task.id] = with_reviews(findings, task, work, self._exercise)
            return found[task.id]

        plan = self.context.plan
        with closing(
            SubmissionRunner(plan, self.context.sandboxes, work, pictures=plan.pictures)
        ) as runner:
            by_task = {name: grade(tasks[name]) for name in (tasks if only is None else only)}
        told = set(_places(by_task))
        syntax = [syntax_notice(m, broken) for m in work.modules.values() for broken in m.broken]
        faults = [*syntax, *endless_loops(runner.skipped, work.modules)]
        once = {notice.place: notice for notice in faults}  # a file that is run is seen twice
        notices = [*work.notices, *(notice for at, notice in once.items() if at not in told)]
        return Findings(
            "",
            by_task,
            tuple(notices[:_MAX_NOTICES]),
            work.sources,
            candidates=tuple(candidates),
            graded=graded_files(work, choices.values(), (found[t].started for t in choices)),
        )

    def _task(
        self, runner: SubmissionRunner, choice: Choice, task: Task, of_used: dict[str, Verdicts]
    ) -> TaskFindings:
        work, module = runner.work, choice.module
        started = module is not None and work.has_started(module, task.defines)
        if work.unread and not started:
            return _all(
                task, Verdict("pending", Failure(Message.of("pending.unread", file=work.unread[0])))
            )
        if module is None:
            reason = Message.of("task.no_file", file=self._exercise.file)
            return replace(
                _all(task, Verdict("failed", Failure(reason, never_ran=True))), started=False
            )
        if not choice.settled:
            reason = Message.of(
                "pending.which_file", files=", ".join((module.name, *choice.rivals))
            )
            return _all(task, Verdict("pending", Failure(reason)))
        if not started and module.is_blank(task.defines):
            return replace(_all(task, _to_do(module, task)), started=False)

        task_grader = TaskGrader(self.context, runner, module, task)
        own, notices = task_grader.verdicts(), tuple(_notices(choice, module, task))
        failures = [verdict.failure for verdict in own.values() if verdict.failure]
        if started:
            verdicts, substitution = self._substituter.grade_again(task_grader, of_used, own)
            all_lost = all(verdict.status in ("failed", "skipped") for verdict in verdicts.values())
            if not (task.mentions and all_lost) or work.may_mention(module, task.mentions):
                explained = self._explained(task_grader, of_used, own, verdicts)
                return TaskFindings(explained, (*notices, *substitution))
            own = verdicts
        if not started and is_complete(module, task.defines):
            return TaskFindings(own, notices, started=not failures, as_given=bool(failures))
        if failures and (definition_place(module, task) or not task.defines):
            to_do = {name: _to_do(module, task) for name, v in own.items() if v.failure}
            return TaskFindings(own | to_do, notices, started=False)
        # It may be there under another name, or in a block that does not parse.
        if failures and failures[0].never_ran and not failures[0].places:
            return TaskFindings(own, notices, started=False)
        return TaskFindings(self._explained(task_grader, of_used, own, own), notices)

    def _explained(
        self,
        task_grader: TaskGrader,
        of_used: dict[str, Verdicts],
        own: Verdicts,
        verdicts: Verdicts,
    ) -> Verdicts:
        """Last, so that no search is spent on a failure that a substitution has lifted."""
        if not self._shrinker or not self._hints:
            return verdicts
        task, explained = task_grader.task, dict(verdicts)
        for check in (c for c in task.checks if c.id in verdicts and verdicts[c.id].failure):
            if verdicts[check.id] is own[check.id]:
                explained[check.id] = self._shrinker.shrunk(task_grader, check, own[check.id])
        return self._hints.added(task_grader, of_used, own, explained)

    def _with_manual(self, work: ParsedSubmission, task: Task, found: TaskFindings) -> TaskFindings:
        verdicts = {
            check.id: found.verdicts[check.id]
            if check.kind.is_automatic
            else kind_of(check).for_teacher(work, self._exercise)
            for check in task.checks
        }
        return replace(found, verdicts=verdicts)


def _to_do(module: Module, task: Task) -> Verdict:
    places = definition_place(module, task)
    return Verdict("failed", Failure(Message.of("task.not_started"), places=places, never_ran=True))


def _all(task: Task, verdict: Verdict) -> TaskFindings:
    """The same verdict for every check, save those that another's failure skips."""
    skipped = {
        check.id: Verdict("skipped", note=Message.of("note.needs", check=check.needs[0]))
        for check in task.checks
        if check.needs and verdict.status == "failed"
    }
    return TaskFindings({check.id: skipped.get(check.id, verdict) for check in task.checks})


def _waiting(found: TaskFindings, doubt: Message) -> TaskFindings:
    """What was lost may have been lost for want of a file that was left out."""
    lost = (name for name, v in found.verdicts.items() if v.status in ("failed", "skipped"))
    waiting = dict.fromkeys(lost, Verdict("pending", Failure(doubt)))
    return replace(found, verdicts=found.verdicts | waiting)


def _places(tasks: dict[str, TaskFindings]) -> Iterator[Place]:
    for task in tasks.values():
        for verdict in task.verdicts.values():
            yield from verdict.failure.places if verdict.failure else ()


def _notices(choice: Choice, module: Module, task: Task) -> Iterator[Notice]:
    if choice.rivals:
        others = ", ".join(choice.rivals)
        yield Notice(
            Message.of("note.other_files", file=module.name, others=others), for_teacher=True
        )
    for name in task.defines:
        versions = [s for s in module.binders(name) if isinstance(s.node, DEFINITIONS)]
        if len(versions) > 1 and len({statement.gist for statement in versions}) > 1:
            place = module.place(versions[-1].line)
            yield Notice(Message.of("note.defined_twice", name=name), place)
