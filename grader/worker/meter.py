"""Counts a function's work, site by site, for growth checks.

`grader.loader.metering` rewrites the code to call these methods. Each returns what the
original expression would, and charges its site for what CPython does out of sight.
"""

from __future__ import annotations

import sys
from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from typing import Any

from grader.worker.costs import NUMPY_RULES, RULES, by_array_size, size
from grader.worker.limits import Limits

_COPIED = frozenset({list, tuple, set, frozenset, dict, deque})
_VALUES: type = type({}.values())
_BUILT_IN_SPEED = 30  # a built-in handles about this many items in the time of one step


class Meter:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.costs: defaultdict[str, int] = defaultdict(int)

    def step(self, site: str) -> bool:
        self.costs[site] += 1
        limits = self._limits
        limits.room -= 1
        if limits.room < 0:
            limits.stop("steps")
        return True

    def charge(self, site: str, cost: float) -> None:
        self.costs[site] += int(cost)
        self._limits.room -= cost / _BUILT_IN_SPEED

    def callee(self, site: str, function: Any) -> Any:
        name = getattr(function, "__qualname__", "")
        rule = RULES.get(name) if type(name) is str else None
        if rule is None and "numpy" not in sys.modules:
            return function
        # A method written in C has no module of its own.
        module = getattr(function, "__module__", None)
        package = str(module or type(getattr(function, "__self__", function)).__module__)
        package = package.partition(".")[0]
        if package == "numpy":
            rule = NUMPY_RULES.get(getattr(function, "__name__", ""), by_array_size)
        elif rule is None or package not in sys.stdlib_module_names:
            return function
        return partial(rule, partial(self.charge, site), function)

    def built(self, site: str, value: Any) -> Any:
        """The result of an operator. Not of joining strings: CPython often does that in place."""
        kind = type(value)
        if kind in _COPIED or kind.__name__ == "ndarray":
            self.charge(site, size(value))
        return value

    def copied(self, site: str, value: Any) -> Any:
        """A slice, a repetition, or what is unpacked or appended whole."""
        if type(value) in _COPIED or type(value) is str:
            self.charge(site, len(value))
        return value

    def contains(self, site: str, item: Any, container: Any) -> bool:
        kind = type(container)
        if kind is str and type(item) is str:
            position = container.find(item)
        elif kind in (list, tuple, deque, _VALUES):
            items = list(container) if kind is _VALUES else container
            position = items.index(item) if item in items else -1
        else:
            if kind.__name__ == "ndarray":
                self.charge(site, container.size)
            return item in container
        self.charge(site, len(container) if position < 0 else position + 1)
        return bool(position >= 0)

    def edited(self, site: str, container: Any) -> Any:
        """The target of `del t[i]` or `t[i:j] = ...`."""
        return (
            _Edited(container, partial(self.charge, site)) if type(container) is list else container
        )


class _Edited:
    def __init__(self, items: list[Any], charge: Callable[[float], None]) -> None:
        self._items, self._charge = items, charge

    def __delitem__(self, where: Any) -> None:
        length = len(self._items)
        del self._items[where]
        first = where.indices(length)[0] if isinstance(where, slice) else where % length
        self._charge(length - first)

    def __setitem__(self, where: slice, value: Any) -> None:
        length, value = len(self._items), list(value)
        self._items[where] = value
        shifted = length - where.indices(length)[0] if len(self._items) != length else 0
        self._charge(len(value) + shifted)
