"""When two decoded values count as the same, and where they first differ."""

from __future__ import annotations

import cmath
from collections import deque
from collections.abc import Collection, Generator, Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from typing import Any

from grader.values.encode import MAX_ITEMS
from grader.values.kinds import (
    Amount,
    Content,
    Instance,
    Lazy,
    NoAttributeError,
    Opaque,
    Record,
    Table,
    content_of,
)

_DEFAULT_TOLERANCE = _RELATIVE_TOLERANCE = 1e-9
_FLOAT_ROUNDING = 1e-14  # relative
_DECIMAL_ROUNDING = Fraction(1, 10**24)  # relative; Decimal keeps 28 digits
_MAX_PAIRS = 4 * MAX_ITEMS
_RANK_DEPTH = 4
_NUMBERS = frozenset({int, float, complex, Fraction, Decimal, Amount})
_SETS = (set, frozenset)
_COMPOUND = frozenset({list, tuple, deque, dict, *_SETS, Lazy, Record, Instance, Table, Opaque})

# A step of a path: ".name", or a key in a tuple.
Step = str | tuple[Any]


@dataclass
class Difference:
    expected: Any
    obtained: Any
    # Why it may be no mistake: "opaque", "attribute", "form", "class", "labels" or "size".
    doubt: str = ""
    name: str = ""  # of the attribute in doubt
    outward: list[Step] = field(default_factory=list)  # the path, from here to the whole value
    in_object: bool = False  # or in a table


@dataclass(frozen=True)
class Comparison:
    tolerance: float = _DEFAULT_TOLERANCE
    int_is_float: bool = True
    bool_is_int: bool = False
    tuple_is_list: bool = False
    ignore_order: bool = False
    arguments_unchanged: bool = False
    exception_message: bool = False
    output: str = "words"  # how printed text is compared: see `grader.values.printed`

    def same(self, expected: Any, obtained: Any) -> bool:
        return self.difference(expected, obtained) is None

    def difference(self, expected: Any, obtained: Any) -> Difference | None:
        """The first sure one, or else the first that is in doubt."""
        expected, obtained = self.plain(expected), self.plain(obtained)
        if _is_atom(expected):
            return None if self.same_atom(expected, obtained) else Difference(expected, obtained)
        return _Walk(self).run(expected, obtained)

    def plain(self, value: Any) -> Any:
        if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            value = value.item()
        return int(value) if self.bool_is_int and type(value) is bool else value

    def same_atom(self, expected: Any, obtained: Any) -> bool:
        kind, other = type(expected), type(obtained)
        if kind in _NUMBERS and other in _NUMBERS:
            is_alike = self.int_is_float or (kind is int) == (other is int)
            return is_alike and self._close(expected, obtained)
        return kind is other and bool(expected == obtained)

    def _close(self, expected: Any, obtained: Any) -> bool:
        if expected == obtained or (expected != expected and obtained != obtained):
            return True
        kinds = {type(expected), type(obtained)}
        if kinds == {int}:
            return False
        if kinds.isdisjoint((float, complex)):  # exact numbers are chosen to avoid float errors
            ours, theirs = Fraction(expected), Fraction(obtained)
            if self.tolerance > _DEFAULT_TOLERANCE and abs(ours - theirs) <= self.tolerance:
                return True
            is_rounded = not kinds.isdisjoint((Decimal, Amount)) and self.tolerance > 0
            return is_rounded and abs(ours - theirs) <= abs(ours) * _DECIMAL_ROUNDING
        # A large whole number is exact: a float that is merely near it is another number.
        most = _FLOAT_ROUNDING if type(expected) is int else _RELATIVE_TOLERANCE
        relative = min(self.tolerance, most)
        try:
            return cmath.isclose(expected, obtained, rel_tol=relative, abs_tol=self.tolerance)
        except OverflowError:
            return False


# Yields each inner comparison instead of calling it, so that depth costs no recursion.
_Comparing = Generator["_Comparing", Difference | None, Difference | None]


class _Walk:
    """One comparison of two values, which may hold cycles and shared objects."""

    def __init__(self, comparison: Comparison) -> None:
        self._rules = comparison
        self._alike: dict[tuple[int, int], None] = {}  # pairs of objects not known to differ
        # The objects being compared, on either side, each with the one that faces it.
        self._ours: dict[int, int] = {}
        self._theirs: dict[int, int] = {}

    def run(self, expected: Any, obtained: Any) -> Difference | None:
        stack = [self._compound(expected, obtained, self._rules.ignore_order)]
        found, pairs = None, 0
        while stack:
            try:
                stack.append(stack[-1].send(found))
                found, pairs = None, pairs + 1
            except StopIteration as done:
                stack.pop()
                found = done.value
            if pairs > _MAX_PAIRS:
                return Difference(expected, obtained, "size")
        return found

    def _each(
        self, triples: Iterable[tuple[Any, Any, Any]], any_order: bool = False, named: bool = False
    ) -> _Comparing:
        """Of a key, or a name, then the two values that it leads to."""
        doubt, rules = None, self._rules
        for key, ours, theirs in triples:
            ours, theirs = rules.plain(ours), rules.plain(theirs)
            if not _is_atom(ours):
                found = yield self._compound(ours, theirs, any_order)
            else:
                found = None if rules.same_atom(ours, theirs) else Difference(ours, theirs)
            if found is None:
                continue
            if named and not found.doubt and self._is_other_form(key, ours, theirs):
                found = Difference(ours, theirs, "form", key)
            found.outward.append(f".{key}" if named else (key,))
            if not found.doubt:
                return found
            doubt = doubt or found
        return doubt

    def _is_other_form(self, name: str, ours: Any, theirs: Any) -> bool:
        """Whether an attribute may hold the same thing in its author's own way."""
        is_private = name.startswith("_")
        left, right = _items(ours), _items(theirs)
        if left is None or right is None or not all(map(_is_atom, left)):
            return is_private and _are_unlike(ours, theirs)
        # A stack may have its top at either end.
        orders = (list(right), list(reversed(right))) if is_private else (list(right),)
        return any(self._rules.same(list(left), order) for order in orders)

    def _compound(self, expected: Any, obtained: Any, any_order: bool) -> _Comparing:
        kind, other = _sort_of(expected), _sort_of(obtained)
        if kind is Opaque:
            return Difference(expected, obtained, "opaque")
        if kind is set and other is set:
            return (yield from self._in_any_order(expected, obtained))
        if kind is dict and other is dict:
            return (yield from self._dicts(expected, obtained, any_order))
        if kind is Table and other is Table:
            return _within_object((yield from self._tables(expected, obtained, any_order)))
        ours, theirs = content_of(expected), content_of(obtained)
        if ours and theirs and Instance in (kind, other):
            found = yield from self._objects(expected, obtained, ours, theirs, any_order)
            return _within_object(found)
        left, right = _items(expected), _items(obtained)
        if left is None or right is None or len(left) != len(right):
            return Difference(expected, obtained)
        if kind is not other and not self._rules.tuple_is_list:
            return Difference(expected, obtained)
        if any_order:
            return (yield from self._in_any_order(left, right))
        return (yield from self._each(zip(range(len(left)), left, right, strict=True)))

    def _dicts(
        self, expected: dict[Any, Any], obtained: dict[Any, Any], any_order: bool
    ) -> _Comparing:
        if expected.keys() != obtained.keys():
            found = yield from self._in_any_order(expected.items(), obtained.items())
            return found if found is None or found.doubt else Difference(expected, obtained)
        keys = {key: key for key in obtained}  # `True` and `1` are one key, yet not the same
        if (yield from self._each((key, key, keys[key]) for key in expected)):
            return Difference(expected, obtained)
        values = ((key, value, obtained[key]) for key, value in expected.items())
        return (yield from self._each(values, any_order))

    def _in_any_order(self, expected: Collection[Any], obtained: Collection[Any]) -> _Comparing:
        """Only the outer order is ignored: the pair (1, 2) is not the pair (2, 1)."""
        if len(expected) != len(obtained):
            return Difference(expected, obtained)
        # Sorted alike, equal items face each other, so the search below is short.
        unmatched, first_doubt = sorted(obtained, key=_rank, reverse=True), None
        for item in sorted(expected, key=_rank):
            doubt = None
            for index in range(len(unmatched) - 1, -1, -1):
                known = len(self._alike)
                found = yield self._each([(0, item, unmatched[index])])
                if found is None:
                    del unmatched[index]
                    break
                while len(self._alike) > known:  # they rested on this guess
                    self._alike.popitem()
                if found.doubt and not doubt:
                    doubt = index, replace(found, outward=[])
            else:
                if doubt is None:
                    return Difference(expected, obtained)
                del unmatched[doubt[0]]
                first_doubt = first_doubt or doubt[1]
        return first_doubt

    def _objects(
        self, expected: Any, obtained: Any, ours: Content, theirs: Content, any_order: bool
    ) -> _Comparing:
        left, right = id(expected), id(obtained)
        if self._ours.get(left, right) != right or self._theirs.get(right, left) != left:
            return Difference(expected, obtained)  # only one side has come full circle
        if (left, right) in self._alike:
            return None
        if _is_rival(ours, theirs):
            return Difference(expected, obtained)
        if not ours.stored and ours.kind not in theirs.of.names:
            return Difference(expected, obtained, "class")
        try:
            triples = [(name, item, theirs.get(name)) for name, item in ours.stored.items()]
        except NoAttributeError as error:  # then the other attributes may mean something else too
            return Difference(expected, obtained, "attribute", error.attribute)
        triples.sort(key=lambda triple: not _is_atom(triple[1]))  # the nearest difference first
        self._alike[left, right], self._ours[left], self._theirs[right] = None, right, left
        found = yield from self._each(triples, any_order, named=True)
        del self._ours[left], self._theirs[right]
        return found

    def _tables(self, expected: Table, obtained: Table, any_order: bool) -> _Comparing:
        if expected.shape != obtained.shape:
            return Difference(expected.shape, obtained.shape, outward=[".shape"])
        names, cells, doubt = expected.columns, obtained.cells, None
        if not expected.is_series and (yield self._each([(0, names, obtained.columns)])):
            columns = Difference(names, obtained.columns, outward=[".columns"])
            if (yield self._in_any_order(names, obtained.columns)):
                return columns
            by_name = sorted(zip(obtained.columns, cells, strict=True), key=lambda c: _rank(c[0]))
            places = sorted(range(len(names)), key=lambda place: _rank(names[place]))
            cells = [by_name[places.index(place)][1] for place in range(len(names))]
            doubt = None if any_order else replace(columns, doubt="labels")
        # Rows that keep their old numbers, or are numbered anew, are the same rows.
        indexes = expected.index, obtained.index
        is_renumbered = list(range(len(expected))) in indexes and all(
            type(label) is int for index in indexes for label in index
        )
        if any_order:
            labels = [repeat(0, len(expected)) if is_renumbered else index for index in indexes]
            ours = list(zip(labels[0], *expected.cells, strict=True))
            found = yield self._in_any_order(ours, list(zip(labels[1], *cells, strict=True)))
            return found and Difference(expected, obtained, found.doubt)
        for name, left, right in zip(names, expected.cells, cells, strict=True):
            if found := (yield self._each(zip(expected.index, left, right, strict=True))):
                if not expected.is_series:
                    found.outward.append((name,))
                return found
        if found := (yield self._each([("index", *indexes)], named=True)):
            return replace(found, doubt="labels" if is_renumbered else "")
        return doubt


def _is_atom(value: Any) -> bool:
    return type(value) not in _COMPOUND and type(value).__name__ != "ndarray"


def _sort_of(value: Any) -> type:
    kind = type(value)
    if kind is frozenset:
        return set
    return tuple if kind is Record else kind


def _are_unlike(expected: Any, obtained: Any) -> bool:
    """Whether one is a container and the other is no container of that sort."""
    if _sort_of(expected) is _sort_of(obtained):
        return False
    return any(
        not _is_atom(value) and type(value) is not Instance for value in (expected, obtained)
    )


def _is_rival(ours: Content, theirs: Content) -> bool:
    """A class may have another name, unless the two names stand for two classes of one file."""
    if ours.kind == theirs.kind:
        return False
    if ours.of.rivals is not None and theirs.kind in ours.of.rivals:
        return True
    if ours.kind in theirs.of.names:
        return False
    return ours.of.rivals is None or theirs.of.rivals is None or ours.kind in theirs.of.rivals


def _within_object(found: Difference | None) -> Difference | None:
    if found:
        found.in_object = True
    return found


def _items(value: Any) -> Sequence[Any] | None:
    if isinstance(value, list | tuple | deque):
        return value
    if isinstance(value, Lazy):
        return value.items
    if type(value).__name__ != "ndarray":
        return None
    return list(value) if value.ndim > 1 else list(value.tolist())


def _rank(value: Any, depth: int = 0) -> tuple[int, Any]:
    if isinstance(value, int | float | Fraction):
        return 0, value
    if isinstance(value, Decimal):
        return 0, float(value)
    if isinstance(value, str):
        return 1, value
    if isinstance(value, list | tuple) and depth < _RANK_DEPTH:
        return 2, [_rank(item, depth + 1) for item in value]
    if isinstance(value, Instance) and depth < _RANK_DEPTH:
        stored = value.__content__.stored
        return 2, [_rank(stored[name], _RANK_DEPTH) for name in sorted(stored)]
    return 3, 0
