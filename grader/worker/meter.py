"""Counts a function's work, site by site, for growth checks.

`grader.source.metering` rewrites the code to call these methods. Each returns what the
original expression would, and charges its site for what CPython does out of sight.
"""

from __future__ import annotations

import operator
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from types import FunctionType
from typing import Any

from grader.worker.callees import rule_for
from grader.worker.costs import contains, through
from grader.worker.limits import Limits
from grader.worker.protocol import METER
from grader.worker.recursion import RecursionFinder
from grader.worker.sizes import COPIED, compared_items, has_own_iterator, is_array, shown_size, size

# The endings of two kinds of site, which count no work.
UNKNOWN = ".unknown"  # what calls of unknown cost might have spent
TRACES = ".traces"  # how often tracing was left out
# The start of a site, for what it cost inside code that may only serve to print.
WHILE_PRINTING = "printing:"
# In the place of a site, when a function that may be recursive did call itself.
RECURSED = "recursed"

_BUILT_IN_SPEED = 30  # a built-in handles about this many items in the time of one step
_SCALARS = frozenset({int, float, bool, type(None)})
# The commonest calls, spared the search for a rule.
_QUICK = frozenset(map(id, (len, range, enumerate, zip, int, float, round, isinstance)))
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "is": operator.is_,
    "is not": operator.is_not,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Meter:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._quiet = False
        self.costs: defaultdict[str, int] = defaultdict(int)
        self._printing_costs: defaultdict[str, int] = defaultdict(int)
        self._finder: RecursionFinder | None = None
        self.compared: Any = None  # the last right operand: in `a < b < c`, b is evaluated once

    def start(self, quiet: bool, may_recurse: Collection[tuple[str, int]] = ()) -> None:
        """When `quiet`, the statements that only print or assert are left out."""
        self.costs.clear()
        self._printing_costs.clear()
        self._quiet = quiet
        if may_recurse:
            self._finder = RecursionFinder(may_recurse, partial(self.charge, RECURSED, 1))

    def finish(self) -> list[tuple[str, int]]:
        if self._finder:
            self._finder.stop()
        self._quiet, self.compared, self._finder = False, None, None
        printing = [(WHILE_PRINTING + site, cost) for site, cost in self._printing_costs.items()]
        return [*self.costs.items(), *printing]

    @contextmanager
    def printing(self) -> Iterator[None]:
        """Around code that prints but also changes something, and so cannot be left out."""
        costs = self.costs
        if self._quiet:
            self.costs = self._printing_costs
        try:
            yield
        finally:
            self.costs = costs

    def traces(self, site: str) -> bool:
        if self._quiet:
            self.costs[site] += 1
        return not self._quiet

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
        if id(function) in _QUICK:
            return function
        if type(function) is FunctionType and METER in function.__code__.co_names:
            return function
        if function is eval or function is exec:  # they look at their caller, so are not wrapped
            self.costs[site + UNKNOWN] += sum(map(size, sys._getframe(1).f_locals.values())) ** 2
            return function
        rule = rule_for(function)
        return function if rule is None else partial(rule, _Account(self, site), function)

    def built(self, site: str, value: Any) -> Any:
        """The result of an operator. Not of joining strings: CPython often does that in place."""
        kind = type(value)
        if kind not in _SCALARS and (kind in COPIED or is_array(value)):
            self.charge(site, size(value))
        return value

    def repeated(self, site: str, value: Any) -> Any:
        return self.sliced(site, value) if type(value) is str else self.built(site, value)

    def sliced(self, site: str, value: Any) -> Any:
        """A slice is a copy, save for one of an array or of a range."""
        if type(value) in COPIED or type(value) is str:
            self.charge(site, len(value))
        return value

    def read(self, site: str, value: Any) -> Any:
        """What is unpacked, or appended whole."""
        if type(value) in _SCALARS or has_own_iterator(value):  # `a += b` needs b itself
            return value
        return through(value, _Account(self, site))

    def added(self, site: str, target: Any, value: Any) -> Any:
        """The value in `target += value`. A class of the student's own counts its own work."""
        if type(value) in _SCALARS:
            return value
        if type(target) is tuple:
            self.charge(site, len(target))
        is_built_in = type(target) in COPIED or type(target) is str or is_array(target)
        return self.read(site, value) if is_built_in else value

    def intersected(self, site: str, value: Any) -> Any:
        """`d.keys() & t` goes through the list, however small the result."""
        return self.sliced(site, value) if type(value) in (list, tuple) else value

    def formatted(self, site: str, value: Any) -> Any:
        self.charge(site, shown_size(value))
        return value

    def compare(self, site: str, left: Any, symbol: str, right: Any) -> Any:
        if symbol in _COMPARISONS:
            result = _COMPARISONS[symbol](left, right)
            is_simple = type(result) is bool and type(left) in _SCALARS
            if not is_simple and (cost := compared_items(left, symbol, right, result)):
                self.charge(site, cost)
        elif type(right) in (set, dict):
            result = (left in right) == (symbol == "in")
        else:
            result = contains(_Account(self, site), right, left) == (symbol == "in")
        self.compared = right
        return result

    def edited(self, site: str, container: Any) -> Any:
        """The target of `del t[i]` or `t[i:j] = ...`."""
        if type(container) is list:
            return _Edited(container, partial(self.charge, site))
        return _Filled(container, partial(self.charge, site)) if is_array(container) else container


class _Account:
    """One site, as rules see it."""

    __slots__ = ("_meter", "_site")

    def __init__(self, meter: Meter, site: str) -> None:
        self._meter, self._site = meter, site

    def charge(self, cost: float) -> None:
        self._meter.charge(self._site, cost)

    def suspect(self, cost: float) -> None:
        self._meter.costs[self._site + UNKNOWN] += int(cost)

    def charging(self, function: Any) -> Any:
        if not callable(function):
            return function
        return self._meter.callee(f"{self._site}.inner", function)


class _Filled:
    def __init__(self, array: Any, charge: Callable[[float], None]) -> None:
        self._array, self._charge = array, charge

    def __setitem__(self, where: slice, value: Any) -> None:
        self._array[where] = value
        self._charge(self._array[where].size)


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
