"""`forbid` and `require`: the names and constructs that the code uses."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial
from keyword import iskeyword

from grader.checks.base import CheckKind, WrittenCheck, checks_of_results
from grader.checks.recursion import recursion_happens
from grader.execution.diagnosis import definition_place, syntax_verdict
from grader.execution.outcome import read_outcome
from grader.execution.task_runner import TaskRunner
from grader.execution.worker_client import Reply
from grader.message import Message
from grader.model.exercise import Check
from grader.model.results import Failure, Place, Verdict
from grader.source.documentation import is_annotated, is_documented
from grader.source.methods import CONSTRUCTS, CodeFeatures
from grader.source.module import Module, Statement, shared_module
from grader.source.scopes import defining, last_binders
from grader.source.syntax import DEFINITIONS
from grader.source.tracing import Tracing, tracing_in

_USUAL_NAMES = (
    *CONSTRUCTS,
    *("sorted", "reversed", "reverse", "sort", "max", "min", "sum", "len", "count"),
)


@dataclass(frozen=True)
class Method(CheckKind):
    forbid: tuple[str, ...]
    require: tuple[str, ...]
    unless: tuple[str, ...] = ()

    name = "method"
    keys = ("forbid", "require")
    options = frozenset({"unless"})
    runs_code = False

    @classmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        if written.value("unless") is not None and written.value("forbid") is None:
            written.complain(
                written.line("unless"), "spec.misplaced_key", key="unless", kind="require"
            )
        forbid, require, unless = (_names(written, key) for key in ("forbid", "require", "unless"))
        return [written.check(cls(forbid, require, unless))]

    def public(self) -> Method:
        return self

    def default_needs(self, others: dict[str, Check]) -> list[str]:
        return checks_of_results(others)

    def is_about_form(self) -> bool:
        return bool(self.require) and set(self.require) <= {"docstring", "annotations"}

    def verdict(self, check: Check, runner: TaskRunner) -> Verdict:
        module = runner.module
        for name in runner.task.defines:
            binders = module.binders(name)
            if binders and binders[-1].broken:
                return syntax_verdict(module, binders[-1].broken)
            if not binders:
                return runner.diagnosis.missing(name, Reply())
        return _MethodReader(runner).verdict(self)


def _names(written: WrittenCheck, key: str) -> tuple[str, ...]:
    """A name that no code can use would forbid nothing, and nobody would notice."""
    names = tuple(written.value(key) or ())
    for name in set(names) - set(_USUAL_NAMES):
        is_name = all(part.isidentifier() and not iskeyword(part) for part in name.split("."))
        if not is_name or get_close_matches(name, _USUAL_NAMES, cutoff=0.9):
            known = _USUAL_NAMES if is_name or "(" in name else CONSTRUCTS
            written.complain_of_name(written.line(key), name, known)
    return names


@dataclass(frozen=True)
class _Ignored:
    """What is no part of the method, unless the task asks for it."""

    prints: bool
    assertions: bool


class _MethodReader:
    def __init__(self, runner: TaskRunner) -> None:
        self._runner, self._plan, self._work = runner, runner.context.plan, runner.work
        self._module, self._task = runner.module, runner.task
        self._is_script = runner.task.runs_whole_file
        self._known: dict[object, CodeFeatures] = {}

    def verdict(self, method: Method) -> Verdict:
        verdicts = [*self._forbidden(method), *self._missing(method)]
        failed = [verdict for verdict in verdicts if verdict.status == "failed"]
        return (failed or verdicts or [Verdict("passed")])[0]

    def _forbidden(self, method: Method) -> Iterator[Verdict]:
        allowed = {name for names in self._task.uses.values() for name in names}
        by_name = {name: self._features(name, allowed) for name in method.forbid}
        used = {name for name, features in by_name.items() if name in features.found}
        if used and any(
            name in self._features(name, allowed | used).found for name in method.unless
        ):
            return
        for name, features in by_name.items():
            if name in used:
                yield _failed("forbidden", name, (features.found[name],))
            elif name == "recursion" and features.possible_recursion:
                yield _undecided(features.possible_recursion)

    def _missing(self, method: Method) -> Iterator[Verdict]:
        module, defines = self._module, self._task.defines
        for name in method.require:
            if name == "docstring":
                is_own = not self._work.has_starter_docstring(module, defines)
                is_met = is_own and is_documented(self._defined(module))
            elif name == "annotations":
                reference = shared_module(self._plan.exercise.reference)
                is_met = is_annotated(self._defined(module), self._defined(reference))
            else:
                features = self._features(name, (), method.require)
                is_met = name in features.found
                if name == "recursion" and features.possible_recursion:
                    happens = recursion_happens(self._runner, features.recursive_functions)
                    if happens is False:
                        yield _undecided(features.possible_recursion, "pending.no_recursion")
                    elif happens is None and not is_met:
                        yield _undecided(features.possible_recursion)
                    continue
            if not is_met:
                yield _failed("required", name, definition_place(module, self._task))

    def _features(
        self, name: str, opaque: Collection[str], required: Collection[str] = ()
    ) -> CodeFeatures:
        """As it must be read to tell whether that name is used."""
        # A required call may well belong in a precondition, as `isinstance` does.
        may_be_asserted = name == "assert" or (name in required and name not in CONSTRUCTS)
        ignored = _Ignored(
            prints=self._not_asked.prints and name not in ("print", "assert"),
            assertions=self._not_asked.assertions and not may_be_asserted and name != "print",
        )
        # The class of an argument may be the teacher's, so what it uses is not forbidden.
        follows_arguments = bool(required) or name == "recursion"
        key = frozenset(opaque), frozenset(required), ignored, follows_arguments
        if key not in self._known:
            self._known[key] = CodeFeatures(
                self._roots(),
                self._work.importer(self._module),
                self._plan.exercise.graded_names.union(required),
                opaque,
                partial(_left_out, ignored),
                follows_arguments,
            )
        return self._known[key]

    def _defined(self, module: Module) -> list[tuple[Module, str]]:
        """The task's names; if it has none, all the file's functions and classes."""
        find = self._work.importer(module)
        return [defining(module, name, find) for name in self._task.defines or module.definitions()]

    def _roots(self) -> list[Statement]:
        module = self._module
        if self._task.defines:
            return [s for name in self._defined(module) for s in last_binders(*name)]
        if self._is_script:  # a function counts once the script calls it
            return [s for s in module.statements if not isinstance(s.node, DEFINITIONS)]
        return module.statements

    @cached_property
    def _not_asked(self) -> _Ignored:
        task = self._task
        if any(check.kind.test_file() for check in task.checks):
            return _Ignored(prints=False, assertions=False)  # a test file may ask for anything
        batches = [b for c in task.checks for b in self._plan.batches.get((task.id, c.id), ())[:1]]
        seen = {what for batch in batches for what in _behaviour(batch.answers[0])}
        gives_values = "returns" in seen or any(batch.reports_arguments for batch in batches)
        return _Ignored(
            prints=gives_values and "prints" not in seen and not self._is_script,
            assertions=(gives_values or "prints" in seen) and "raises" not in seen,
        )


@lru_cache(maxsize=256)
def _behaviour(answers: tuple[bytes, ...]) -> set[str]:
    seen = set()
    for outcome in map(read_outcome, answers):
        if outcome.printed:
            seen.add("prints")
        if outcome.raised:
            seen.add("raises")
        if any(value is not None for value in outcome.values):
            seen.add("returns")
    return seen


def _left_out(ignored: _Ignored, statement: Statement) -> Tracing:
    if not ignored.prints:
        nodes = ast.walk(statement.node)
        return {node: [] for node in nodes if ignored.assertions and isinstance(node, ast.Assert)}
    try:
        tracing = tracing_in(statement.node, statement.module.effects)
    except RecursionError:  # hundreds of `elif`
        return {}
    return {
        node: needed
        for node, needed in tracing.items()
        if ignored.assertions or not any(isinstance(part, ast.Assert) for part in ast.walk(node))
    }


def _failed(kind: str, name: str, places: tuple[Place, ...]) -> Verdict:
    what = Message(f"construct.{name}") if name in CONSTRUCTS else Message.of("code", text=name)
    reason = Message.of(f"wrong.{kind}", what=what)
    return Verdict("failed", Failure(reason, places=places, signature=name))


def _undecided(place: Place, reason: str = "pending.recursion") -> Verdict:
    return Verdict("pending", Failure(Message.of(reason), places=(place,)))
