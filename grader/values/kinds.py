"""What stands, on the grader's side, for the values that cannot be built again safely."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any


@dataclass(frozen=True)
class Lazy:
    """A generator, range or view, with what it yields."""

    kind: str
    items: tuple[Any, ...]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)


@dataclass(frozen=True)
class Described:
    """A value of the standard library whose text says it all, such as a class or a UUID."""

    kind: str
    text: str


@dataclass(frozen=True, eq=False)
class Opaque:
    """A function, a file or a library's object. Nothing is known of it, so it equals nothing."""

    kind: str


@dataclass(frozen=True)
class Class:
    names: tuple[str, ...]  # its own, then those of its bases
    rivals: frozenset[str] | None = frozenset()  # the classes defined beside it; None for any
    is_enum: bool = False


@dataclass(frozen=True)
class Content:
    of: Class
    stored: dict[str, Any] = field(default_factory=dict)
    computed: dict[str, Any] = field(default_factory=dict)  # properties and class attributes
    text: str = ""  # its own `repr`, where an example shows one

    @property
    def kind(self) -> str:
        return self.of.names[0]

    def get(self, name: str) -> Any:
        """Whether an attribute is private, or behind a property, is its author's choice."""
        bare = name.lstrip("_")
        for attributes in (self.stored, self.computed):
            if name in attributes:
                return attributes[name]
        for attributes in (self.computed, self.stored):
            for spelling in (bare, f"_{bare}", f"__{bare}"):
                if spelling in attributes:
                    return attributes[spelling]
        raise NoAttributeError(self.kind, name)


class NoAttributeError(AttributeError):
    def __init__(self, kind: str, attribute: str) -> None:
        super().__init__(f"{kind!r} object has no attribute {attribute!r}")
        self.attribute = attribute


class Instance:
    """An object whose attributes can be read. It has none of its own, which could hide them."""

    __slots__ = ("__content__", "__reads__")

    def __init__(self) -> None:
        self.__content__ = Content(Class(("object",)))
        # A budget, shared with the objects around it: a helper may follow a faulty list for ever.
        self.__reads__: Iterator[bool] = iter(())

    def __getattr__(self, name: str) -> Any:
        if name.endswith("__"):  # libraries act on these, and the reply is not trusted
            raise AttributeError(name)
        if not next(self.__reads__, False):
            raise RecursionError("these objects are followed without end")
        return self.__content__.get(name)


class Record(tuple[Any, ...]):
    """A named tuple."""

    __content__: Content

    def __getattr__(self, name: str) -> Any:
        if name.endswith("__"):
            raise AttributeError(name)
        return self.__content__.get(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)  # as a drawn case, for a worker


def content_of(value: object) -> Content | None:
    return value.__content__ if isinstance(value, Instance | Record) else None


@dataclass(frozen=True, eq=False)
class Table:
    """A DataFrame, or a Series, which has one column."""

    kind: str
    text: str
    index: list[Any]
    columns: list[Any]
    cells: list[list[Any]]  # by column

    @property
    def is_series(self) -> bool:
        return self.kind == "Series"

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self),) if self.is_series else (len(self), len(self.columns))

    def __len__(self) -> int:
        return len(self.index)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.cells[0] if self.is_series else self.columns)

    def __getitem__(self, label: Any) -> Any:
        if self.is_series:
            return self.cells[0][self.index.index(label)]
        return self.cells[self.columns.index(label)]


def _mixing(name: str) -> Callable[[Decimal, Any], Any]:
    def operation(self: Decimal, other: Any) -> Any:
        if isinstance(other, float | Fraction):
            return getattr(float(self), name)(float(other))
        return getattr(Decimal, name)(self, other)

    return operation


class Amount(Decimal):
    """A Decimal that mixes with floats, since `holds` must take any kind of number."""

    __add__, __radd__ = _mixing("__add__"), _mixing("__radd__")
    __sub__, __rsub__ = _mixing("__sub__"), _mixing("__rsub__")
    __mul__, __rmul__ = _mixing("__mul__"), _mixing("__rmul__")
    __truediv__, __rtruediv__ = _mixing("__truediv__"), _mixing("__rtruediv__")

    def __reduce__(self) -> tuple[Any, ...]:
        return Decimal, (str(self),)


def kind_of(value: object) -> str:
    """The name of its class, as it was on the student's side."""
    if content := content_of(value):
        return content.kind
    if isinstance(value, Lazy | Described | Opaque | Table):
        return value.kind
    return "Decimal" if isinstance(value, Decimal) else type(value).__name__
