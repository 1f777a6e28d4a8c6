"""Recognises trees and linked lists, made of objects or of nested tuples, lists or dictionaries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.authoring.objects.outline import ClassOutline, required
from grader.authoring.objects.plain import among, is_scalar, labels, like
from grader.values.kinds import Instance, kind_of
from grader.values.show import show

_PLACEHOLDERS = {1: ("rest",), 2: ("left", "right")}
_NO_NODE: tuple[object, ...] = (None, (), [], {})
_MAX_FULL_SIZE = 7
_FULL_BY_CHANCE = 3  # so few inner nodes may all have two children by chance


@dataclass(frozen=True)
class Structure:
    function: str  # the strategy's name
    pattern: str
    values: str
    empty: str
    options: dict[str, object] = field(default_factory=dict)
    may_be_empty: bool = False  # an example is
    kind: str = ""  # the class of its nodes
    held: tuple[tuple[Any, ...], ...] = ()  # by example, its values

    @property
    def has_empty_form(self) -> bool:
        return self.function != "trees" and "leaves" not in self.options

    def strategy(self, min_size: int) -> str:
        options = {"empty": repr(self.empty)} if self.empty != "None" else {}
        written = options | self.options | ({"min_size": min_size} if min_size else {})
        tail = "".join(f", {name}={value}" for name, value in written.items())
        return f"{self.function}({self.pattern!r}, {self.values}{tail})"


def _fields(value: Any) -> dict[Any, Any]:
    if isinstance(value, Instance):
        return value.__content__.stored
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def _is_empty(value: Any) -> bool:
    if isinstance(value, Instance):
        return all(item is None for item in _fields(value).values())
    return value in _NO_NODE


class _Reader:
    """Follows the examples' nodes, on the supposition that `key` holds a node's value."""

    def __init__(self, model: Any, key: Any) -> None:
        self._model, self.key = model, key
        self.links = [name for name in _fields(model) if name != key]
        self.empties: set[str] = set()
        self.has_lists = False
        self.leaves: list[Any] = []
        self.inner: list[Any] = []
        self.is_full = True

    def _is_node(self, value: Any) -> bool:
        fields, model = _fields(value), self._model
        is_alike = kind_of(value) == kind_of(model) and fields.keys() == _fields(model).keys()
        return is_alike and is_scalar(fields[self.key])

    def values(self, node: Any, above: tuple[int, ...] = ()) -> Iterator[Any]:
        """From left to right. Raises ValueError on anything that is not such a structure."""
        if _is_empty(node):
            self.empties.add(kind_of(node) if isinstance(node, Instance) else show(node))
            return
        if not self._is_node(node) or id(node) in above or len(above) > 100:
            raise ValueError
        value, children = _fields(node)[self.key], [_fields(node)[name] for name in self.links]
        if len(children) == 1 and type(children[0]) is list and not self._is_node(children[0]):
            children = children[0]
            self.has_lists |= bool(children)
            self.empties.add("[]")
        count = sum(not _is_empty(child) for child in children)
        (self.inner if count else self.leaves).append(value)
        self.is_full &= count != 1
        before = 1 if len(self.links) == 2 else 0
        for child in children[:before]:
            yield from self.values(child, (*above, id(node)))
        yield value
        for child in children[before:]:
            yield from self.values(child, (*above, id(node)))


def structure_of(examples: Sequence[Any], classes: dict[str, ClassOutline]) -> Structure | None:
    model = next((example for example in examples if not _is_empty(example)), None)
    keys = [key for key, item in _fields(model).items() if is_scalar(item)]
    if len(keys) != 1 or len(_fields(model)) - 1 not in _PLACEHOLDERS:
        return None
    reader = _Reader(model, keys[0])
    try:
        held = tuple(tuple(reader.values(example)) for example in examples)
    except ValueError:
        return None
    if len(reader.empties) != 1 or not reader.inner:
        return None
    names = ("children",) if reader.has_lists else _PLACEHOLDERS[len(reader.links)]
    roles = dict(zip(reader.links, names, strict=True)) | {reader.key: "value"}
    if not isinstance(model, Instance):
        found: Structure | None = Structure("", _literal(model, roles), "", min(reader.empties))
    else:
        found = _of_class(classes.get(kind_of(model)), roles, min(reader.empties))
    return found and _with_traits(replace(found, held=held), reader)


def supposed_structure(outline: ClassOutline) -> Structure | None:
    """With no example. Distinct values in order are what the most functions can take."""
    others = [name for name in outline.stored if name not in outline.links]
    if len(others) != 1 or len(outline.links) not in _PLACEHOLDERS:
        return None
    roles = dict(zip(outline.links, _PLACEHOLDERS[len(outline.links)], strict=True))
    found = _of_class(outline, roles | {others[0]: "value"}, "None")
    if found and len(roles) == 1:
        options = found.options | {"unique": True, "ordered": True}
        return replace(found, function="linked_lists", options=options)
    return found and replace(found, function="search_trees")


def _literal(model: Any, roles: dict[Any, str]) -> str:
    if isinstance(model, dict):
        return "{" + ", ".join(f"{key!r}: {roles[key]}" for key in model) + "}"
    items = ", ".join(roles[key] for key in _fields(model))
    return f"[{items}]" if isinstance(model, list) else f"({items})"


def _of_class(outline: ClassOutline | None, roles: dict[str, str], empty: str) -> Structure | None:
    if outline is None:
        return None
    by_parameter = {outline.stored.get(attribute, ""): role for attribute, role in roles.items()}
    arguments = [by_parameter[name] for name in outline.parameters if name in by_parameter]
    needed = len(required(outline.constructor)) - 1
    is_prefix = set(outline.parameters[: len(arguments)]) <= set(by_parameter)
    links = [attribute for attribute, role in roles.items() if role not in arguments]
    if "value" not in arguments or not is_prefix or needed > len(arguments):
        return None
    options: dict[str, object] = {}
    if links:
        if len(arguments) > 1 or "children" in roles.values() or links[0].startswith("_"):
            return None
        options = {"links": links} if len(links) > 1 else {"link": repr(links[0])}
    if empty == outline.name:
        empty = f"{outline.name}({', '.join(['None'] * needed)})"
    pattern = f"{outline.name}({', '.join(arguments)})"
    return Structure("", pattern, "st.integers(1, 20)", empty, options, kind=outline.name)


def _with_traits(found: Structure, reader: _Reader) -> Structure | None:
    """Keeps what all the examples share."""
    every = [value for values in found.held for value in values]
    is_text = [{type(value) is str for value in part} for part in (reader.inner, reader.leaves)]
    is_mixed = len(is_text[0] | is_text[1]) > 1
    is_unique = all(len(set(values)) == len(values) for values in found.held)
    is_sorted = not is_mixed and all(list(values) == sorted(values) for values in found.held)
    found = replace(found, values=labels(every), may_be_empty=not all(found.held))
    options = found.options | ({"unique": True} if is_unique else {})
    if reader.has_lists:
        return replace(found, function="trees", empty="None", options=options)
    if len(reader.links) == 1:
        options |= {"ordered": True} if is_sorted else {}
        return replace(found, function="linked_lists", options=options)
    is_operator = all(type(value) is str and not value.isalnum() for value in reader.inner)
    if reader.is_full and (is_mixed or is_operator):
        options = found.options | {"leaves": like(reader.leaves)}
        return replace(found, function="binary_trees", values=among(reader.inner), options=options)
    if is_sorted:
        return replace(found, function="search_trees")
    if reader.is_full and len(set(reader.inner)) > _FULL_BY_CHANCE:
        options |= {"leaves": found.values, "max_size": min(_MAX_FULL_SIZE, len(set(every)))}
    return None if is_mixed else replace(found, function="binary_trees", options=options)
