"""What built-ins and the standard library cost, in items handled.

A rule makes the call and charges for it. A function with no rule costs nothing: a missed
cost is better than a false accusation, and the clock stands as a second witness.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sized
from itertools import pairwise
from math import log2
from typing import Any

Charge = Callable[[float], None]
Rule = Callable[..., Any]


def size(value: Any) -> int:
    if type(value).__name__ == "ndarray":
        return int(value.size)
    return len(value) if isinstance(value, Sized) else 0


def _counted(items: Iterable[Any], charge: Charge) -> Iterator[Any]:
    for item in items:
        charge(1)
        yield item


def _through(value: Any, charge: Charge) -> Any:
    """Charge for going through all of a collection or iterator."""
    if isinstance(value, Iterator):
        return _counted(value, charge)
    charge(size(value))
    return value


def _reads_arguments(charge: Charge, function: Any, /, *arguments: Any, **options: Any) -> Any:
    return function(*[_through(argument, charge) for argument in arguments], **options)


def _reads_lone_argument(charge: Charge, function: Any, /, *arguments: Any, **options: Any) -> Any:
    """`max(t)` reads t; `max(a, b)` reads neither."""
    if len(arguments) == 1:
        arguments = (_through(arguments[0], charge),)
    return function(*arguments, **options)


def _stops_early(charge: Charge, function: Any, /, items: Any) -> Any:
    return function(_counted(items, charge))


def _sum(charge: Charge, function: Any, /, items: Any, start: Any = 0) -> Any:
    if not isinstance(start, list | tuple):
        return function(_through(items, charge), start)
    for item in items:  # each addition copies all that came before
        start = start + item
        charge(len(start))
    return start


def _sorted(charge: Charge, _: Any, /, items: Any, *, key: Any = None, reverse: Any = False) -> Any:
    """Timsort is linear on what is nearly in order, so charge by the disorder found."""
    items = list(items)
    keys = items if key is None else [key(item) for item in items]
    order = sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)
    breaks = sum(abs(after - before) != 1 for before, after in pairwise(order))
    charge(len(items) * log2(2 + breaks))
    return [items[index] for index in order]


def _sort(charge: Charge, method: Any, /, *arguments: Any, **options: Any) -> None:
    items = arguments[0] if arguments else method.__self__
    items[:] = _sorted(charge, None, items, **options)


def _selects(charge: Charge, function: Any, /, n: int, iterable: Any, key: Any = None) -> Any:
    items = list(iterable)
    charge(len(items) * log2(2 + max(0, min(n, len(items)))))
    return function(n, items, key=key)


def _queues(charge: Charge, method: Any, /, *arguments: Any, **options: Any) -> Any:
    queue = getattr(method, "__self__", None)
    if queue is not None and type(queue).__name__ == "PriorityQueue":
        charge(log2(1 + queue.qsize()))
    return method(*arguments, **options)


def _deep_size(value: Any, seen: set[int]) -> int:
    if not isinstance(value, list | tuple | set | dict) or id(value) in seen:
        return 1
    seen.add(id(value))
    items = value.values() if isinstance(value, dict) else value
    return 1 + sum(_deep_size(item, seen) for item in items)


def _costing(cost: Callable[[Any, tuple[Any, ...], Any], float]) -> Rule:
    """A rule from `cost(subject, other arguments, result)`, charged after the call.

    The subject is a method's object, or else the first argument.
    """

    def rule(charge: Charge, function: Any, /, *arguments: Any, **options: Any) -> Any:
        owner = getattr(function, "__self__", None)
        subject, *others = (owner, *arguments) if isinstance(owner, Sized) else arguments or (None,)
        try:
            result = function(*arguments, **options)
        except ValueError:  # not found, once every item has been tried
            charge(size(subject))
            raise
        charge(cost(subject, tuple(others), result))
        return result

    return rule


def _shifted(items: Sized, index: int) -> int:
    return min(len(items), -index if index < 0 else max(0, len(items) - index))


def _searched(items: Sized, others: tuple[Any, ...], position: int) -> int:
    start = others[1] if len(others) > 1 and others[1] else 0
    start = start + len(items) if start < 0 else start
    end = others[2] if len(others) > 2 and others[2] else len(items)
    return max(1, (min(end, len(items)) if position < 0 else position + 1) - start)


def _most_common(counts: Sized, others: tuple[Any, ...], result: Sized) -> float:
    return len(counts) * log2(2 + len(result))


def _each(names: str, rule: Rule) -> dict[str, Rule]:
    return dict.fromkeys(names.split(), rule)


_linear = _costing(lambda subject, *_: size(subject))
_logarithmic = _costing(lambda subject, *_: log2(1 + size(subject)))
_sorts = _costing(lambda subject, *_: size(subject) * log2(2 + size(subject)))
_by_result = _costing(lambda subject, others, result: size(result))

# By `__qualname__`.
RULES: dict[str, Rule] = {
    **_each(
        "list tuple set frozenset dict deque Counter OrderedDict list.extend deque.extend "
        "deque.extendleft set.update dict.update Counter.update dict.fromkeys str.join "
        "reduce fsum prod dist mean fmean mode multimode stdev pstdev variance pvariance",
        _reads_arguments,
    ),
    **_each("min max", _reads_lone_argument),
    **_each("any all", _stops_early),
    "sum": _sum,
    "sorted": _sorted,
    "list.sort": _sort,
    **_each("nsmallest nlargest", _selects),
    **_each(
        "list.remove list.count list.copy list.reverse tuple.count dict.copy set.copy set.union "
        "set.difference deque.remove deque.count deque.copy deque.reverse str.count str.replace "
        "str.split str.splitlines str.lower str.upper str.translate str.encode "
        "copy heapify Random.shuffle",
        _linear,
    ),
    **_each(
        "heappush heappop heappushpop heapreplace bisect_left bisect_right",
        _logarithmic,
    ),
    **_each("median median_low median_high", _sorts),
    **_each("set.intersection set.symmetric_difference Random.sample Random.choices", _by_result),
    **_each("list.index tuple.index deque.index str.index str.find", _costing(_searched)),
    **_each("insort_left insort_right", _linear),
    "list.pop": _costing(lambda items, others, _: _shifted(items, others[0]) if others else 0),
    "list.insert": _costing(lambda items, others, _: _shifted(items, others[0])),
    **_each("list.__contains__ tuple.__contains__ countOf", _linear),
    "indexOf": _costing(lambda items, others, position: position + 1),
    **_each("Queue.put Queue.get Queue.put_nowait Queue.get_nowait", _queues),
    "deepcopy": _costing(lambda subject, *_: _deep_size(subject, set())),
    "Counter.most_common": _costing(_most_common),
}

by_array_size = _costing(lambda subject, others, result: max(size(subject), size(result)))

# By `__name__`; anything else in NumPy goes once through its array.
NUMPY_RULES: dict[str, Rule] = {
    **_each("sort argsort unique lexsort", _sorts),
    "searchsorted": _logarithmic,
    **_each(
        "asarray reshape ravel transpose shape size ndim item view squeeze",
        _costing(lambda *_: 0),
    ),
}
