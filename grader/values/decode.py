"""JSON back to values. The text may be forged, so nothing in it is trusted."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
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
        return _DECODER.decode(data.decode("ascii"))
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


def _array(payload: list[Any]) -> Any:
    import numpy

    kind, shape, items = payload
    if not all(0 <= length <= MAX_ITEMS for length in shape):
        raise MalformedError
    if kind == "U" and len(items) * max(map(len, items), default=0) > 32 * MAX_ITEMS:
        raise MalformedError
    if not items and numpy.prod([length or 1 for length in shape], dtype=float) > MAX_ITEMS:
        raise MalformedError
    if any(type(item) not in ((str,) if kind == "U" else (bool, int, float)) for item in items):
        raise MalformedError
    return numpy.array(items, dtype=_DTYPES[kind]).reshape(shape)  # type: ignore[call-overload]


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
    "array": _array,
    "lazy": lambda payload: Lazy(_text(payload[0]), tuple(payload[1])),
    "object": lambda payload: Opaque(_text(payload[0]), _text(payload[1])),
}


def _untag(node: dict[str, Any]) -> Any:
    ((tag, payload),) = node.items()
    return _TAGS[tag](payload)


_DECODER = json.JSONDecoder(object_hook=_untag, parse_int=_small_int)
