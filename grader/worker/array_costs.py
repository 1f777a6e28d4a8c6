"""What NumPy calls cost: the items that they really touch."""

from __future__ import annotations

from collections.abc import Callable
from math import log2
from typing import Any

from grader.worker.costs import Account, Rule, each
from grader.worker.sizes import is_array, size


def _touching(cost: Callable[[list[Any], Any], float]) -> Rule:
    """A rule from `cost(arguments, result)`. A method's array is its first argument."""

    def rule(account: Account, function: Any, /, *arguments: Any, **options: Any) -> Any:
        owner = getattr(function, "__self__", None)
        given = [owner, *arguments] if is_array(owner) else [*arguments]
        given += options.values()
        result = function(*arguments, **options)
        converted = sum(size(value) for value in given if isinstance(value, list | tuple | range))
        account.charge(converted + cost(given, result))
        return result

    return rule


def _made(given: list[Any], result: Any) -> int:
    """Nothing, for the same array or a view of it."""
    base = getattr(result, "base", None)
    for array in filter(is_array, given):
        if result is array or (base is not None and (base is array or base is array.base)):
            return 0
    return size(result)


def _sorted(given: list[Any], result: Any) -> float:
    """Each row is sorted alone."""
    row = given[0].shape[-1] if is_array(given[0]) and given[0].ndim else size(given[0])
    return size(given[0]) * log2(2 + row)


# By `__name__`.
ARRAY_RULES: dict[str, Rule | None] = {
    **each("shape size ndim item empty empty_like isscalar dtype nditer ndenumerate", None),
    **each("__len__ __iter__ __next__ __setitem__ itemset", None),
    **each(
        "array asarray asanyarray ascontiguousarray astype reshape ravel transpose swapaxes view "
        "squeeze flip expand_dims atleast_1d atleast_2d diagonal broadcast_to __getitem__ "
        "take take_along_axis choose copy flatten tolist zeros ones full zeros_like ones_like "
        "full_like arange linspace eye identity fromiter append insert delete concatenate stack "
        "vstack hstack column_stack repeat tile roll outer choice permutation ufunc.__call__",
        _touching(_made),
    ),
    **each(
        "sum prod min max amin amax argmin argmax mean average std var median cumsum cumprod dot "
        "norm where nonzero flatnonzero argwhere count_nonzero isin bincount partition diff clip "
        "argpartition round around fill shuffle reduce accumulate __contains__",
        _touching(lambda given, result: max(map(size, [*given, result]))),
    ),
    **each("put at", _touching(lambda given, _: max(map(size, given[1:]), default=0))),
    **each("sort argsort unique lexsort", _touching(_sorted)),
    "searchsorted": _touching(
        lambda given, result: max(1, size(result)) * log2(1 + size(given[0]))
    ),
}
