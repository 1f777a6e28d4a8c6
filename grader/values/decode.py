"""JSON back to values. The text may be forged, so nothing in it is trusted."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from operator import mul
from typing import Any

from grader.values.encode import MAX_DEPTH, MAX_INT_BITS, MAX_ITEMS

_MAX_NESTING = 3 * MAX_DEPTH + 10  # a tag takes up to three levels of JSON
_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]+|\\.)*"?|[^][{}"]+', re.DOTALL)
_DTYPES = {"b": bool, "i": "int64", "u": "uint64", "f": float, "U": str}


class MalformedError(ValueError):
    """The text is not something that `encode` writes."""


@dataclass(frozen=True)
class Lazy:
    """A generator, range or view, with what it yields."""

    kind: str
    items: tuple[Any, ...]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)


@dataclass(frozen=True)
class Opaque:
    """An instance of any other class; `text` is its own `repr`, if it has one."""

    kind: str
    text: str


def decode(data: bytes) -> Any:
    if data.count(b"[") + data.count(b"{") > _MAX_NESTING:
        turns = (1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", data))
        if max(accumulate(turns), default=0) > _MAX_NESTING:
            raise MalformedError
    try:
        decoder = _DECODER
        if b"array" in data:
            decoder = json.JSONDecoder(object_hook=_Arrays().untag, parse_int=_small_int)
        return decoder.decode(data.decode("ascii"))
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise MalformedError from error


def _small_int(digits: str) -> int:
    if len(digits) > 20:
        raise MalformedError
    return int(digits)


def _big_int(digits: str) -> int:
    if len(digits) > MAX_INT_BITS // 4 + 4:
        raise MalformedError
    return int(digits, 16)


def _keys(keys: list[Any]) -> list[Any]:
    # Keys that share one hash would make the table quadratic to build.
    if len(keys) > 2000 and len(keys) - len({hash(key) for key in keys}) > 2000:
        raise MalformedError
    return keys


class _Arrays:
    """A few bytes can describe a vast array, so those of one reply share a budget."""

    def __init__(self) -> None:
        self._room = 4 * MAX_ITEMS

    def untag(self, node: dict[str, Any]) -> Any:
        if node.keys() != {"array"}:
            return _untag(node)
        import numpy

        kind, shape, items = _list(node["array"])
        allowed = (str,) if _text(kind) == "U" else (bool, int, float)
        if not 0 < len(_list(shape)) <= 64 or any(type(n) is not int or n < 0 for n in shape):
            raise MalformedError
        if any(type(item) not in allowed for item in _list(items)):
            raise MalformedError
        width = max(map(len, items), default=0) // 8 if kind == "U" else 0
        # As lists, it has this many items at each depth.
        self._room -= sum(accumulate(shape, mul)) + len(items) * width
        if self._room < 0:
            raise MalformedError
        return numpy.array(items, dtype=_DTYPES[kind]).reshape(shape)  # type: ignore[call-overload]


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise MalformedError
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise MalformedError
    return value


_TAGS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "dict": lambda flat: dict(zip(_keys(flat[::2]), flat[1::2], strict=True)),
    "set": lambda items: set(_keys(items)),
    "frozenset": lambda items: frozenset(_keys(items)),
    "deque": deque,
    "int": _big_int,
    "bytes": bytes.fromhex,
    "complex": lambda parts: complex(*parts),
    "lazy": lambda payload: Lazy(_text(payload[0]), tuple(_list(payload[1]))),
    "object": lambda payload: Opaque(_text(payload[0]), _text(payload[1])),
}


def _untag(node: dict[str, Any]) -> Any:
    ((tag, payload),) = node.items()
    return _TAGS[tag](_text(payload) if tag in ("int", "bytes") else _list(payload))


_DECODER = json.JSONDecoder(object_hook=_untag, parse_int=_small_int)
