"""JSON back to values. The text may be forged, so nothing in it is trusted."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from itertools import accumulate, repeat
from operator import mul
from pathlib import PurePosixPath
from typing import Any, TypeVar

from grader.values.built import Built
from grader.values.encode import MAX_DEPTH, MAX_EXACT_DIGITS, MAX_INT_BITS, MAX_ITEMS, PART_DEPTH
from grader.values.kinds import (
    Amount,
    Class,
    Content,
    Described,
    Instance,
    Lazy,
    Opaque,
    Record,
    Table,
)

T = TypeVar("T")

_MAX_NESTING = 3 * PART_DEPTH + 25  # a tag takes up to three levels of JSON
_MAX_NAME = 100
_MAX_PLAIN_DIGITS = 20  # longer integers are written in hexadecimal
_MAX_COLLISIONS = 2000
_MAX_DIMENSIONS = 64
_MIN_READS, _MAX_READS = 50_000, 3_000_000  # of attributes, by `holds`, in one value
_NOT_PLAIN = re.compile(r'\{"(?:object|opaque|described|lazy|table|path)":')
_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]+|\\.)*"?|[^][{}"]+', re.DOTALL)
_DTYPES: dict[str, Any] = {"b": bool, "i": "int64", "u": "uint64", "f": float, "U": str}


class MalformedError(ValueError):
    """The text is not something that `encode` writes."""


def decode(data: bytes) -> Any:
    return _decode(data)[0]


def objects_in(data: bytes) -> list[Content]:
    return _decode(data)[1].contents if b'{"object":' in data else []


def has_array(data: bytes) -> bool:
    return b'{"array":' in data


def has_opaque(data: bytes) -> bool:
    return b'{"opaque":' in data


def is_plain(text: str) -> bool:
    """Whether decoding gives the value itself, and not something that stands for it."""
    return not _NOT_PLAIN.search(text)


def _decode(data: bytes) -> tuple[Any, _Reader]:
    if data.count(b"[") + data.count(b"{") > _MAX_NESTING:
        turns = (1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", data))
        if max(accumulate(turns), default=0) > _MAX_NESTING:
            raise MalformedError
    reader = _Reader()
    try:
        value = json.loads(data.decode("ascii"), object_hook=reader.untag, parse_int=_small_int)
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise MalformedError from error
    if reader.instances or reader.parts:  # they belong to no graph
        raise MalformedError
    return value, reader


def _small_int(digits: str) -> int:
    if len(digits) > _MAX_PLAIN_DIGITS:
        raise MalformedError
    return int(digits)


def _big_int(digits: str) -> int:
    if len(digits) > MAX_INT_BITS // 4 + 4:
        raise MalformedError
    return int(digits, 16)


def _keys(keys: list[Any]) -> list[Any]:
    # Keys that share one hash would make the table quadratic to build.
    if len(keys) > _MAX_COLLISIONS and len(keys) - len(set(map(hash, keys))) > _MAX_COLLISIONS:
        raise MalformedError
    return keys


class _Reader:
    """Holds what the tags of one text share."""

    def __init__(self) -> None:
        self._room = 4 * MAX_ITEMS  # a few bytes can describe a vast array
        self._level = 0  # never less than the number of parts that any value so far goes through
        self._levels_left = 3 * MAX_DEPTH // PART_DEPTH
        self.parts: dict[int, tuple[int, Any]] = {}
        self.instances: dict[int, Instance] = {}
        self.contents: list[Content] = []

    def untag(self, node: dict[str, Any]) -> Any:
        ((tag, payload),) = node.items()
        payload = _text(payload) if tag in ("int", "bytes") else _list(payload)
        return _TAGS[tag](payload) if tag in _TAGS else _SHARING_TAGS[tag](self, *payload)

    def part(self, number: object, value: Any) -> None:
        self.parts[_of(int, number)] = self._level, value

    def use(self, number: int) -> Any:
        level, value = self.parts.pop(number)  # once, or a short text could unfold without end
        self._level = max(self._level, level + 1)
        if self._level * PART_DEPTH > MAX_DEPTH:  # hashing a deeper tuple could crash Python
            raise MalformedError
        return value

    def instance(self, number: object) -> Instance:
        if number not in self.instances:
            self.instances[_of(int, number)] = Instance()
        return self.instances[_of(int, number)]

    def graph(self, classes: object, parts: object, objects: object, root: Any) -> Any:
        known = [_class(*_list(entry)) for entry in _list(classes)]
        reads = repeat(True, min(_MAX_READS, _MIN_READS + 10 * len(_list(objects)) ** 2))
        for number, entry in enumerate(_list(objects)):
            kind, stored, computed, text = _list(entry)
            content = Content(known[kind], _attributes(stored), _attributes(computed), _text(text))
            instance = self.instances.pop(number)
            instance.__content__, instance.__reads__ = content, reads
            self.contents.append(content)
        if self.instances or self.parts:
            raise MalformedError
        # Graphs stand side by side, but forged ones could hold each other, so their depths add up.
        self._levels_left, self._level = self._levels_left - self._level, 0
        if self._levels_left < 0:
            raise MalformedError
        return root

    def array(self, kind: object, shape: Any, items: Any) -> Any:
        import numpy

        are_lengths = all(type(length) is int and length >= 0 for length in _list(shape))
        if not are_lengths or not 0 < len(shape) <= _MAX_DIMENSIONS:
            raise MalformedError
        allowed = (str,) if _text(kind) == "U" else (bool, int, float)
        if any(type(item) not in allowed for item in _list(items)) and kind != "O":
            raise MalformedError
        width = max(map(len, items), default=0) // 8 if kind == "U" else 0
        # As lists, it has this many items at each depth.
        self._room -= sum(accumulate(shape, mul)) + len(items) * width
        if self._room < 0:
            raise MalformedError
        if kind == "O":  # `array` would look inside the items
            return numpy.fromiter(items, object).reshape(shape)
        return numpy.array(items, dtype=_DTYPES[_text(kind)]).reshape(shape)


def _of(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise MalformedError
    return value


def _list(value: object) -> list[Any]:
    return _of(list, value)


def _text(value: object) -> str:
    return _of(str, value)


def _name(value: object) -> str:
    return _text(value)[:_MAX_NAME]


def _attributes(value: object) -> dict[str, Any]:
    return {_name(name): item for name, item in _of(dict, value).items()}


def _class(names: object, rivals: object, is_enum: object) -> Class:
    own, *bases = map(_name, _list(names))
    others = None if rivals is None else frozenset(map(_name, _list(rivals)))
    return Class((own, *bases[:_MAX_NAME]), others, _of(bool, is_enum))


def _record(kind: object, fields: object, items: object) -> Record:
    record = Record(_list(items))
    stored = dict(zip(map(_name, _list(fields)), record, strict=True))
    if len(stored) != len(record):
        raise MalformedError
    record.__content__ = Content(Class((_name(kind),)), stored)
    return record


def _table(kind: object, text: object, index: object, columns: object, cells: object) -> Table:
    table = Table(_name(kind), _text(text), _list(index), _list(columns), _list(cells))
    is_square = all(len(_list(column)) == len(table) for column in table.cells)
    count = 1 if table.is_series else len(table.cells)
    if not is_square or not len(table.columns) == len(table.cells) == count:
        raise MalformedError
    return table


def _built(start: object, steps: object, values: object, asked: object, *methods: object) -> Built:
    lines = tuple(map(_text, _of(tuple, steps)))
    names = (tuple(map(_name, _of(tuple, part))) for part in methods)
    return Built(_text(start), lines, _of(tuple, values), _name(asked), *names)


def _fraction(parts: list[Any]) -> Fraction:
    if any(_of(int, part).bit_length() > 4 * MAX_EXACT_DIGITS for part in parts):
        raise MalformedError
    return Fraction(*parts)


def _decimal(text: object) -> Amount:
    amount = Amount(_text(text))
    if not amount.is_finite() or max(len(str(text)), abs(amount.adjusted())) > MAX_EXACT_DIGITS:
        raise MalformedError
    return amount


_TAGS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "dict": lambda flat: dict(zip(_keys(flat[::2]), flat[1::2], strict=True)),
    "set": lambda items: set(_keys(items)),
    "frozenset": lambda items: frozenset(_keys(items)),
    "deque": deque,
    "int": _big_int,
    "bytes": bytes.fromhex,
    "complex": lambda parts: complex(*parts),
    "fraction": _fraction,
    "decimal": lambda payload: _decimal(*payload),
    "date": lambda payload: date.fromisoformat(*payload),
    "datetime": lambda payload: datetime.fromisoformat(*payload),
    "time": lambda payload: time.fromisoformat(*payload),
    "timedelta": lambda payload: timedelta(*payload),
    "path": lambda payload: PurePosixPath(_text(payload[0])),
    "lazy": lambda payload: Lazy(_name(payload[0]), tuple(_list(payload[1]))),
    "described": lambda payload: Described(_name(payload[0]), _text(payload[1])),
    "opaque": lambda payload: Opaque(_name(payload[0])),
    "record": lambda payload: _record(*payload),
    "built": lambda payload: _built(*payload),
    "table": lambda payload: _table(*payload),
}
_SHARING_TAGS: dict[str, Callable[..., Any]] = {
    "array": _Reader.array,
    "graph": _Reader.graph,
    "object": _Reader.instance,
    "part": _Reader.part,
    "use": _Reader.use,
}
