"""Reads a live object's class and attributes, on the student's side."""

from __future__ import annotations

import os
import sys
from collections import deque
from contextlib import suppress
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

# By class name, the attributes that are compared. Under ANY_CLASS, those that are merely read.
Attributes = dict[str, tuple[str, ...]]
ANY_CLASS = ""
REPR = "__repr__"  # among those: the object's own text is wanted too

_MADE_BY_CLASS_STATEMENT = 1 << 9
_STANDARD_LIBRARY = os.path.dirname(os.__file__)
_CONTAINERS = (list, dict, set, deque)
_STATELESS_BASES = ("abc", "collections.abc", "enum", "typing")


def is_readable(kind: type) -> bool:
    """Whether attributes hold all its state, and only that. A library may keep caches in them."""
    if kind is object or kind.__module__ in _STATELESS_BASES:
        return False
    return all(
        base in (object, SimpleNamespace)
        or base.__module__ in _STATELESS_BASES
        or issubclass(base, BaseException)
        or is_the_authors(base)
        for base in kind.__mro__
    )


def is_the_authors(kind: type) -> bool:
    if not kind.__flags__ & _MADE_BY_CLASS_STATEMENT:
        return False
    if kind.__module__ == "builtins" or "__dataclass_fields__" in vars(kind):
        return True  # a check's own code belongs to no module
    file = str(_globals(kind).get("__file__", ""))
    is_library = file.startswith(_STANDARD_LIBRARY) or "-packages" in file
    return not is_library and kind.__module__ not in sys.builtin_module_names


def _globals(kind: type) -> dict[str, Any]:
    return getattr(sys.modules.get(kind.__module__), "__dict__", {})


class ClassReader:
    def __init__(self, kind: type, attributes: Attributes) -> None:
        self.names = [base.__name__ for base in kind.__mro__[:-1]]
        # The other classes that its author could have returned. None stands for any.
        self.rivals: list[str] | None = None
        if kind.__module__ != "builtins":
            classes = (value for value in _globals(kind).values() if isinstance(value, type))
            self.rivals = sorted({other.__name__ for other in classes})
        self.is_enum = "Enum" in self.names and hasattr(kind, "__members__")
        self._slots = [
            (name, slot)
            for base in kind.__mro__
            for name, slot in vars(base).items()
            if type(slot) is MemberDescriptorType and not name.endswith("__")
        ]
        fields = getattr(kind, "__dataclass_fields__", {}).values()
        self._left_out = {field.name for field in fields if not field.compare}
        self._compared = next((attributes[name] for name in self.names if name in attributes), None)
        of_any_class = [name for names in attributes.values() for name in names]
        asked = of_any_class if self._compared is None else self._compared
        self._asked = sorted({*asked, *attributes.get(ANY_CLASS, ())} - {REPR})

    def read(self, value: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """What it stores, and what else it gives when asked: properties, class attributes.

        No property is run unasked, since it could change the object, or be slow.
        """
        stored, computed = self._stored(value), {}
        for name in (name.lstrip("_") for name in self._asked if name not in stored):
            with suppress(Exception):
                if name not in stored and not callable(found := getattr(value, name)):
                    computed[name] = found
        at_hand = {name.lstrip("_") for name in (*stored, *computed)}
        if self._compared and at_hand >= {name.lstrip("_") for name in self._compared}:
            asked = {name.lstrip("_") for name in self._asked}
            stored = {name: item for name, item in stored.items() if name.lstrip("_") in asked}
        return stored, computed

    def _stored(self, value: Any) -> dict[str, Any]:
        if self.is_enum:  # `auto()` numbers the members in whatever order they are written
            return {"value": value.value} if "Flag" in self.names else {"name": value.name}
        found: dict[Any, Any] = {"args": value.args} if isinstance(value, BaseException) else {}
        for container in _CONTAINERS:
            if isinstance(value, container):
                found["_items"] = container(value)
        with suppress(AttributeError):
            found |= object.__getattribute__(value, "__dict__")
        for name, slot in self._slots:
            with suppress(AttributeError):
                found[name] = slot.__get__(value)
        return {
            self._unmangled(name): item
            for name, item in found.items()
            if type(name) is str and not name.endswith("__") and name not in self._left_out
        }

    def _unmangled(self, name: str) -> str:
        for owner in self.names:
            if name.startswith(prefix := f"_{owner.lstrip('_')}__"):
                return "__" + name.removeprefix(prefix)
        return name


def own_text(value: object) -> str:
    with suppress(Exception):
        if type(value).__repr__ is not object.__repr__:
            return repr(value)[:5000]
    return ""
