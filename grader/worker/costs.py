"""What built-ins and the standard library cost, in items handled.

A rule makes the call and charges for it. It charges only what is sure to be spent, since a
charge may cost a point. What may or may not be spent is only suspected.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Set, Sized
from functools import partial
from itertools import compress, count, pairwise, repeat
from math import log2
from operator import is_
from types import GeneratorType, MethodWrapperType
from typing import Any, Protocol

from grader.worker.sizes import (
    SMALL,
    deep_size,
    extent,
    has_own_iterator,
    is_array,
    is_metered,
    shown_size,
    size,
)

Rule = Callable[..., Any]


_SEQUENCES = (list, tuple, deque)
_TEXTS = (str, bytes, bytearray)
_INDEXED = ("dict", "set", "frozenset", "range", "dict_keys", "dict_items", "mappingproxy")


class Account(Protocol):
    def charge(self, cost: float) -> None: ...

    def suspect(self, cost: float) -> None: ...

    def charging(self, function: Any) -> Any:
        """The function, charged when a built-in calls it."""


def _counted(items: Iterable[Any], account: Account) -> Iterator[Any]:
    def counted(item: Any) -> Any:
        account.charge(1)
        return item

    return map(counted, items)


def through(value: Any, account: Account) -> Any:
    """Charge for going through all of a collection or iterator."""
    if isinstance(value, Iterator) and not is_metered(type(value).__next__):
        return _counted(value, account)
    if has_own_iterator(value) and not hasattr(value, "keys"):  # it may hand out a built-in one
        return _counted(value, account)
    account.charge(size(value))
    return value


def contains(account: Account, container: Any, item: Any) -> bool:
    search = getattr(type(container), "__contains__", None)
    if search is None and isinstance(container, Iterable):
        return item in _counted(container, account)
    if isinstance(search, MethodWrapperType):  # `__contains__ = t.__contains__`
        return contains(account, search.__self__, item)
    owner = getattr(search, "__objclass__", None)
    if owner in _TEXTS and isinstance(item, _TEXTS):
        position = owner.find(container, item)
    elif owner in _SEQUENCES:
        position = owner.index(container, item) if item in container else -1
    else:
        if is_array(container):
            account.charge(container.size)
        elif owner and owner.__name__ not in _INDEXED:
            account.suspect(size(container))
        return item in container
    account.charge(size(container) if position < 0 else position + 1)
    return bool(position >= 0)


def unknown(power: int) -> Rule:
    """For a call that may cost up to that power of what it is given."""

    def rule(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
        inner = getattr(function, "__wrapped__", function)
        given = max(map(extent, (inner, *arguments, *options.values())))
        if given > SMALL:
            account.suspect(given**power)
        result = function(*arguments, **options)
        if given <= SMALL < size(result):
            account.suspect(size(result))
        return result

    return rule


def _reads_arguments(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
    return function(*[through(argument, account) for argument in arguments], **options)


def _as_method(rule: Rule) -> Rule:
    """`list.extend(t, u)` costs what `t.extend(u)` does."""

    def bound(account: Account, method: Any, /, *arguments: Any, **options: Any) -> Any:
        if arguments and not hasattr(method, "__self__"):
            method, arguments = method.__get__(arguments[0]), arguments[1:]
        return rule(account, method, *arguments, **options)

    return bound


def _keyed(rule: Rule) -> Rule:
    """`key=t.count` hides calls."""

    def keyed(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
        if "key" in options:
            options["key"] = account.charging(options["key"])
        return rule(account, function, *arguments, **options)

    return keyed


def _reads_lone_argument(
    account: Account, function: Any, /, *arguments: Any, **options: Any
) -> Any:
    """`max(t)` reads t; `max(a, b)` reads neither."""
    if len(arguments) == 1:
        arguments = (through(arguments[0], account),)
    return function(*arguments, **options)


def _lazy(calls: int | None = None, skips: int | None = None) -> Rule:
    """For what calls one argument, or goes through one as far as it needs; each by position."""

    def rule(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
        given = list(arguments)
        for position, value in enumerate(arguments):
            if position == calls:
                given[position] = account.charging(value)
            elif position == skips and not isinstance(value, GeneratorType):
                given[position] = _counted(value, account)
        return function(*given, **options)

    return rule


def _partial(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
    inner = partial(account.charging(function.func), *function.args, **function.keywords)
    return inner(*arguments, **options)


def _contains(account: Account, method: Any, /, *arguments: Any) -> bool:
    container, item = _subject_first(method, arguments)
    if is_metered(getattr(type(container), "__contains__", None)):  # through `super()`, perhaps
        account.suspect(size(container) if isinstance(container, _SEQUENCES) else 0)
        return bool(method(*arguments))
    return contains(account, container, item)


def _combines_sets(account: Account, method: Any, /, *others: Any) -> Any:
    """Two sets meet at the cost of the smaller. Anything else is read, as far as is needed."""
    result = method(*[o if isinstance(o, Set | dict) else _counted(o, account) for o in others])
    for other in others:
        if isinstance(other, Set):
            account.suspect(min(size(other), size(method.__self__)))
        elif isinstance(other, dict):
            account.suspect(size(other))
    account.charge(size(result))
    return result


def _formats(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
    account.charge(sum(map(shown_size, (*arguments, *options.values()))))
    return function(*arguments, **options)


def _gets_item(account: Account, function: Any, /, *arguments: Any) -> Any:
    result = function(*arguments)
    if isinstance(arguments[-1], slice) and not is_array(result):
        account.charge(size(result))
    return result


def _sum(account: Account, function: Any, /, items: Any, start: Any = 0) -> Any:
    if not isinstance(start, list | tuple):
        return function(through(items, account), start)
    for item in items:  # each addition copies all that came before
        start = start + item
        account.charge(len(start))
    return start


def _sorted(
    account: Account, _: Any, /, items: Any, *, key: Any = None, reverse: Any = False
) -> Any:
    """Timsort is linear on what is nearly in order, so charge by the disorder found."""
    items = list(items)
    keys = items if key is None else [key(item) for item in items]
    order = sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)
    breaks = sum(abs(after - before) != 1 for before, after in pairwise(order))
    account.charge(len(items) * log2(2 + breaks))
    return [items[index] for index in order]


def _sort(account: Account, method: Any, /, **options: Any) -> None:
    items = method.__self__
    list.__setitem__(items, slice(None), _sorted(account, None, list.copy(items), **options))


def _selects(account: Account, function: Any, /, n: int, iterable: Any, key: Any = None) -> Any:
    items = list(iterable)
    account.charge(len(items) * log2(2 + max(0, min(n, len(items)))))
    return function(n, items, key=account.charging(key))


def _queues(account: Account, method: Any, /, *arguments: Any, **options: Any) -> Any:
    queue = getattr(method, "__self__", None)
    if queue is not None and type(queue).__name__ == "PriorityQueue":
        account.charge(log2(1 + queue.qsize()))
    return method(*arguments, **options)


def _subject_first(function: Any, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    owner = getattr(function, "__self__", None)
    return (owner, *arguments) if isinstance(owner, Sized) else arguments


def _costing(cost: Callable[[Any, tuple[Any, ...], Any], float]) -> Rule:
    """A rule from `cost(subject, other arguments, result)`, charged after the call.

    The subject is a method's object, or else the first argument.
    """

    def rule(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
        subject, *others = _subject_first(function, arguments) or (None,)
        try:
            result = function(*arguments, **options)
        except ValueError:  # not found, once every item has been tried
            account.charge(size(subject))
            raise
        account.charge(cost(subject, tuple(others), result))
        return result

    return rule


def _shifted(items: Any, index: int) -> int:
    return min(size(items), -index if index < 0 else max(0, size(items) - index))


def _searched(items: Sized, others: tuple[Any, ...], position: int) -> int:
    start = others[1] if len(others) > 1 and others[1] else 0
    start = start + len(items) if start < 0 else start
    end = others[2] if len(others) > 2 and others[2] else len(items)
    return max(1, (min(end, len(items)) if position < 0 else position + 1) - start)


def _inserted(items: Any, others: tuple[Any, ...], _: None) -> float:
    """A search, then the items after the new one are shifted."""
    is_new = map(is_, reversed(items), repeat(others[0] if others else None))
    return log2(1 + size(items)) + next(compress(count(), is_new), 0)


def _most_common(counts: Sized, others: tuple[Any, ...], result: Sized) -> float:
    return len(counts) * log2(2 + len(result))


def each(names: str, rule: Rule | None) -> dict[str, Rule | None]:
    return dict.fromkeys(names.split(), rule)


_linear = _costing(lambda subject, *_: size(subject))
_logarithmic = _costing(lambda subject, *_: log2(1 + size(subject)))
_sorts = _costing(lambda subject, *_: size(subject) * log2(2 + size(subject)))
_by_result = _costing(lambda subject, others, result: size(result))

# By `__qualname__`. None is for what takes the same time whatever it is given.
RULES: dict[str, Rule | None] = {
    **each(
        "int float round ord chr divmod pow "
        "len type id isinstance issubclass callable bool range slice iter next reversed enumerate "
        "zip getattr hasattr setattr delattr super locals globals vars dir print pprint pp "
        "staticmethod classmethod property object memoryview namedtuple partial wraps cache "
        "lru_cache cmp_to_key cast itemgetter attrgetter itemgetter.__call__ attrgetter.__call__ "
        "setitem is_ is_not not_ truth length_hint chain chain.from_iterable zip_longest count "
        "cycle repeat tee pairwise merge Random.choice SimpleNamespace replace _getframe "
        "dict.pop OrderedDict.pop set.pop set.remove deque.pop str.startswith str.endswith "
        "KeyWrapper.__call__ Counter.elements Match.group Match.start Match.end",
        None,
    ),
    **each(
        "list tuple set frozenset dict deque Counter OrderedDict defaultdict dict.fromkeys "
        "product permutations combinations combinations_with_replacement "
        "fsum prod dist sumprod mean fmean mode multimode stdev pstdev variance pvariance",
        _reads_arguments,
    ),
    **each(
        "list.extend list.__iadd__ list.__init__ deque.extend deque.extendleft set.update "
        "array.extend bytearray.extend "
        "dict.update OrderedDict.update Counter.update Counter.subtract str.join bytes.join",
        _as_method(_reads_arguments),
    ),
    **each("min max", _keyed(_reads_lone_argument)),
    **each("any all islice compress batched", _lazy(skips=0)),
    **each("map starmap", _lazy(calls=0)),
    **each("filter filterfalse dropwhile takewhile reduce", _lazy(calls=0, skips=1)),
    **each("accumulate groupby", _keyed(_lazy(calls=1, skips=0))),
    "partial.__call__": _partial,
    "sum": _sum,
    "sorted": _keyed(_sorted),
    "list.sort": _keyed(_as_method(_sort)),
    **each("nsmallest nlargest", _selects),
    **each(
        "list.remove list.count list.copy list.reverse tuple.count dict.copy set.copy countOf "
        "deque.remove deque.count deque.copy deque.reverse str.count str.replace str.split "
        "str.splitlines str.lower str.upper str.translate str.encode bytes.count "
        "heapify Random.shuffle",
        _linear,
    ),
    "copy": _costing(lambda subject, others, result: 0 if result is subject else size(result)),
    **each("heappush heappop heappushpop heapreplace", _logarithmic),
    **each("bisect_left bisect_right", _keyed(_logarithmic)),
    **each("median median_low median_high quantiles", _sorts),
    **each(
        "set.union set.difference set.intersection set.symmetric_difference set.isdisjoint "
        "set.issubset set.issuperset set.difference_update set.intersection_update",
        _as_method(_combines_sets),
    ),
    **each("abs Random.sample Random.choices concat list.__add__ list.__mul__", _by_result),
    "add": _costing(lambda subject, others, result: 0 if type(result) is str else size(result)),
    **each(
        "list.index tuple.index deque.index str.index str.find bytes.index bytes.find",
        _costing(_searched),
    ),
    **each("range.index range.count", None),
    **each("insort_left insort_right", _keyed(_costing(_inserted))),
    **each(
        "list.pop array.pop bytearray.pop",
        _costing(lambda items, others, _: _shifted(items, others[0]) if others else 0),
    ),
    "list.insert": _costing(lambda items, others, _: _shifted(items, others[0])),
    "deque.rotate": _costing(lambda items, others, _: min(size(items), abs(sum(others)))),
    "indexOf": _costing(lambda items, others, position: position + 1),
    "contains": _contains,
    "getitem": _gets_item,
    **each("str repr ascii format str.format", _formats),
    **each("Queue.put Queue.get Queue.put_nowait Queue.get_nowait", _queues),
    "deepcopy": _costing(lambda subject, *_: deep_size(subject, set())),
    "Counter.most_common": _costing(_most_common),
}

# For the methods of the other classes of the standard library, by their own name.
METHOD_RULES: dict[str, Rule | None] = {
    **each(
        "append appendleft popleft add discard get setdefault keys values items popitem clear "
        "move_to_end empty full qsize __len__ __iter__ __reversed__ __next__ __setitem__ "
        "__setattr__ __new__ _replace _make",
        None,
    ),
    "__contains__": _contains,
    "__getitem__": _gets_item,
}
