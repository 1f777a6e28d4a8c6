"""One mistake costs once: a task is judged again with the reference's version of faulty helpers."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from itertools import combinations, islice

from grader.exercise import Check, Method, Task
from grader.findings import Failure, Message, Notice, Verdict
from grader.judge.attempt import Attempt, Court, Verdicts
from grader.judge.cases import case_of
from grader.judge.outcome import Outcome
from grader.judge.rights import Rights

_MAX_LOANS = 8
_DEPEND_ON_VALUES = ("wrong.value", "wrong.holds", "wrong.property", "wrong.printed")


class Lender:
    def __init__(self, court: Court, rights: Rights) -> None:
        self._court, self._rights = court, rights

    def judge_again(
        self, attempt: Attempt, helpers: dict[str, Verdicts], verdicts: Verdicts
    ) -> tuple[Verdicts, list[Notice]]:
        task = attempt.task
        suspects = _suspects(attempt, helpers) if _shortfall(task, verdicts) else []
        wrong = [
            used
            for used in suspects
            if used not in helpers or _is_wrong(self._court, used, helpers)
        ]
        if not self._court.plan.exercise.reference.text:  # a pack has nothing to lend
            judged = [used for used in wrong if used in helpers]
            return verdicts, [Notice(Message.of("note.fix_first", task=t)) for t in judged[:1]]
        # A caller may make up for one helper's mistake, and then needs only the other replaced.
        subsets = (loan for n in range(len(suspects), 0, -1) for loan in combinations(suspects, n))
        loans = dict.fromkeys(filter(None, (tuple(wrong), *islice(subsets, _MAX_LOANS))))
        best, notices = verdicts, list[Notice]()
        for loan in loans:
            results = self._with(loan, attempt, verdicts)
            if _shortfall(task, results) < _shortfall(task, best) or (
                not notices and results != best
            ):
                best, notices = results, [Notice(Message.of("note.lent", names=", ".join(loan)))]
            if not _shortfall(task, best):
                break
        return best, notices

    def _with(self, loan: tuple[str, ...], first: Attempt, verdicts: Verdicts) -> Verdicts:
        court, task = self._court, first.task
        names = tuple(name for used in loan for name in task.uses[used])
        lender = self._rights.reference.stage.work
        with closing(first.stage.borrowing(lender, names)) as stage:
            again = Attempt(court, stage, first.module, task)
            results = again.verdicts(verdicts)
        checks = (check for check in task.checks if check.id in results)
        return {c.id: _kept(c, verdicts[c.id], results[c.id], again) for c in checks}


def _shortfall(task: Task, verdicts: Verdicts) -> float:
    checks = (check for check in task.checks if check.id in verdicts)
    return sum(check.points for check in checks if verdicts[check.id].status != "passed")


def _is_wrong(court: Court, used: str, helpers: dict[str, Verdicts]) -> bool:
    task = next(task for task in court.plan.exercise.tasks if task.id == used)
    return _shortfall(task, helpers[used]) > 0


def _is_faulty(verdicts: Verdicts) -> bool:
    return any(verdict.failure for verdict in verdicts.values())


def _suspects(attempt: Attempt, helpers: dict[str, Verdicts]) -> list[str]:
    """A helper that is left out of the run has not been cleared, so it is one."""
    return [
        used
        for used, names in attempt.task.uses.items()
        if (used not in helpers or _is_faulty(helpers[used]))
        and not attempt.reach.names.isdisjoint(names)
    ]


def _kept(check: Check, own: Verdict, lent: Verdict, again: Attempt) -> Verdict:
    """A worker that held reference code may say little more than whether the check passed."""
    if own.status == "passed" or isinstance(check.kind, Method):
        return lent
    if not lent.failure:
        return Verdict(lent.status, note=lent.note, growth=lent.growth)
    if own.failure and own.status == lent.status:
        same_reason = own.failure.reason == lent.failure.reason
        telling = same_reason and own.failure.reason.key not in _DEPEND_ON_VALUES
        if telling or own.failure.signature == lent.failure.signature:
            return own
    if lent.growth:
        return replace(lent, measures=())
    case = None
    if check.id in again.trials:
        batch, _, misses = again.trials[check.id]
        case = case_of(check, batch, replace(misses[0], why="value", obtained=Outcome()))
    return Verdict(lent.status, Failure(Message.of("wrong.even_so"), case))
