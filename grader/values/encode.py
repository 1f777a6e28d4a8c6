"""Values to JSON. What JSON lacks becomes a one-key object: `{"tuple": [...]}`.

A value that holds objects, or is very deep, is laid flat as
`{"graph": [classes, parts, objects, root]}`. There `{"object": [3]}` stands for the fourth
object, and `{"use": [3]}` for the part with that number: a container met too deep to be nested.
"""

from __future__ import annotations

import json
import math
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, MappingView
from functools import lru_cache
from io import IOBase
from itertools import chain, islice
from typing import Any

from grader.values.built import Built
from grader.values.objects import (
    ANY_CLASS,
    REPR,
    Attributes,
    ClassReader,
    is_readable,
    is_the_authors,
    own_text,
)

MAX_ITEMS = 500_000
MAX_DEPTH = 5000  # of containers within containers; objects may be linked without limit
PART_DEPTH = 50
MAX_INT_BITS = 1_000_000
MAX_EXACT_DIGITS = 20_000  # of a Fraction or a Decimal
ASKED = "\ufdd0"  # in printed text, where `input()` was called; Unicode keeps it for such uses

_AS_IS = frozenset({float, bool, type(None)})
_CONTAINERS: dict[Any, str] = {tuple: "tuple", set: "set", frozenset: "frozenset", deque: "deque"}
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class TooBigError(Exception):
    """The value is endless, past the limits above, or a container that holds itself."""


def encode(value: object, attributes: Attributes | None = None) -> Any:
    if type(value) in _AS_IS:
        return value
    encoder = _Encoder(attributes or {})
    root = encoder.encode(value, 0)
    return encoder.graph(root) if encoder.waiting else root


class _Encoder:
    def __init__(self, attributes: Attributes) -> None:
        self._room, self._attributes = MAX_ITEMS, attributes
        self._level = 0  # how many parts lie above the one being written
        self._within_object = False
        self.waiting: deque[Callable[[], None]] = deque()
        self._classes: dict[type, tuple[int, ClassReader]] = {}
        self._met: dict[int, tuple[int, object]] = {}  # kept alive, so that no id serves twice
        self._objects: list[Any] = []
        self._parts: list[list[Any]] = []  # level, number, content

    def graph(self, root: Any) -> Any:
        while self.waiting:
            self.waiting.popleft()()
        classes = [[c.names, c.rivals, c.is_enum] for _, c in self._classes.values()]
        deepest_first = sorted(self._parts, key=lambda part: -part[0])
        parts = [{"part": part[1:]} for part in deepest_first]
        return {"graph": [classes, parts, self._objects, root]}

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
        if depth >= PART_DEPTH:
            return self._part(value)
        if kind is list:
            return self._items(value, len(value), depth)
        if kind is dict:
            return {"dict": self._items(chain.from_iterable(value.items()), len(value), depth)}
        if kind in _CONTAINERS:
            items = self._items(value, len(value), depth)
            if kind is set or kind is frozenset:
                items.sort(key=to_json)
            return {_CONTAINERS[kind]: items}
        if kind in self._classes:
            return self._object(value)
        return self._unusual(value, kind, depth)

    def _spend(self, items: int) -> None:
        self._room -= items
        if self._room < 0:
            raise TooBigError

    def _items(self, items: Iterable[Any], count: int, depth: int) -> list[Any]:
        self._spend(count)
        return [self.encode(item, depth + 1) for item in items]

    def _part(self, value: Any) -> Any:
        level, within_object = self._level + 1, self._within_object
        if level * PART_DEPTH > MAX_DEPTH:
            raise TooBigError
        part: list[Any] = [level, len(self._parts)]
        self._parts.append(part)

        def write() -> None:
            self._level, self._within_object = level, within_object
            part.append(self.encode(value, 0))

        self.waiting.append(write)
        return {"use": [part[1]]}

    def _object(self, value: Any) -> Any:
        if id(value) not in self._met:
            self._met[id(value)] = len(self._met), value
            text = self._text(value)
            self.waiting.append(lambda: self._write_object(value, text))
        return {"object": [self._met[id(value)][0]]}

    def _write_object(self, value: Any, text: str) -> None:
        self._level, self._within_object = 0, True
        number, reader = self._classes[type(value)]
        stored, computed = reader.read(value)
        self._objects.append([number, self.encode(stored, 0), self.encode(computed, 0), text])

    def _text(self, value: Any) -> str:
        is_wanted = REPR in self._attributes.get(ANY_CLASS, ()) and not self._within_object
        return own_text(value) if is_wanted else ""

    def _unusual(self, value: Any, kind: type, depth: int) -> Any:
        if kind.__name__ in self._attributes and is_the_authors(kind):
            return self._first_object(value)  # as the reference's is, even if it is also a list
        if kind is Built:
            return {"built": self.encode(list(vars(value).values()), depth)}
        name, base = _known_base(kind)
        if name in _WRITERS:
            return _WRITERS[name](self, value, base, depth)
        if name in _CONTENTS:
            return self.encode(_CONTENTS[name](value), depth)
        if name in _TOLD_BY_TEXT:
            return {"described": [base.__name__, _ADDRESS.sub("", own_text(value))]}
        if issubclass(kind, Iterator) and not issubclass(kind, IOBase):
            # Emptying one that an object holds would change what that object does next.
            if not self._within_object:
                return self._lazy(value, kind, depth)
        elif issubclass(kind, MappingView):
            return self._lazy(value, kind, depth)
        return self._first_object(value) if is_readable(kind) else {"opaque": [kind.__name__]}

    def _first_object(self, value: Any) -> Any:
        self._classes[type(value)] = len(self._classes), ClassReader(type(value), self._attributes)
        return self._object(value)

    def _lazy(self, value: Any, base: type, depth: int) -> Any:
        items = list(islice(value, self._room + 1))
        return {"lazy": [type(value).__name__, self._items(items, len(items), depth)]}

    def _tuple(self, value: Any, base: type, depth: int) -> Any:
        items = self.encode(tuple(tuple.__iter__(value)), depth)
        fields = getattr(type(value), "_fields", None)
        if type(fields) is not tuple or len(fields) != len(items["tuple"]):
            return items
        return {"record": [type(value).__name__, list(map(str, fields)), items["tuple"]]}

    def _bytes(self, value: Any, base: type, depth: int) -> Any:
        self._spend(len(value) // 8)
        return {"bytes": value.hex()}

    def _fraction(self, value: Any, base: type, depth: int) -> Any:
        parts = [int(value.numerator), int(value.denominator)]
        if max(part.bit_length() for part in parts) > 4 * MAX_EXACT_DIGITS:
            raise TooBigError
        return {"fraction": self.encode(parts, 0)}

    def _decimal(self, value: Any, base: Any, depth: int) -> Any:
        if not value.is_finite():
            return math.nan if value.is_nan() else float(value)
        if max(len(text := base.__str__(value)), abs(value.adjusted())) > MAX_EXACT_DIGITS:
            raise TooBigError
        return {"decimal": [self.encode(text, 0)]}

    def _moment(self, value: Any, base: Any, depth: int) -> Any:
        return {base.__name__: [base.isoformat(value)]}

    def _array(self, value: Any, base: type, depth: int) -> Any:
        if value.size > self._room:
            raise TooBigError
        numpy, kind = sys.modules["numpy"], value.dtype.kind
        if kind == "f":
            value = value.astype(float)  # a long double has no Python twin
        if kind in "Mm" and numpy.datetime_data(value.dtype)[0] == "ns":  # or it gives integers
            value = value.astype(f"{kind}8[us]")
        if value.ndim == 0:
            return self.encode(value.item(), depth)
        if hasattr(value, "mask"):
            items, kind = value.ravel().tolist(), "O"
        else:
            items = numpy.asarray(value).ravel().tolist()
        kind = kind if kind in "biufU" else "O"
        return {"array": [kind, list(value.shape), self._items(items, len(items), depth)]}

    def _table(self, value: Any, base: type, depth: int) -> Any:
        if value.size > self._room:
            raise TooBigError
        columns = [(value.name, value)] if value.ndim == 1 else list(value.items())
        names = [name for name, _ in columns]
        cells = [_cells(column) for _, column in columns]
        content = self._items([_cells(value.index), names, cells], 3, depth)
        return {"table": [base.__name__, self._text(value), *content]}

    def _column(self, value: Any, base: type, depth: int) -> Any:
        return {"lazy": [base.__name__, self._items(_cells(value), len(value), depth)]}


@lru_cache(maxsize=64)
def _known_base(kind: type) -> tuple[str, type]:
    """By name, so that the worker imports none of these libraries."""
    for base in kind.__mro__:
        name = f"{str(base.__module__).partition('.')[0].lstrip('_')}.{base.__name__}"
        if name in (*_WRITERS, *_CONTENTS, *_TOLD_BY_TEXT) and not is_the_authors(base):
            return name, base
    return "", kind


def _cells(column: Any) -> list[Any]:
    """pandas has four ways to say that a cell is empty."""
    is_empty = sys.modules["pandas"].isna
    return [math.nan if is_empty(cell) is True else cell for cell in column.tolist()]


_WRITERS: dict[str, Callable[[_Encoder, Any, Any, int], Any]] = {
    "builtins.tuple": _Encoder._tuple,
    "builtins.bytes": _Encoder._bytes,
    "builtins.bytearray": _Encoder._bytes,
    "builtins.range": _Encoder._lazy,
    "builtins.complex": lambda _, value, *rest: {"complex": [value.real, value.imag]},
    "builtins.type": lambda _, value, *rest: {"described": ["type", f"<class {value.__name__!r}>"]},
    "array.array": _Encoder._lazy,
    "fractions.Fraction": _Encoder._fraction,
    "decimal.Decimal": _Encoder._decimal,
    "datetime.date": _Encoder._moment,
    "datetime.datetime": _Encoder._moment,
    "datetime.time": _Encoder._moment,
    "datetime.timedelta": lambda _, t, *rest: {"timedelta": [t.days, t.seconds, t.microseconds]},
    "pathlib.PurePath": lambda self, path, *rest: {"path": [self.encode(path.as_posix(), 0)]},
    "numpy.generic": _Encoder._array,
    "numpy.ndarray": _Encoder._array,
    "pandas.DataFrame": _Encoder._table,
    "pandas.Series": _Encoder._table,
    "pandas.Index": _Encoder._column,
    "pandas.ExtensionArray": _Encoder._column,
}
# A subclass is worth what it holds, whatever its own `__eq__` says.
_CONTENTS: dict[str, Callable[[Any], Any]] = {
    "builtins.str": str.__str__,
    "builtins.int": int.__int__,
    "builtins.float": float.__float__,
    "builtins.list": list.copy,
    "builtins.dict": lambda value: dict(dict.items(value)),
    "builtins.set": set,
    "builtins.frozenset": frozenset,
    "builtins.mappingproxy": dict,
    "builtins.memoryview": bytes,
    "collections.deque": deque,
    "collections.ChainMap": dict,
    "collections.UserDict": lambda value: dict(value.data),
    "collections.UserList": lambda value: list(value.data),
    "collections.UserString": lambda value: str(value.data),
    "queue.Queue": lambda value: deque(value.queue),
    "pandas.NaTType": lambda value: math.nan,
    "pandas.NAType": lambda value: math.nan,
    "PIL.Image": lambda image: {"mode": image.mode, "size": image.size, "data": image.tobytes()},
}
# Their text says all that they hold.
_TOLD_BY_TEXT = frozenset(
    (
        *("builtins.slice", "builtins.ellipsis", "builtins.NotImplementedType"),
        *("datetime.timezone", "zoneinfo.ZoneInfo", "uuid.UUID", "re.Pattern", "re.Match"),
        *("ipaddress._IPAddressBase", "numpy.dtype", "pandas.ExtensionDtype"),
        *("pandas.Interval", "pandas.Period"),
    )
)
