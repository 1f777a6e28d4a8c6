"""The shape of any plain value: lists, grids, tuples, records and dictionaries, at any depth."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from grader.authoring.inputs.scalars import (
    FORM,
    Context,
    Shape,
    Trait,
    choice,
    distinct,
    number,
    sizes,
    text,
)

_ITEM_NAMES = ("item", "part", "piece")  # by depth
_BY_CHANCE = 0.02  # an order that is less likely than this was meant
_SUGGESTIVE = 0.2
_MAX_FIELDS = 6


def shape_of(values: Sequence[Any], name: str, context: Context) -> Shape:
    """`name` is the expression that stands for the value in its traits."""
    kinds = {type(value) for value in values}
    if kinds == {bool}:
        return Shape("st.booleans()")
    if kinds <= {int, float} and all(abs(value) < math.inf for value in values):
        return number(values, name, context)
    if kinds == {str}:
        return text(values, name, context)
    if context.depth < len(_ITEM_NAMES) and any(values):
        if kinds <= {list, tuple}:
            return _sequence(values, name, context)
        if kinds == {set}:
            items = _list([sorted(v, key=repr) for v in values], name, context, is_set=True)
            return Shape(f"{items.strategy}.map(set)", items.traits)
        if kinds == {dict}:
            return _dictionary(values, name, context)
    return choice(values, name, FORM)


def _inner(context: Context) -> Context:
    stated = replace(context.stated, is_option=False, lengths=set())
    return replace(context, depth=context.depth + 1, stated=stated, size="", items="")


def _each(values: Sequence[Any], source: str, context: Context) -> Shape:
    """The shape of the items that `source` yields."""
    item = _ITEM_NAMES[context.depth]
    shape = shape_of(values, item, _inner(context))
    lifted = (replace(t, broken=f"any({t.broken} for {item} in {source})") for t in shape.traits)
    return Shape(shape.strategy, tuple(lifted))


def _family(value: Any) -> type:
    return {int: float, tuple: list}.get(type(value), type(value))


def _is_uniform(values: Iterable[Any]) -> bool:
    return len(set(map(_family, values))) <= 1


def _sequence(values: Sequence[Any], name: str, context: Context) -> Shape:
    kinds, lengths = {type(value) for value in values}, {len(value) for value in values}
    is_uniform = _is_uniform(item for value in values for item in value)
    is_short = len(lengths) == 1 and max(lengths) <= _MAX_FIELDS and not context.size
    is_row = kinds == {tuple} and (context.depth > 0 or max(lengths) <= 3)
    if is_short and (is_row or not is_uniform):
        shape = _fields(values, range(max(lengths)), name, context)
        return shape if kinds == {tuple} else Shape(f"{shape.strategy}.map(list)", shape.traits)
    if not is_uniform:
        return choice(values, name)
    shape = _grid(values, name, context) or _list(values, name, context)
    either = ".flatmap(lambda items: st.sampled_from([items, tuple(items)]))"
    conversion = "" if kinds == {list} else ".map(tuple)" if kinds == {tuple} else either
    return Shape(shape.strategy + conversion, shape.traits)


def _fields(values: Sequence[Any], keys: Sequence[Any], name: str, context: Context) -> Shape:
    columns = [[value[key] for value in values] for key in keys]
    # What the solution compares with a constant cannot be told from the other fields.
    inner = _inner(context)
    shapes = []
    for key, column in zip(keys, columns, strict=True):
        own = inner if _spans(column, inner.stated.numbers) else _without_numbers(inner)
        shapes.append(shape_of(column, f"{name}[{key!r}]", own))
    strategy = f"st.tuples({', '.join(shape.strategy for shape in shapes)})"
    traits = [Trait(FORM, f"len({name}) != {len(keys)}")]
    traits += [trait for shape in shapes for trait in shape.traits]
    is_pair = len(keys) == 2 and all(type(v) in (int, float) for c in columns for v in c)
    if is_pair and len(distinct(values)) > 2 and all(a <= b for a, b in zip(*columns, strict=True)):
        sign = "<" if all(a < b for a, b in zip(*columns, strict=True)) else "<="
        strategy += f".filter(lambda pair: pair[0] {sign} pair[1])"
        traits.append(Trait(FORM, f"not {name}[{keys[0]!r}] {sign} {name}[{keys[1]!r}]"))
    return Shape(strategy, tuple(traits))


def _spans(column: list[Any], numbers: set[float]) -> bool:
    own = [value for value in column if type(value) in (int, float)]
    return bool(own) and all(min(own) / 2 <= number <= max(own) * 2 for number in numbers)


def _without_numbers(context: Context) -> Context:
    return replace(context, stated=replace(context.stated, numbers=set()))


def _grid(values: Sequence[Any], name: str, context: Context) -> Shape | None:
    rows = [row for value in values for row in value]
    if not all(type(row) is list and row for row in rows) or context.depth or context.size:
        return None
    cells = [cell for row in rows for cell in row]
    filled = [value for value in values if value]
    if not _is_uniform(cells) or any(len(set(map(len, value))) > 1 for value in filled):
        return None
    is_square = all(len(value) == len(value[0]) for value in filled)
    is_mirrored = is_square and all(v == [list(c) for c in zip(*v, strict=True)] for v in filled)
    if is_mirrored and max(map(len, filled)) > 2:
        return choice(values, name, FORM)
    widths = {len(row) for row in rows}
    is_board = is_square and not context.is_guessed
    is_fixed = len(widths) == 1 and (context.is_tight or len(distinct(filled)) > 1 or is_board)
    low, high = (max(widths),) * 2 if is_fixed else (min(*widths, 2), min(max(*widths, 3), 5))
    cell = _each(cells, "item", _inner(context))
    height = "min_size=n, max_size=n" if is_square else f"min_size={min(*map(len, filled), 2)}"
    row = f"st.lists({cell.strategy}, min_size=n, max_size=n)"
    grid = f"st.lists({row}, {height if is_square else f'{height}, max_size=4'})"
    width = f"len({name})" if is_square else f"len({name}[0])"
    traits = [
        Trait(FORM, f"any(len(row) != {width} or len(row) < {low} for row in {name})"),
        Trait(FORM, f"any(len(row) > {max(high, *widths)} for row in {name})"),
        Trait(FORM, f"0 < len({name}) < {min(*map(len, filled), 2)}"),
        Trait("empty", f"len({name}) == 0"),
        *(replace(t, broken=f"any({t.broken} for item in {name})") for t in cell.traits),
    ]
    if is_fixed:
        return Shape(grid.replace("_size=n", f"_size={low}"), tuple(traits))
    return Shape(f"st.integers({low}, {high}).flatmap(lambda n: {grid})", tuple(traits))


def _list(values: Sequence[Any], name: str, context: Context, is_set: bool = False) -> Shape:
    items = [item for value in distinct(values) for item in value]
    for start in (0, 1):
        if not is_set and not context.size and _are_permutations(values, start):
            ranks = f"range({start}, {start} + n)" if start else "range(n)"
            wanted = f"list(range({start}, {start} + len({name})))"
            return Shape(
                f"st.integers(2, 8).flatmap(lambda n: st.permutations({ranks}))",
                (Trait(FORM, f"len({name}) < 2 or sorted({name}) != {wanted}"),),
            )
    item = Shape(context.items) if context.items else _each(items, name, context)
    size, traits = sizes(values, name, context)
    options, ties = _uniqueness(values, items, name, context)
    strategy = f"st.lists({item.strategy}, {size}{options})"
    traits += [*item.traits, *([] if is_set else ties)]
    if not is_set and not context.allows_disorder and (order := _order(values, items, name)):
        return Shape(strategy + order.strategy, (*traits, *order.traits))
    return Shape(strategy, tuple(traits))


def _are_permutations(values: Sequence[Any], start: int) -> bool:
    if not all(type(item) is int for value in values for item in value):
        return False
    is_shuffled = any(len(value) > 3 and list(value) != sorted(value) for value in values)
    return (
        is_shuffled
        and len(distinct(values)) > 1
        and all(sorted(value) == list(range(start, start + len(value))) for value in values)
    )


def _columns(items: list[Any]) -> list[Any]:
    """The keys or positions of rows that all have the same."""
    if all(type(item) is dict and item.keys() == items[0].keys() for item in items):
        return list(items[0])
    is_row = all(type(item) is tuple and len(item) == len(items[0]) for item in items)
    return list(range(len(items[0]))) if is_row else []


def _never_ties(values: Sequence[Any], key: Callable[[Any], Any]) -> bool:
    return all(len(distinct(map(key, value))) == len(value) for value in values)


def _uniqueness(
    values: Sequence[Any], items: list[Any], name: str, context: Context
) -> tuple[str, list[Trait]]:
    def column(key: Any) -> Callable[[Any], Any]:
        return lambda row: row[key]

    if context.allows_ties:
        return "", []
    keys = [
        key
        for key in _columns(items)
        if all(type(item[key]) in (int, float, str) for item in items)
        and _never_ties(values, column(key))
    ]
    if keys:
        getters = "".join(f"lambda row: row[{key!r}], " for key in keys).rstrip()
        tests = (f"len({{row[{key!r}] for row in {name}}}) < len({name})" for key in keys)
        return f", unique_by=({getters})", [Trait("ties", test) for test in tests]
    is_hashable = all(type(item) in (int, float, str) for item in items)
    may_avoid = context.avoids_ties and len(distinct(items)) > 3
    if type(items[0]) is bool or not (may_avoid or _never_ties(values, lambda item: item)):
        return "", []
    if is_hashable:
        return ", unique=True", [Trait("ties", f"len(set({name})) < len({name})")]
    return ", unique_by=repr", [Trait("ties", f"len(set(map(repr, {name}))) < len({name})")]


def _order(values: Sequence[Any], items: list[Any], name: str) -> Shape | None:
    """What sorts a drawn list as the examples are."""
    for key in [None, *_columns(items)]:
        lists = distinct([item if key is None else item[key] for item in v] for v in values)
        keys = [item for value in lists for item in value]
        if not _is_uniform(keys) or type(keys[0]) not in (int, float, str):
            continue
        chance = math.prod(map(_chance_of_order, lists))
        for reverse in (False, True):
            is_needed = key is None or chance < _SUGGESTIVE
            if is_needed and all(value == sorted(value, reverse=reverse) for value in lists):
                options = "" if key is None else f", key=lambda row: row[{key!r}]"
                options += ", reverse=True" if reverse else ""
                step = f"lambda items: sorted(items{options})" if options else "sorted"
                broken = f"list({name}) != sorted({name}{options})"
                unsorted = Trait("unsorted", broken, chance < _BY_CHANCE)
                end = _shared_end(lists, name, reverse) if key is None else Shape("")
                return Shape(f".map({step}){end.strategy}", (unsorted, *end.traits))
    return None


def _shared_end(lists: list[list[Any]], name: str, reverse: bool) -> Shape:
    """The least item of sorted lists, if it is always the same, as the least coin is."""
    least = {min(items, default=None) for items in lists}
    if len(least) > 1 or not (reverse or len(lists) > 2):
        return Shape("")
    (item,) = least
    broken = f"len({name}) > 0 and {item!r} not in {name}"
    return Shape(f".filter(lambda items: {item!r} in items)", (Trait("other", broken),))


def _chance_of_order(items: list[Any]) -> float:
    count = min(len(set(items)), 12)
    # People write 1, 2, 3, 4 without meaning anything by it.
    is_counting = all(type(a) is int and b - a == 1 for a, b in pairwise(items))
    return 1 / math.factorial(min(count, 2) if is_counting else count)


def _dictionary(values: Sequence[Any], name: str, context: Context) -> Shape:
    keys = list(values[0])
    items = [item for value in values for item in value.values()]
    is_alike = all(value.keys() == values[0].keys() for value in values)
    has_fields = (
        len(distinct(values)) > 1 or not _is_uniform(items) or not context.keys.isdisjoint(keys)
    )
    if is_alike and has_fields and len(keys) <= 2 * _MAX_FIELDS:
        row = _fields(values, keys, name, context)
        return Shape(f"{row.strategy}.map(lambda row: dict(zip({keys}, row)))", row.traits)
    if not _is_uniform(items) or all(map(_refers_to_its_keys, values)):
        return choice(values, name, FORM)
    key = _each([key for value in values for key in value], name, _without_numbers(context))
    item = _each(items, f"{name}.values()", context)
    size, traits = sizes(values, name, replace(context, size=""))
    strategy = f"st.dictionaries({key.strategy}, {item.strategy}, {size})"
    traits += [*(replace(trait, kind=FORM) for trait in key.traits), *item.traits]
    is_untied = context.avoids_ties or _never_ties([v.values() for v in values], lambda v: v)
    if (
        is_untied
        and not context.allows_ties
        and all(type(item) in (int, float, str) for item in items)
    ):
        strategy += ".filter(lambda table: len(set(table.values())) == len(table))"
        traits.append(Trait("ties", f"len(set({name}.values())) < len({name})"))
    return Shape(strategy, tuple(traits))


def _refers_to_its_keys(table: dict[Any, Any]) -> bool:
    """As a graph does."""
    nested = (v if isinstance(v, list | tuple | set | dict) else [v] for v in table.values())
    return all(target in list(table) for targets in nested for target in targets)
