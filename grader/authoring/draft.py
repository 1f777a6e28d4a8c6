"""Drafts a spec from a solution and the teacher's tests. What is kept was tried on the solution."""

from __future__ import annotations

import ast
import doctest
import re
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from grader.authoring.chance import draft_chance, may_draw
from grader.authoring.functions import FunctionDraft, worth
from grader.authoring.inputs.clues import Clues, names_of
from grader.authoring.inputs.experiments import Experiments
from grader.authoring.inputs.exploration import Doubt, Exploration
from grader.authoring.inputs.strictness import Strictness, strictness_of
from grader.authoring.material import Definition, Drafted, Keys, Material, Progress, Subject
from grader.authoring.objects import draft_objects, given_classes
from grader.authoring.rehearsal import Rehearsal
from grader.authoring.scripts import guessed_runs, script_check
from grader.authoring.spec_text import task_text
from grader.authoring.stubs import starter_of
from grader.errors import SpecError
from grader.execution.submission_runner import Sandboxes
from grader.locale import Wording
from grader.message import Message
from grader.model.plan import Batch, Given
from grader.planning.lock import lock_path, write_lock
from grader.values.show import cut

_OTHER_SEEDS = (1_000_003, 2_000_006, 3_000_009, 4_000_012, 5_000_015, 6_000_018)
_MAX_QUESTIONS = 5
_MAX_PER_TASK = 3


@dataclass
class _Task:
    id: str
    node: Definition | None
    setup: str = ""
    lines: list[doctest.Example] = field(default_factory=list)  # those that the solution passes
    examples: list[Keys] = field(default_factory=list)
    added: Drafted = field(default_factory=Drafted)
    function: FunctionDraft | None = None
    asked: list[Doubt] = field(default_factory=list)

    @property
    def strictness(self) -> Strictness:
        return strictness_of(self.id, self.lines)


class Draft:
    def __init__(
        self,
        material: Material,
        sandboxes: Sandboxes,
        words: Wording,
        progress: Progress | None = None,
    ) -> None:
        self._material, self._sandboxes, self._words = material, sandboxes, words
        self._progress = progress or (lambda name, done, total: None)
        self._tree = ast.parse(material.source)
        defined = {node.name: node for node in self._tree.body if isinstance(node, Definition)}
        self._given = given_classes(self._tree) - material.not_tasks
        self._graded = {name: node for name, node in defined.items() if self._is_graded(name)}
        self._bound = _bound_by(material.source)
        self._tested = {*(tests.task for tests in material.tests), *material.checks}
        self._lock: dict[str, tuple[str, list[str]]] = {}
        self.notes: list[Message] = []

    def _is_graded(self, name: str) -> bool:
        if self._material.graded is not None:
            return name in self._material.graded
        left_out = {"main", *self._material.not_tasks, *self._given}
        return not name.startswith("_") and name not in left_out

    def starter(self) -> str:
        text = starter_of(self._material.source, self._graded, self._given)
        return text or f"# {self._words('new.write_here')}\n"

    def write_lock(self, spec: Path) -> None:
        """After `tasks`. The spec then has the very cases on which the solution was tried."""
        if self._lock:
            write_lock(lock_path(spec), self._lock)

    def tasks(self) -> str:
        material = self._material
        calls = {
            name: names_of(node) & set(self._graded) - {name} for name, node in self._graded.items()
        }
        names = [*_helpers_first(calls), *(t.task for t in material.tests), *material.checks]
        tasks = [
            _Task(name, self._graded.get(name)) for name in dict.fromkeys(names or ["program"])
        ]
        self._sandboxes.preloading(())  # it starts while the rest is being prepared
        self._rehearsal = Rehearsal(material, list(self._graded), self._sandboxes)
        self._experiments = Experiments(self._rehearsal.exercise, self._sandboxes)
        with closing(self._rehearsal), closing(self._experiments):
            self._progress(tasks[0].id, 0, len(tasks))
            for task in tasks:
                self._add_examples(task)
            observed = self._observed(tasks)
            for done, task in enumerate(tasks):
                self._progress(task.id, done, len(tasks))
                self._explore(task, observed.get(task.id, []))
            _share_questions(tasks)
            written: list[Keys] = []
            for task in tasks:
                uses = [other["id"] for other in written if other["id"] in calls.get(task.id, ())]
                written.append({"id": task.id, "uses": uses} | self._finished(task))
        keys = {f"{task['id']}/{check['id']}" for task in written for check in task["checks"]}
        self._lock = {key: cases for key, cases in self._rehearsal.lock.items() if key in keys}
        return "\n".join(map(task_text, written))

    def _add_examples(self, task: _Task) -> None:
        own = [tests for tests in self._material.tests if tests.task == task.id]
        taught = _bound_by(self._material.setup)
        used = {word for tests in own for word in re.findall(r"\w+", "".join(tests.pieces))}
        task.setup = self._material.setup if taught & (used | {"*"}) else ""
        for tests in own:
            pieces = [_tidy(piece) for piece in tests.pieces if piece.strip()]
            seeds = _OTHER_SEEDS if may_draw(self._tree) else ()
            review = self._rehearsal.reviewed(self._keys(task), pieces, seeds)
            for piece, reason in review.left_out.items():
                example = cut(piece.strip().split("\n")[0].removeprefix(">>> "), width=70)
                self.notes.append(Message.of("new.left_out", example=example, reason=reason))
            task.lines += doctest.DocTestParser().get_examples("".join(review.runnable))
            if text := "".join(review.graded):
                task.examples.append({"id": "examples"} | tests.keys | {"examples": text})

    def _keys(self, task: _Task, added: Drafted | None = None) -> Keys:
        added = added or Drafted()
        setup = "\n".join(filter(None, [task.setup, added.setup]))
        names_nothing = task.id in self._tested and task.id not in self._bound
        keys: Keys = {"id": task.id, "defines": []} if names_nothing else {"id": task.id}
        return keys | {"setup": setup, "checks": added.checks, "questions": added.questions}

    def _observed(self, tasks: list[_Task]) -> dict[str, list[Given]]:
        """A function's own tests tell its inputs. Failing those, its callers' tests do."""
        functions = [task.id for task in tasks if isinstance(task.node, ast.FunctionDef)]
        own: dict[str, list[Given]] = {}
        indirect: dict[str, list[Given]] = {}
        for task in tasks:
            if functions and task.lines:
                sources = [line.source for line in task.lines]
                found = self._experiments.calls_made_by(sources, task.setup, functions)
                own[task.id] = found.pop(task.id, [])
                for name, calls in found.items():
                    indirect.setdefault(name, []).extend(calls)
        return {name: own.get(name) or indirect.get(name, []) for name in functions}

    def _explore(self, task: _Task, calls: list[Given]) -> None:
        if task.node is None:
            return
        examples = "".join(_written(line) for line in task.lines)
        subject = Subject(task.node, self._tree, examples, self._words, partial(self._tried, task))
        if added := draft_objects(subject):
            task.added = added
        # Tests that pass it something else than plain values rule out any guess.
        elif isinstance(task.node, ast.FunctionDef) and (calls or not task.lines):
            clues = Clues(task.node, self._tree)
            exploration = Exploration(clues, self._experiments, self._rehearsal.drawn, self._graded)
            task.function = FunctionDraft.of(
                task.node, exploration, calls, task.strictness, self._words
            )
            if task.function is None and may_draw(self._tree):
                self._add_chance(task, clues, calls)

    def _add_chance(self, task: _Task, clues: Clues, calls: list[Given]) -> None:
        if added := draft_chance(clues, calls, self._experiments, self._words):
            with suppress(SpecError):
                self._rehearsal.plan(self._keys(task, added))
                task.added = added

    def _tried(self, task: _Task, added: Drafted) -> Batch | None:
        return self._rehearsal.tried(self._keys(task, added))

    def _add_function(self, task: _Task, function: FunctionDraft) -> None:
        # With no result written, an example would hold pupils to what the questions leave open.
        is_plain = all(set(check) == {"id", "examples"} for check in task.examples)
        is_moved = is_plain and bool(function.results) and not task.strictness.states_results
        added = function.drafted(task.asked, with_shown=is_moved or not task.examples)
        # The teacher's way to compare holds for all inputs.
        compare = task.examples[0].get("compare", {}) if task.examples else {}
        if function.has_no_order:
            compare = compare | {"ignore_order": True}
            task.examples = [check | {"compare": compare} for check in task.examples]
        if compare:
            added = replace(added, checks=[check | {"compare": compare} for check in added.checks])
        if added.checks and self._tried(task, added):
            task.added = added
            task.examples = [] if is_moved else task.examples

    def _finished(self, task: _Task) -> Keys:
        if task.function:
            self._add_function(task, task.function)
        added, own = task.added, task.added.checks
        # Inputs that are modelled on hidden ones would give them away.
        if any(tests.keys.get("hidden") for tests in self._material.tests):
            own = [check | {"hidden": True} for check in own]
        checks = [*_linked(task, task.examples, own), *self._material.checks.get(task.id, [])]
        if not checks:
            added = self._without_inputs(task, added)
            checks = added.checks
        if task.id in self._material.points:
            checks = _scaled(checks, self._material.points[task.id])
        return self._keys(task, Drafted(checks, added.questions, added.setup))

    def _without_inputs(self, task: _Task, added: Drafted) -> Drafted:
        def passes(check: Keys) -> bool:
            return self._tried(task, Drafted([check])) is not None

        bare_call = {"id": "examples", "examples": f">>> {task.id}()\n"}
        if isinstance(task.node, ast.FunctionDef) and passes(bare_call):
            return replace(added, checks=[bare_call])
        if not self._graded and (script := script_check(self._tree, passes)):
            when, about = guessed_runs(self._tree, script), self._words("about.guessed")
            guess = {"id": "guessed", "when": when, "about": about, "answer": "open"}
            return replace(added, checks=[script], questions=[guess] if when else [])
        self.notes.append(Message.of("new.no_check", name=task.id))
        by_hand = {"id": "by-hand", "manual": self._words("new.question", name=task.id)}
        return replace(added, checks=[by_hand])


def _share_questions(tasks: list[_Task]) -> None:
    """A handful for the whole draft. Inputs that are not asked about are not tried either."""
    functions = [(task, task.function) for task in tasks if task.function]
    room = _MAX_QUESTIONS - sum(len(task.added.questions) for task in tasks)
    room -= sum(function.needed_questions for _, function in functions)
    waiting = [
        (0 if doubt.is_decided_by_code else rank + 1, worth(doubt), position, doubt)
        for position, (_, function) in enumerate(functions)
        for rank, doubt in enumerate(function.doubts[:_MAX_PER_TASK])
    ]
    for *_, position, doubt in sorted(waiting, key=lambda entry: entry[:3]):
        task, function = functions[position]
        if room > 0 and not function.found.is_all_guessed:
            task.asked.append(doubt)
            room -= 1


def _linked(task: _Task, examples: list[Keys], added: list[Keys]) -> list[Keys]:
    """So that code which gives one answer to everything earns nothing."""
    if not added:
        return examples
    first, *later = added
    is_rote = task.function and task.function.is_passed_by_a_constant
    is_public = not first.get("hidden")
    if (
        task.function
        and is_rote
        and is_public
        and len({run.shown for run in task.function.found.drawn}) > 1
    ):
        needs = {"needs": [first["id"]]}
        return [*(check | needs for check in examples), first, *(check | needs for check in later)]
    if not examples and not task.function:
        return added
    if not examples:
        return [first, *({"needs": [first["id"]]} | check for check in later)]
    return [*examples, *({"needs": [examples[0]["id"]]} | check for check in added)]


def _scaled(checks: list[Keys], total: float) -> list[Keys]:
    weights = [check.get("points", 1) for check in checks]
    if not any(weights):
        return checks
    points = [round(total * weight / sum(weights), 2) for weight in weights]
    points[weights.index(max(weights))] += total - sum(points)
    rounded = (round(share, 6) if share % 1 else int(share) for share in points)
    return [check | {"points": share} for check, share in zip(checks, rounded, strict=True)]


def _tidy(piece: str) -> str:
    """As a block of YAML can hold it."""
    return "".join(f"{line.expandtabs().rstrip()}\n" for line in piece.rstrip().split("\n"))


def _written(line: doctest.Example) -> str:
    return ">>> " + line.source.rstrip().replace("\n", "\n... ") + f"\n{line.want}"


def _bound_by(source: str) -> set[str]:
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif isinstance(node, ast.alias):
            found.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, Definition):
            found.add(node.name)
    return found


def _helpers_first(calls: dict[str, set[str]]) -> list[str]:
    ordered: dict[str, None] = {}

    def visit(name: str, path: set[str]) -> None:
        for callee in sorted(calls[name] - path - set(ordered)):
            visit(callee, path | {callee})
        ordered[name] = None

    for name in calls:
        visit(name, {name})
    return list(ordered)
