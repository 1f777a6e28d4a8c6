"""Values to JSON. What JSON lacks becomes a one-key object: `{"tuple": [...]}`."""

from __future__ import annotations

import json
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, MappingView
from itertools import chain, islice
from typing import Any

MAX_ITEMS = 500_000
MAX_DEPTH = 100
MAX_INT_BITS = 1_000_000
ASKED = "\ufdd0"  # in printed text, where `input()` was called; Unicode keeps it for such uses

_AS_IS = frozenset({float, bool, type(None)})
_CONTAINERS: dict[Any, str] = {tuple: "tuple", set: "set", frozenset: "frozenset", deque: "deque"}
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class TooBigError(Exception):
    """The value is cyclic, endless or past the limits above."""


def encode(value: object, attributes: dict[str, tuple[str, ...]] | None = None) -> Any:
    return _Encoder().encode(value, 0)


class _Encoder:
    __slots__ = ("room",)

    def __init__(self) -> None:
        self.room = MAX_ITEMS

    def encode(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _AS_IS:
            return value
        if kind is str:
            if len(value) > 16:
                self._spend(len(value) // 16)
            return value
        if kind is int:
            if value.bit_length() < 64:
                return value
            if value.bit_length() > MAX_INT_BITS:
                raise TooBigError
            self._spend(value.bit_length() // 64)
            return {"int": hex(value)}
        if kind is list:
            return self._items(value, len(value), depth)
        if kind is dict:
            return {"dict": self._items(chain.from_iterable(value.items()), len(value), depth)}
        if kind in _CONTAINERS:
            items = self._items(value, len(value), depth)
            if kind is set or kind is frozenset:
                items.sort(key=to_json)
            return {_CONTAINERS[kind]: items}
        return self._unusual(value, kind, depth)

    def _spend(self, items: int) -> None:
        self.room -= items
        if self.room < 0:
            raise TooBigError

    def _items(self, items: Iterable[Any], count: int, depth: int) -> list[Any]:
        self.room -= count
        if self.room < 0 or depth == MAX_DEPTH:
            raise TooBigError
        return [self.encode(item, depth + 1) for item in items]

    def _unusual(self, value: Any, kind: type, depth: int) -> Any:
        numpy = sys.modules.get("numpy")
        if numpy and issubclass(kind, numpy.generic | numpy.ndarray):
            return self._numpy(value, depth)
        # A subclass is worth what it holds, whatever its own `__eq__` says.
        for base, plain in _SUBCLASSES:
            if issubclass(kind, base):
                return self.encode(plain(value), depth)
        if issubclass(kind, bytes | bytearray):
            self._spend(len(value) // 8)
            return {"bytes": value.hex()}
        if issubclass(kind, complex):
            return {"complex": [value.real, value.imag]}
        if kind.__module__ in ("fractions", "decimal"):
            whole = getattr(value, "denominator", None) == 1
            return self.encode(int(value), depth) if whole else float(value)
        if issubclass(kind, Iterator | range | MappingView):
            items = list(islice(value, self.room + 1))
            return {"lazy": [kind.__name__, self._items(items, len(items), depth)]}
        described = kind.__repr__ is not object.__repr__
        text = _ADDRESS.sub("", repr(value)[:1000]) if described else ""
        return {"object": [kind.__name__, text]}

    def _numpy(self, value: Any, depth: int) -> Any:
        if value.size > self.room:
            raise TooBigError
        if value.dtype.kind == "f":
            value = value.astype(float)  # a long double has no Python twin
        if value.ndim == 0:
            return self.encode(value.item(), depth)
        if value.dtype.kind not in "biufU":
            return self.encode(value.tolist(), depth)
        items = self.encode(value.ravel().tolist(), depth)
        return {"array": [value.dtype.kind, list(value.shape), items]}


_SUBCLASSES: tuple[tuple[Any, Any], ...] = (
    (str, str.__str__),
    (int, int.__int__),
    (float, float.__float__),
    (list, list.copy),
    (dict, lambda value: dict(dict.items(value))),
    (tuple, lambda value: tuple(tuple.__iter__(value))),
    (deque, deque),
    (set, set),
    (frozenset, frozenset),
)
