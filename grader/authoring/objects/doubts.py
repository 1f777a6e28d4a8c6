"""The questions that come with drafted checks on objects."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from grader.authoring.material import Keys
from grader.authoring.objects.evidence import Call
from grader.authoring.objects.outline import (
    INIT,
    attributes_in,
    fallbacks,
    holds_any,
    is_recursive,
    names_in,
    required,
)
from grader.authoring.objects.sequences import Objects
from grader.execution.outcome import Outcome, read_outcome
from grader.execution.questions import question_for
from grader.locale import Wording
from grader.model.exercise import Question
from grader.model.plan import Batch
from grader.values.compare import Comparison
from grader.values.decode import objects_in
from grader.values.show import show

SAME_ITEMS = "type(result) is list and sorted(map(repr, result)) == sorted(map(repr, expected))"

_RANKING = {"sort", "sorted", "min", "max", "heappush", "index", "remove"}
_GUARDS = (ast.If, ast.IfExp, ast.Assert, ast.Try, ast.While)


class Doubts:
    """By subject, the conditions that make a case doubtful. Each subject is one question."""

    def __init__(self, words: Wording) -> None:
        self._words = words
        self._conditions: dict[str, list[str]] = {}

    def add(self, subject: str, *conditions: str) -> None:
        for condition in conditions:
            own = self._conditions.setdefault(subject, [])
            own += [] if condition in own else [condition]

    def add_idle_steps(self, objects: Objects, name: str, steps: list[str], batch: Batch) -> None:
        """A method that changes the object, except on some calls that no example makes."""
        idle = {method for _, given in batch.unpack_cases() for method in given[name].idle}
        methods = objects.outline.methods
        for step in steps:
            is_guarded = holds_any(methods[step], *_GUARDS) or attributes_in(methods[step]) & {
                *methods
            }
            is_shown = any(call.is_idle for call in objects.calls if call.name == step)
            if step in idle and is_guarded and not is_shown:
                self.add("refused", f"{step!r} in {name}.idle")

    def add_repeats(self, objects: Objects, name: str, steps: list[str]) -> None:
        """They matter to a class that ranks its values, looks them up or links them together."""
        methods = objects.outline.methods
        most_arguments = max((len(required(methods[step])) - 1 for step in steps), default=0)
        if most_arguments < (1 if any(map(_searches, methods.values())) else 2):
            return
        made = [call for call in objects.calls if call.name in (INIT, *steps) and call.arguments]
        values = Counter((c.receiver, show(v)) for c in made for v in c.arguments.values())
        calls = Counter((c.receiver, c.name, show(c.arguments)) for c in made)
        if max(values.values(), default=0) < 2:
            self.add("repeats", f"len(set(map(repr, {name}.values))) < len({name}.values)")
        elif max(calls.values()) < 2:
            twice = f"{name}.steps.count(step) > 1 and '()' not in step"
            self.add("repeats", f"any({twice} for step in {name}.steps)")

    def settled(self, batch: Batch) -> Batch:
        """Less the cases whose inputs are in doubt already."""
        asked = [Question("", when) for own in self._conditions.values() for when in own]
        kept = [
            (case, line)
            for case, line in zip(batch.unpack_cases(), batch.answers[0], strict=True)
            if question_for(asked, case[1], Comparison()) is None
        ]
        answers = tuple(line for _, line in kept)
        return replace(batch.with_cases([case for case, _ in kept]), answers=(answers,))

    def questions(self) -> list[Keys]:
        return [
            {"id": subject, "when": " or ".join(own), "about": self._words(f"objects.{subject}")}
            for subject, own in self._conditions.items()
        ]


def ranks(function: ast.FunctionDef) -> bool:
    return not _RANKING.isdisjoint(names_in(function) | attributes_in(function))


def _searches(method: ast.FunctionDef) -> bool:
    loops = holds_any(method, ast.Compare) and holds_any(method, ast.For, ast.While)
    descends = holds_any(method, ast.Lt, ast.Gt, ast.LtE, ast.GtE) and is_recursive(method)
    return ranks(method) or loops or descends


def outcomes_of(batch: Batch) -> list[Outcome]:
    return [read_outcome(line) for line in batch.answers[0]]


def varies(batch: Batch) -> bool:
    """Otherwise a constant would pass."""
    answers = {show([o.values, o.printed, o.after]) for o in outcomes_of(batch) if o.values}
    return len(answers) > 1


def classes_given_back(batch: Batch) -> set[str]:
    contents = (content for line in batch.answers[0] for content in objects_in(line))
    return {content.kind for content in contents if not content.of.is_enum}


def unshown_fallbacks(function: ast.FunctionDef, batch: Batch, calls: Iterable[Call]) -> list[Any]:
    """Such as the `-1` or the `None` that says "there is none", if no example has it."""
    results = [outcome.values[-1] for outcome in outcomes_of(batch) if outcome.values]
    if all(type(result) is bool for result in results) or all(r is None for r in results):
        return []
    unshown = set(map(show, results)) - {show(call.result) for call in calls if not call.has_raised}
    return [value for value in (None, *fallbacks(function)) if show(value) in unshown]


def is_expected(value: Any) -> str:
    return (
        f"expected is {value}"
        if value is None or type(value) is bool
        else f"expected == {show(value)}"
    )


def picks_one(function: ast.FunctionDef) -> bool:
    """Whether it chooses the best of some items. Two of them may then tie."""
    loops = (node for node in ast.walk(function) if isinstance(node, ast.For))
    items = {name for loop in loops for name in names_in(loop.target)}
    for node in ast.walk(function):
        match node:
            case ast.keyword("key") | ast.Attribute(attr="index"):
                return True
            case ast.If(test, body) if holds_any(test, ast.Lt, ast.LtE, ast.Gt, ast.GtE):
                if any(isinstance(s, ast.Assign) and names_in(s.value) & items for s in body):
                    return True
    return False
