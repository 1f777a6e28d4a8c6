"""What the teacher's examples do: the calls that they make, and the attributes that they touch."""

from __future__ import annotations

import ast
import doctest
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from grader.authoring.material import Drafted, Subject
from grader.authoring.objects.outline import attributes_in, classes_of
from grader.execution.outcome import read_outcome
from grader.values.show import show


@dataclass(frozen=True)
class Call:
    owner: str  # the class, for a method
    name: str
    arguments: dict[str, Any]
    result: Any
    has_raised: bool
    receiver: int  # the same for the calls on one object
    before: Any
    after: Any

    @property
    def is_idle(self) -> bool:
        return self.has_raised or show(self.before) == show(self.after)


class Evidence:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.classes = subject, classes_of(subject.module)
        self.tree = ast.Module([], [])
        for example in doctest.DocTestParser().get_examples(subject.examples):
            with suppress(SyntaxError):
                self.tree.body += ast.parse(example.source).body
        self.attributes = attributes_in(self.tree)
        self.sets_attributes = any(
            isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            for node in ast.walk(self.tree)
        )

    @cached_property
    def calls(self) -> list[Call]:
        if not self.tree.body:
            return []
        names = list(dict.fromkeys([self.subject.node.name, *self.classes]))
        # Only the names that a check mentions are in its scope.
        scope = ", ".join(f"{name!r}: {name}" for name in names)
        lines = (
            f">>> __draft_scope = {{{scope}}}\n"
            f">>> __draft_calls = __draft_record(__draft_scope, {names})\n"
            f">>> globals().update(__draft_scope)\n{self.subject.examples}>>> [__draft_calls]\n"
        )
        tools = files(__package__).joinpath("in_worker.py").read_text("utf-8")
        check = {"id": "calls", "examples": lines}
        batch = self.subject.tried(Drafted([check], setup=tools))
        values = read_outcome(batch.answers[0][-1]).values if batch else ()
        return [Call(*call) for call in values[0][0]] if values else []

    @cached_property
    def results_used(self) -> set[str]:
        """The methods whose result some example looks at."""
        ignored = {
            id(node.value)
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "_"
        }
        calls = (n for n in ast.walk(self.tree) if isinstance(n, ast.Call) and id(n) not in ignored)
        return {call.func.attr for call in calls if isinstance(call.func, ast.Attribute)}

    def calls_of(self, owner: str, name: str) -> list[Call]:
        return [call for call in self.calls if (call.owner, call.name) == (owner, name)]


def usual_arguments(calls: list[Call]) -> list[dict[str, Any]]:
    """Those of the calls that succeed and pass the commonest set of parameters and of types."""
    by_form: dict[object, list[dict[str, Any]]] = {}
    for call in calls:
        if not call.has_raised:
            form = tuple((name, type(value) is str) for name, value in call.arguments.items())
            by_form.setdefault(form, []).append(call.arguments)
    return max(by_form.values(), key=len, default=[])
