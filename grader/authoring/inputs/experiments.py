"""Runs a solution and its mutants on many inputs, in the sandbox. None of them can hang it."""

from __future__ import annotations

import ast
import copy
import marshal
import pickle
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from grader.checks.examples import Examples
from grader.execution.outcome import read_outcome
from grader.execution.solutions import Solution
from grader.execution.submission_runner import Sandboxes
from grader.model.exercise import Check, Exercise, Task
from grader.model.plan import Batch, Given, Plan, Probe
from grader.planning.scope import empty_batch
from grader.source.ticks import add_ticks
from grader.values.decode import is_plain
from grader.values.encode import encode, to_json
from grader.worker.protocol import STEP

_BRANCH = "__branch__"
# Of processor time: for a case, a run of many, a worker that no longer answers, and a function.
_CASE_SECONDS, _JOB_SECONDS, _WORKER_SECONDS, _FUNCTION_SECONDS = 0.1, 0.8, 1.5, 3.0
_TOTAL_STEPS = 1_500_000  # for one run of the solution on all its cases
_MUTANT_STEPS = 60_000
_JOBS_AT_ONCE = 10
_CHECK = Check("experiment", Examples(()), 0)


@dataclass(frozen=True)
class Run:
    """What the solution does on one input."""

    case: Given
    status: str  # "value", "raised" or "endless"
    shown: str  # equal for equal outcomes
    value: Any
    steps: int
    branches: list[int]


@dataclass(frozen=True)
class Target:
    name: str
    call: str
    code: list[ast.FunctionDef]  # the function, and those that it calls


class Experiments:
    def __init__(self, exercise: Exercise, sandboxes: Sandboxes) -> None:
        self._exercise = exercise
        self._solution = Solution(Plan(exercise), sandboxes, exercise.reference)
        self._spent: defaultdict[str, float] = defaultdict(float)  # seconds, by function
        self._tools = files(__package__).joinpath("in_worker.py").read_text("utf-8")

    def close(self) -> None:
        self._solution.close()

    def calls_made_by(
        self, lines: list[str], setup: str, names: list[str]
    ) -> dict[str, list[Given]]:
        """By function, the plain arguments that it gets when these lines are run."""
        sources = [f"__draft_calls = __draft_watch(globals(), {names})", *lines, "__draft_calls()"]
        batch = self._batch(sources, setup, names)
        batch = batch.with_cases([(number, {}) for number in range(len(sources))])
        reply = self._solution.runner.run(
            self._solution.module, _CHECK, replace(batch, in_sequence=True, steps=50_000_000)
        )
        self._solution.close()  # its functions are still being watched
        values = read_outcome(reply.lines[-1]).values if len(reply.lines) == batch.count else ()
        found = values[0] if values else {}
        return {name: [call for call in found.get(name, []) if _is_plain(call)] for name in names}

    def runs(self, target: Target, cases: Sequence[Given], steps: int, seed: int = 0) -> list[Run]:
        """Of the first cases only, if they are slow."""
        code = _compiled([_Branches().visit(ast.Module([*copy.deepcopy(target.code)], []))])
        sent = [(pickle.dumps(case), steps, None) for case in cases]
        (found,) = self._results(target, [_job(target, code, sent, _TOTAL_STEPS)], seed)
        return [Run(case, *outcome) for case, outcome in zip(cases, found, strict=False)]

    def differences(
        self, target: Target, mutants: Sequence[str], runs: Sequence[Run], first_only: bool = False
    ) -> list[set[int]]:
        """For each mutant of a function, the indices of the runs that tell it from the solution."""
        sent = [(pickle.dumps(run.case), 3 * run.steps + 100, run.shown) for run in runs]
        jobs = [
            _job(target, _compiled([ast.parse(text)]), sent, _MUTANT_STEPS, first_only)
            for text in mutants
        ]
        results = self._results(target, jobs)
        return [{index for index, differs in enumerate(found) if differs} for found in results]

    def _batch(self, sources: list[str], setup: str, names: list[str]) -> Batch:
        probes = tuple(Probe((("", source),), ()) for source in sources)
        task = Task("experiment", (), tuple(names), setup=setup)
        batch = empty_batch(self._exercise, task, _CHECK.kind, probes)
        return replace(batch, setup=f"{batch.setup}\n{self._tools}", wanted=())

    def _results(self, target: Target, jobs: list[Given], seed: int = 0) -> list[list[Any]]:
        """Nothing, for a job that takes its worker down or for which no time is left."""
        batch = self._batch([f"__draft_run({target.name}, __draft_job)"], "", [target.name])
        batch = replace(batch, seconds=_WORKER_SECONDS)
        runner, module = self._solution.runner, self._solution.module
        found: list[list[Any]] = []
        for start in range(0, len(jobs), _JOBS_AT_ONCE):
            if self._spent[target.name] >= _FUNCTION_SECONDS:
                break
            cases = [(0, {"__draft_job": job}) for job in jobs[start : start + _JOBS_AT_ONCE]]
            reply = runner.run(module, _CHECK, batch.with_cases(cases), seed)
            self._spent[target.name] += _FUNCTION_SECONDS if reply.stopped else reply.seconds
            outcomes = map(read_outcome, reply.lines)
            found += [outcome.values[0] if outcome.values else [] for outcome in outcomes]
            found += [[] for _ in range(start + len(cases) - len(found))]
        return found + [[] for _ in jobs[len(found) :]]


def _is_plain(value: Any) -> bool:
    try:
        return is_plain(to_json(encode(value))) and ast.literal_eval(repr(value)) == value
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return False


def _job(
    target: Target, code: bytes, cases: Sequence[Any], total: int, first_only: bool = False
) -> Given:
    return {
        "name": target.name,
        "call": target.call,
        "code": code,
        "cases": cases,
        "total": total,
        "seconds": _CASE_SECONDS,
        "total_seconds": _JOB_SECONDS * total / _TOTAL_STEPS + _CASE_SECONDS,
        "stops_at_difference": first_only,
        "step": STEP,
        "branch": _BRANCH,
    }


def _compiled(modules: list[ast.Module]) -> bytes:
    text = "\n".join(["from __future__ import annotations", *map(ast.unparse, modules)])
    tree, lines = ast.parse(text), text.split("\n")
    for statement in tree.body[1:]:
        first = min(n.lineno for n in [statement, *getattr(statement, "decorator_list", [])])
        add_ticks(statement, "\n".join(lines[first - 1 : statement.end_lineno]))
    return marshal.dumps(compile(tree, "<solution>", "exec", dont_inherit=True))


class _Branches(ast.NodeTransformer):
    """Reports which way each condition goes, and each part of an `and` or an `or`."""

    def __init__(self) -> None:
        self._count = 0

    def _reported(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp):
            return ast.BoolOp(test.op, [self._reported(value) for value in test.values])
        self._count += 1
        return ast.Call(ast.Name(_BRANCH, ast.Load()), [ast.Constant(self._count), test], [])

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.If | ast.IfExp | ast.While):
            node.test = self._reported(node.test)
        elif isinstance(node, ast.comprehension):
            node.ifs = [self._reported(test) for test in node.ifs]
        return node
