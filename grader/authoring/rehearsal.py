"""Tries the parts of a draft as a real spec, so that only what loads is kept."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.authoring.material import Keys, Material
from grader.authoring.spec_text import task_text
from grader.errors import SpecError
from grader.execution.comparator import Comparator
from grader.execution.solutions import Solution
from grader.execution.submission_runner import Sandboxes
from grader.files import write_atomically
from grader.message import Message
from grader.model.exercise import Exercise, Source
from grader.model.plan import Batch, Given, Plan
from grader.planning.build import build_plan
from grader.planning.drawing import CaseGenerator
from grader.planning.lock import lock_path, origin, read_lock, write_lock
from grader.spec.reader import read_spec
from grader.values.decode import decode

_REFERENCE = "drafted_solution.py"
_CASES = 100  # as for a check that does not say


@dataclass
class Review:
    """Of the pieces of the teacher's examples."""

    runnable: list[str]  # those that tell what the inputs are like
    graded: list[str] = field(default_factory=list)  # none if they compare nothing
    left_out: dict[str, Message] = field(default_factory=dict)


class Rehearsal:
    def __init__(self, material: Material, names: list[str], sandboxes: Sandboxes) -> None:
        self._sandboxes = sandboxes
        self._folder = TemporaryDirectory()
        self._spec = Path(self._folder.name, "spec.yaml")
        for name, content in (material.provides | {_REFERENCE: material.source.encode()}).items():
            write_atomically(self._spec.parent / name, content)
        self._header = (
            f"format: 1\ntitle: draft\nfile: drafted_work.py\nreference: {_REFERENCE}\n"
            f"provides: {list(material.provides)}\ntasks:\n"
        )
        reference = Source(_REFERENCE, material.source)
        self.exercise = Exercise(
            "draft",
            self._spec,
            {},
            "drafted_work.py",
            (),
            reference,
            frozenset(names),
            provides=material.provides,
        )
        # By `task/check`. A spec that is given these has the very cases that were tried.
        self.lock: dict[str, tuple[str, list[str]]] = {}

    def close(self) -> None:
        self._folder.cleanup()

    @cached_property
    def _generator(self) -> CaseGenerator:
        return CaseGenerator(self.exercise)

    def drawn(self, given: dict[str, str]) -> list[Given]:
        """The cases that a check with these strategies gets. No code of the teacher's is run."""
        digest = origin(self.exercise, given, _CASES)
        if digest not in self.lock:
            try:
                self.lock[digest] = digest, self._generator.draw(given, _CASES, digest)
            except Exception:  # no value has all the traits at once
                return []
        return [decode(text.encode()) for text in self.lock[digest][1]]

    def plan(self, task: Keys) -> Plan:
        """Raises SpecError."""
        self._spec.write_text(self._header + task_text(task), encoding="utf-8")
        write_lock(lock_path(self._spec), self.lock)
        plan = build_plan(read_spec(self._spec), self._sandboxes)
        self.lock |= read_lock(lock_path(self._spec))
        return plan

    def tried(self, task: Keys) -> Batch | None:
        """The last check's cases, if the solution passes and answers alike every time."""
        try:
            plan = self.plan(task)
        except SpecError:
            return None
        with closing(Solution(plan, self._sandboxes, plan.exercise.reference)) as solution:
            batch = None
            for planned, check in plan.exercise.checks():
                for batch in plan.batches.get((planned.id, check.id), ())[:1]:
                    if solution.run(check, batch, seed=1_000_003).lines != batch.answers[0]:
                        return None
        return batch

    def reviewed(self, task: Keys, pieces: list[str], seeds: Sequence[int]) -> Review:
        """Tries the teacher's examples. They are run again with each of the `seeds`."""
        review, kept = Review(runnable=list(pieces)), list(pieces)
        while kept:
            text = "".join(kept)
            trial = task | {"checks": [{"id": "examples", "examples": text}]}
            first = (self._header + task_text(trial)).count("\n") - text.count("\n") + 1
            try:
                line = self._line_left_to_chance(self.plan(trial), seeds)
            except SpecError as error:
                problem = error.problems[0]
                if problem.message.key == "spec.compares_nothing":
                    break
                piece = kept.pop(_piece_at(kept, problem.line - first))
                review.runnable.remove(piece)
                review.left_out[piece] = problem.message
                continue
            if line is None:
                review.graded = kept
                break
            review.left_out[kept.pop(_piece_at(kept, line - first))] = Message("new.by_chance")
        return review

    def _line_left_to_chance(self, plan: Plan, seeds: Sequence[int]) -> int | None:
        ((_, check),), ((batch,),) = plan.exercise.checks(), plan.batches.values()
        with closing(Solution(plan, self._sandboxes, plan.exercise.reference)) as solution:
            for seed in seeds:
                lines = solution.run(check, batch, seed).lines
                for mismatch in Comparator(check, batch, {}).mismatches(lines):
                    return batch.probes[mismatch.index].line
        return None


def _piece_at(pieces: list[str], line: int) -> int:
    """The last one, if the line is in none."""
    for index, piece in enumerate(pieces):
        if 0 <= line < piece.count("\n"):
            return index
        line -= piece.count("\n")
    return len(pieces) - 1
