"""Dataclasses to JSON and back, driven by their type annotations.

A dataclass is stored as an object of its fields, without those that have their default. No class
name is stored. A field that is renamed keeps its key in files through `stored_as`. A subclass of
an abstract class is stored with its `name` attribute, which says which subclass to read it as.

Packs ship this module, so it uses only the standard library.
"""

from __future__ import annotations

import json
from abc import ABC
from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

Value = TypeVar("Value")
Reader = Callable[[Any], Any]

_SUBCLASS_KEY = "is"
_FORMAT_1_KEY = "/"  # runs of format 1 name each object's class under this key, which is ignored
# What JSON gives for each type that needs no conversion.
_PLAIN: dict[Any, tuple[type, ...]] = {
    str: (str,),
    bool: (bool,),
    int: (int, float),
    float: (int, float),
    NoneType: (NoneType,),
}
_TYPED_BOOLEANS = dict.fromkeys(("1", "1.0", "true", "t", "yes", "y", "on"), True)
_TYPED_BOOLEANS |= dict.fromkeys(("0", "0.0", "false", "f", "no", "n", "off"), False)


class DamagedError(ValueError):
    """The data does not have the form that the annotations ask for."""

    def __init__(self, *keys: object) -> None:
        super().__init__(" > ".join(map(str, keys)))
        self.keys = keys  # they lead to the fault, from the outside in


def stored_as(key: str) -> dict[str, str]:
    """The metadata of a field whose key in files is not its name."""
    return {"key": key}


@cache
def stored_fields(cls: type) -> dict[str, tuple[str, Any]]:
    """By field name, its key in files and its default, which is `MISSING` if it has none."""
    found = {}
    for field in fields(cls):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        found[field.name] = field.metadata.get("key", field.name), default
    return found


def to_data(value: object, keep_defaults: bool = False) -> Any:
    """Dicts, lists and plain values. `keep_defaults` writes all but the empty fields."""
    return json.loads(dumps(value, keep_defaults))


def dumps(value: object, keep_defaults: bool = False) -> bytes:
    def convert(item: Any) -> Any:
        if isinstance(item, bytes):
            return item.decode("latin-1")
        if isinstance(item, frozenset):
            return sorted(item)
        if isinstance(item, Path):  # the rest of it would show where the teacher keeps files
            return item.name
        own = {_SUBCLASS_KEY: vars(type(item))["name"]} if isinstance(item, ABC) else {}
        for name, (key, default) in stored_fields(item.__class__).items():
            content = getattr(item, name)
            if content != default or (keep_defaults and content not in (None, "", {}, ())):
                own[key] = content
        return own

    return json.dumps(value, default=convert, separators=(",", ":"), check_circular=False).encode()


def loads(data: bytes, cls: type[Value]) -> Value:
    return from_data(json.loads(data), cls)


def from_data(data: Any, cls: type[Value], hand_written: bool = False) -> Value:
    """In `hand_written` data, a number or a boolean may be in quotes."""
    value: Value = _reader(cls, hand_written)(data)  # type: ignore[arg-type]
    return value


@cache
def _reader(annotation: Any, hand_written: bool) -> Reader:
    """Built once for each type, since a large class reads the same few types very often."""
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if origin is Literal:
        return _checked(lambda data: data in arguments)
    if origin in (UnionType, Union):
        return _union_reader(arguments, hand_written)
    if origin is dict:
        return _dict_reader(_reader(arguments[1], hand_written))
    if origin in (tuple, list, frozenset):
        readers = [_reader(item, hand_written) for item in arguments if item is not ...]
        is_fixed = origin is tuple and ... not in arguments
        return _collection_reader(origin, readers, is_fixed)
    if origin in (bytes, Path):
        text = _reader(str, False)
        return lambda data: Path(text(data)) if origin is Path else text(data).encode("latin-1")
    if hand_written and origin in (bool, float):
        return _typed_boolean if origin is bool else _typed_number
    if origin in _PLAIN:
        types = _PLAIN[origin]
        return _checked(lambda data: type(data) in types)
    if ABC in origin.__bases__:
        return _subclass_reader(origin, hand_written)
    return _dataclass_reader(origin, hand_written)


def _checked(is_valid: Callable[[Any], bool]) -> Reader:
    def read(data: Any) -> Any:
        if not is_valid(data):
            raise DamagedError
        return data

    return read


def _typed_number(data: Any) -> float:
    try:
        return float(data)
    except (TypeError, ValueError, OverflowError):
        raise DamagedError from None


def _typed_boolean(data: Any) -> bool:
    if str(data).lower() not in _TYPED_BOOLEANS:
        raise DamagedError
    return _TYPED_BOOLEANS[str(data).lower()]


def _union_reader(members: tuple[Any, ...], hand_written: bool) -> Reader:
    """At most one member may need converting, as in `str | Message | None`."""
    plain = [m for m in members if m in _PLAIN and not (hand_written and m in (bool, float))]
    types = {json_type for member in plain for json_type in _PLAIN[member]}
    [other] = [member for member in members if member not in plain] or [NoneType]
    read_other = _reader(other, hand_written)
    return lambda data: data if type(data) in types else read_other(data)


def _dict_reader(read_item: Reader) -> Reader:
    def read(data: Any) -> dict[str, Any]:
        if type(data) is not dict:
            raise DamagedError
        items = {}
        try:
            for key, item in data.items():
                items[key] = read_item(item)
        except DamagedError as error:
            raise DamagedError(key, *error.keys) from None
        return items

    return read


def _collection_reader(collection: type, readers: list[Reader], is_fixed: bool) -> Reader:
    def read(data: Any) -> Any:
        if type(data) is not list or (is_fixed and len(data) != len(readers)):
            raise DamagedError
        if is_fixed:
            return tuple(read_item(item) for read_item, item in zip(readers, data, strict=True))
        return collection(map(readers[0], data))

    return read


def subclasses_of(base: Any) -> Iterator[Any]:
    """Those that can be stored, at any depth. Their modules must have been imported."""
    for cls in base.__subclasses__():
        if is_dataclass(cls) and "name" in vars(cls):
            yield cls
        yield from subclasses_of(cls)


def _subclass_reader(base: type, hand_written: bool) -> Reader:
    def read(data: Any) -> Any:
        name = data.get(_SUBCLASS_KEY) if type(data) is dict else None
        for cls in subclasses_of(base):
            if vars(cls)["name"] == name:
                return _reader(cls, hand_written)(data)
        raise DamagedError(_SUBCLASS_KEY)

    return read


def _dataclass_reader(cls: type, hand_written: bool) -> Reader:
    own = stored_fields(cls)
    required = {key for key, default in own.values() if default is MISSING}
    ignored = () if hand_written else (_SUBCLASS_KEY, _FORMAT_1_KEY)

    @cache  # on first use, since a class may hold itself, as `Message` does
    def readers() -> dict[str, tuple[str, Reader]]:
        hints = get_type_hints(cls)
        return {key: (name, _reader(hints[name], hand_written)) for name, (key, _) in own.items()}

    def read(data: Any) -> Any:
        if type(data) is not dict:
            raise DamagedError
        if not required <= data.keys():
            raise DamagedError(min(required - data.keys()))
        known, values = readers(), {}
        try:
            for key, item in data.items():
                if key in known:
                    name, read_item = known[key]
                    values[name] = read_item(item)
                elif key not in ignored:
                    raise DamagedError
        except DamagedError as error:
            raise DamagedError(key, *error.keys) from None
        return cls(**values)

    return read
