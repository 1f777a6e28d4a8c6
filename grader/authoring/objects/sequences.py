"""The strategy for the objects of a class: its constructor, then calls of its public methods."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader import strategies
from grader.authoring.objects.evidence import Evidence, usual_arguments
from grader.authoring.objects.linked import Structure, structure_of, supposed_structure
from grader.authoring.objects.outline import INIT, ClassOutline, attributes_in, names_in, required
from grader.authoring.objects.plain import (
    GUESSED_NUMBERS,
    distinct,
    guess,
    is_literal,
    is_scalar,
    like,
    relations,
)
from grader.values.kinds import Instance, kind_of
from grader.values.show import show

_TAKEN = {
    *("result", "expected", "after", "printed", "plots", "st", "math", "rows", "len", "list"),
    *("str", "set", "map", "repr", "any", "sorted", "type", "min_calls", "max_calls"),
    *strategies.__all__,
}
_MAX_WRITTEN = 6  # of the teacher's own calls, where their arguments cannot be drawn apart


def free_name(wanted: str, taken: Iterable[str]) -> str:
    names, name, number = _TAKEN.union(taken), wanted, 1
    while name in names:
        number += 1
        name = f"{wanted}{number}"
    return name


@dataclass
class _Values:
    """The strategies that the patterns of one call sequence name."""

    taken: set[str]
    by_name: dict[str, str] = field(default_factory=dict)

    def name(self, wanted: str, strategy: str) -> str:
        if self.by_name.get(wanted) != strategy:
            wanted = free_name(wanted, [*self.by_name, *self.taken])
        self.by_name[wanted] = strategy
        return wanted

    def written(self) -> list[str]:
        return [f"{name}={strategy}" for name, strategy in self.by_name.items()]


class Objects:
    def __init__(self, outline: ClassOutline, evidence: Evidence, within: tuple[str, ...] = ()):
        self.outline, self._evidence = outline, evidence
        self._within = (*within, outline.name)  # the classes whose arguments are being drawn
        self.calls = [call for call in evidence.calls if call.owner == outline.name]

    @cached_property
    def _takes_text(self) -> bool:
        """Examples may fill one object with numbers and another with words. Numbers then win."""
        by_method: dict[str, set[bool]] = {}
        for call in self.calls:
            for name, value in call.arguments.items():
                by_method.setdefault(f"{call.name} {name}", set()).add(type(value) is str)
        return {True, False} not in by_method.values()

    def examples(self, method: str) -> list[dict[str, Any]]:
        calls = [call for call in self.calls if call.name == method]
        numeric = [c for c in calls if not any(type(v) is str for v in c.arguments.values())]
        return usual_arguments(calls if self._takes_text else numeric or calls)

    def is_guessed(self, function: ast.FunctionDef) -> bool:
        return len(required(function)) > 1 and not self.examples(function.name)

    @cached_property
    def structure(self) -> Structure | None:
        """If its objects are trees or lists that the examples put together node by node."""
        if not self.calls:
            found = supposed_structure(self.outline)
        else:
            seen = [call.before for call in self.calls if call.name != INIT]
            found = structure_of(seen, self._evidence.classes) if self.is_assembled else None
        return found if found and self.can_assemble(found) else None

    @property
    def is_assembled(self) -> bool:
        """By the examples themselves. What methods put together may obey rules that do not show."""
        made = (call.arguments.values() for call in self.calls if call.name == INIT)
        is_nested = any(isinstance(value, Instance | list) for values in made for value in values)
        return is_nested or self._evidence.sets_attributes

    def can_assemble(self, structure: Structure) -> bool:
        """Setting attributes takes for granted the names that a student gave them."""
        sets_links = not {"links", "link"}.isdisjoint(structure.options)
        return not sets_links or self.outline.is_given or self._evidence.sets_attributes

    def arguments(self, function: ast.FunctionDef) -> dict[str, str] | None:
        """By parameter, a strategy. None if one of them cannot be drawn."""
        rows = self.examples(function.name)
        if rows:
            found = {name: self._like(self._seen(function, name)) for name in rows[0]}
        else:
            found = {p.arg: self._guess(function, p) for p in required(function)[1:]}
        names = [parameter.arg for parameter in function.args.args[1:]]
        return found if all(found.values()) and list(found) == names[: len(found)] else None

    def _seen(self, function: ast.FunctionDef, parameter: str) -> list[Any]:
        """What is compared with the object's content must be able to meet it, and to exceed it."""
        own = [row[parameter] for row in self.examples(function.name)]
        tests = (node for node in ast.walk(function) if isinstance(node, ast.Compare))
        is_compared = any(parameter in names_in(test) and attributes_in(test) for test in tests)
        if function.name == INIT or len(self.examples(function.name)[0]) > 1:
            return own
        rows = [row for method in (INIT, *self.outline.methods) for row in self.examples(method)]
        if type(own[0]) is str:  # what one method is given, another looks for
            return [*own, *(row[parameter] for row in rows if type(row.get(parameter)) is str)]
        if not is_compared or type(own[0]) is not int:
            return own
        others = [value for row in rows for value in row.values() if type(value) is int]
        return [*own, *(value for value in others if value > 0 or min(own) <= 0)]

    def _like(self, values: list[Any]) -> str:
        if all(isinstance(value, Instance) for value in values):
            return self._instances(kind_of(values[0]))
        literals = list(filter(is_literal, values))
        return like(literals) if literals else ""

    def _guess(self, function: ast.FunctionDef, parameter: ast.arg) -> str:
        if other := class_taken(function, parameter, self._evidence.classes):
            return self._instances(other.name)
        # What one method is given, another often looks for.
        alike = (row.get(parameter.arg) for m in self.outline.methods for row in self.examples(m))
        values = list(filter(is_scalar, alike))
        return guess(function, parameter, like(values) if values else GUESSED_NUMBERS)

    def _instances(self, kind: str) -> str:
        outline = self._evidence.classes.get(kind)
        if outline is None or self._within.count(kind) > 1:
            return ""
        return Objects(outline, self._evidence, self._within).strategy([], is_nested=True)

    def _patterns(self, function: ast.FunctionDef, called: str, values: _Values) -> list[str]:
        arguments, rows = self.arguments(function), self.examples(function.name)
        tuples = distinct(tuple(row.values()) for row in rows)
        if arguments is None:
            return []
        if len(arguments) > 1 and tuples and all(map(is_literal, tuples)):
            if not all(is_scalar(value) for row in tuples for value in row):  # as a list's length
                written = (", ".join(map(show, row)) for row in tuples[:_MAX_WRITTEN])
                return [f"{called}({text})" for text in written]
            if tests := relations(tuples, [f"t[{place}]" for place in range(len(arguments))]):
                drawn = f"st.tuples({', '.join(arguments.values())})"
                name = values.name("values", f"{drawn}.filter(lambda t: {' and '.join(tests)})")
                return [f"{called}(*{name})"]
        names = [values.name(name, strategy) for name, strategy in arguments.items()]
        if called == "__setitem__":
            return ["[{}] = {}".format(*names)]
        return [f"{called}({', '.join(names)})"]

    def strategy(self, methods: Iterable[str], is_nested: bool = False) -> str:
        """Empty if no object can be drawn."""
        outline, values = self.outline, _Values(set(self._evidence.classes))
        if self.structure:
            is_object = self.structure.empty.startswith(outline.name)
            start = self.structure.strategy(0 if is_object and self.structure.may_be_empty else 1)
        else:
            starts = self._patterns(outline.constructor, outline.name, values)
            if not starts:
                return ""
            start = repr(starts[0] if len(starts) == 1 else starts)
        steps = [s for m in methods for s in self._patterns(outline.methods[m], m, values)]
        if self.structure and not steps:
            return "" if is_nested and "links" in self.structure.options else start
        function = "call_sequences" if steps or start.startswith("[") else "instances"
        return f"{function}({', '.join([start, *map(repr, steps), *values.written()])})"


def class_taken(
    function: ast.FunctionDef, parameter: ast.arg, classes: dict[str, ClassOutline]
) -> ClassOutline | None:
    """From the parameter's annotation, or from the attributes that are asked of it."""
    hint = ast.unparse(parameter.annotation) if parameter.annotation else ""
    nodes = (node for node in ast.walk(function) if isinstance(node, ast.Attribute))
    asked = {node.attr for node in nodes if ast.unparse(node.value) == parameter.arg}
    for name, outline in classes.items():
        is_named = name in hint.replace("'", "").replace("Optional[", "").strip("]").split(" | ")
        members = {*outline.stored, *outline.methods}
        is_plain = any(asked <= set(dir(kind)) for kind in (list, dict, set, str))
        if is_named or (asked <= members and not is_plain):
            return outline
    return None


def changes_object(method: ast.FunctionDef, outline: ClassOutline) -> bool:
    """Whether it may. The reference tells for each call, so a wrong yes costs little."""
    seen, waiting = set(), [method]
    while waiting:
        function = waiting.pop()
        seen.add(function.name)
        for node in ast.walk(function):
            if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(
                node.ctx, ast.Load
            ):
                return True
            if isinstance(node, ast.Call) and _may_change(node, function):
                return True
        waiting += [
            outline.methods[n] for n in (attributes_in(function) - seen) & {*outline.methods}
        ]
    return False


def _may_change(call: ast.Call, function: ast.FunctionDef) -> bool:
    """Of a part of the object, as in `self.items.pop()` or `heappush(self.items, x)`."""
    own = {parameter.arg for parameter in function.args.args[:1]}
    match call.func:
        case ast.Attribute(ast.Attribute() | ast.Subscript() as part, name) if own & names_in(part):
            return name != function.name and name not in {*dir(tuple), *dir(str), *_READING}
        case ast.Name(name) | ast.Attribute(ast.Name(), name):
            return name.startswith(("heap", "insort")) and bool(own & names_in(call))
    return False


_READING = ("get", "items", "keys", "values", "copy")
