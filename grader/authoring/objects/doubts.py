"""The questions that come with drafted checks on objects."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from grader.authoring.material import Keys
from grader.authoring.objects.evidence import Call
from grader.authoring.objects.outline import fallbacks, holds_any, names_in
from grader.execution.outcome import Outcome, read_outcome
from grader.execution.questions import question_for
from grader.locale import Wording
from grader.model.exercise import Question
from grader.model.plan import Batch
from grader.values.compare import Comparison
from grader.values.decode import objects_in
from grader.values.show import show

SAME_ITEMS = "type(result) is list and sorted(map(repr, result)) == sorted(map(repr, expected))"


class Doubts:
    """By subject, the conditions that make a case doubtful. Each subject is one question."""

    def __init__(self, words: Wording) -> None:
        self._words = words
        self._conditions: dict[str, list[str]] = {}

    def add(self, subject: str, *conditions: str) -> None:
        for condition in conditions:
            own = self._conditions.setdefault(subject, [])
            own += [] if condition in own else [condition]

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
