"""How many items a value holds, found without running any of the student's code."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterator, Set
from itertools import compress, count, islice
from operator import is_not, length_hint, ne
from types import BuiltinMethodType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any

from grader.worker.protocol import METER

COPIED = frozenset({list, tuple, set, frozenset, dict, deque, bytearray})
SMALL = 8  # items: the digits of a number and the fields of a record are not worth counting


def is_metered(function: Any) -> bool:
    """Whether it counts its own work, as a student's code does."""
    return METER in getattr(getattr(function, "__code__", None), "co_names", ())


def is_array(value: Any) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)


def size(value: Any) -> int:
    length = getattr(type(value), "__len__", None)
    if length is None or is_metered(length):
        return 0
    try:
        return int(value.size) if is_array(value) else len(value)
    except (TypeError, OverflowError):
        return 0


def extent(value: Any, depth: int = 3) -> int:
    """Roughly, all the items that can be reached from it."""
    if isinstance(value, BuiltinMethodType | MethodType | MethodWrapperType):
        value = value.__self__
    if isinstance(value, Iterator):
        return length_hint(value)
    items = size(value)
    if depth and items <= SMALL and not isinstance(value, type | ModuleType | FunctionType):
        inside = value if type(value) in COPIED else getattr(value, "__dict__", ())
        parts = inside.values() if isinstance(inside, dict) else inside
        return max([items, *(extent(part, depth - 1) for part in islice(parts, SMALL))])
    return items


def shown_size(value: Any) -> int:
    """What turning it into text goes through."""
    return deep_size(value, set()) if type(value) in COPIED else 0


def deep_size(value: Any, seen: set[int]) -> int:
    if type(value) not in COPIED or id(value) in seen:
        return 1
    seen.add(id(value))
    items = value.values() if isinstance(value, dict) else value
    if COPIED.isdisjoint(map(type, items)):
        return 1 + len(items)
    return 1 + sum(deep_size(item, seen) for item in items)


def has_own_iterator(value: Any) -> bool:
    return is_metered(getattr(type(value), "__iter__", None))


def compared_items(left: Any, symbol: str, right: Any, result: Any) -> int:
    """The fewest items that the comparison went through."""
    if type(result) is not bool:
        return size(result) if is_array(result) else 0
    is_collection = type(left) in COPIED or type(left) is str
    if not is_collection or type(left) is not type(right) or symbol.startswith("is"):
        return 0
    shorter = min(len(left), len(right))
    if shorter <= SMALL or (left is right and type(left) is str):
        return 0
    if symbol in ("==", "!="):
        if result == (symbol == "=="):
            return shorter
        if len(left) != len(right) and type(left) is not tuple:
            return 0
    if isinstance(left, Set | dict):
        return shorter if result and symbol != "!=" else 0
    # Comparing the items again could run the student's code.
    differs = ne if type(left) is str else is_not
    return next(compress(count(), map(differs, left, right)), shorter)
