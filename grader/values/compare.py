"""When two decoded values count as the same."""

from __future__ import annotations

import cmath
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from grader.values.decode import Lazy

_RELATIVE_TOLERANCE = 1e-9
_NUMBERS = (int, float, complex)
_SETS = (set, frozenset)


@dataclass(frozen=True)
class Comparison:
    tolerance: float = 1e-9
    int_is_float: bool = True
    bool_is_int: bool = False
    tuple_is_list: bool = False
    ignore_order: bool = False
    arguments_unchanged: bool = False
    exception_message: bool = False
    output: str = "words"  # how printed text is compared: see `grader.values.printed`

    def same(self, expected: Any, obtained: Any) -> bool:
        expected, obtained = self._plain(expected), self._plain(obtained)
        kind, other = type(expected), type(obtained)
        if kind in _NUMBERS and other in _NUMBERS:
            return (kind is other or self.int_is_float) and self._close(expected, obtained)
        if kind in _SETS and other in _SETS:
            return self._same_in_any_order(expected, obtained)
        if kind is dict and other is dict:
            return self._same_dicts(expected, obtained)
        left, right = _items(expected), _items(obtained)
        if left is None or right is None:
            return kind is other and bool(expected == obtained)
        if (kind is not other and not self.tuple_is_list) or len(left) != len(right):
            return False
        if self.ignore_order:
            return self._same_in_any_order(left, right)
        return all(map(self.same, left, right))

    def _plain(self, value: Any) -> Any:
        if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            value = value.item()
        return int(value) if self.bool_is_int and type(value) is bool else value

    def _close(self, expected: complex, obtained: complex) -> bool:
        if expected == obtained or (expected != expected and obtained != obtained):
            return True
        if type(expected) is int and type(obtained) is int:
            return False
        # A large whole number is exact: a float that is merely near it is another number.
        relative = min(self.tolerance, 1e-14 if type(expected) is int else _RELATIVE_TOLERANCE)
        try:
            return cmath.isclose(expected, obtained, rel_tol=relative, abs_tol=self.tolerance)
        except OverflowError:
            return False

    def _same_dicts(self, expected: dict[Any, Any], obtained: dict[Any, Any]) -> bool:
        if expected.keys() != obtained.keys():
            return self._same_in_any_order(expected.items(), obtained.items())
        keys = {key: key for key in obtained}  # `True` and `1` are one key, yet not the same
        return all(
            self.same(key, keys[key]) and self.same(value, obtained[key])
            for key, value in expected.items()
        )

    def _same_in_any_order(self, expected: Collection[Any], obtained: Collection[Any]) -> bool:
        """Only the outer order is ignored: the pair (1, 2) is not the pair (2, 1)."""
        if len(expected) != len(obtained):
            return False
        inner = replace(self, ignore_order=False)
        # Sorted alike, equal items face each other, so the search below is short.
        unmatched = sorted(obtained, key=_rank, reverse=True)
        for item in sorted(expected, key=_rank):
            for index in range(len(unmatched) - 1, -1, -1):
                if inner.same(item, unmatched[index]):
                    del unmatched[index]
                    break
            else:
                return False
        return True


def _items(value: Any) -> Collection[Any] | None:
    if isinstance(value, list | tuple | deque):
        return value
    if isinstance(value, Lazy):
        return value.items
    return list(value) if type(value).__name__ == "ndarray" else None


def _rank(value: Any) -> tuple[int, Any]:
    if isinstance(value, int | float):
        return 0, value
    if isinstance(value, str):
        return 1, value
    if isinstance(value, list | tuple):
        return 2, [_rank(item) for item in value]
    return 3, 0
