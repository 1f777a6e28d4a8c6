"""Strategies for the plain values that go with objects. They stay within what the examples show."""

from __future__ import annotations

import ast
import operator
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from grader.authoring.objects.outline import names_in
from grader.values.show import show

GUESSED_NUMBERS = "st.integers(1, 9)"

_MAX_CHOICES = 8
_MAX_WIDTH = 300  # of a value that is written into the spec
_NARROW = 30  # in a wider range, two draws would seldom be equal
_ORDERS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_RELATIONS = _ORDERS | {"!=": operator.ne}
_GUESSES = {
    "int": GUESSED_NUMBERS,
    "float": GUESSED_NUMBERS,
    "bool": "st.booleans()",
    "str": "words(3)",
    "list": f"st.lists({GUESSED_NUMBERS}, min_size=1, max_size=5, unique=True)",
}


def is_literal(value: Any) -> bool:
    try:
        return len(show(value)) <= _MAX_WIDTH and bool(ast.literal_eval(show(value)) == value)
    except (ValueError, SyntaxError, TypeError):
        return False


def is_scalar(value: Any) -> bool:
    return type(value) in (int, float, str, bool)


def distinct(values: Iterable[Any]) -> list[Any]:
    return list({show(value): value for value in values}.values())


def among(values: Iterable[Any]) -> str:
    first, *others = distinct(values)[:_MAX_CHOICES]
    return f"st.sampled_from({show([first, *others])})" if others else f"st.just({show(first)})"


def like(values: Sequence[Any]) -> str:
    kinds = {type(value) for value in values}
    if kinds == {bool}:
        return "st.booleans()"
    if kinds == {int}:
        return _integers(values)
    if kinds == {list} and {type(item) for value in values for item in value} == {int}:
        return _lists(values)
    return among(values)


def _integers(values: Sequence[int]) -> str:
    low, high = min(values), max(values)
    if low == high and low > 1:
        low //= 2
    if low == high:
        return among(values)
    strategy = f"st.integers({low}, {high})"
    if low < 0 < high and 0 not in values:
        strategy += ".filter(bool)"
    return strategy if high - low <= _NARROW else f"{among(values)} | {strategy}"


def _lists(values: Sequence[list[int]]) -> str:
    items, lengths = [item for value in values for item in value], list(map(len, values))
    options = f"min_size={min(lengths)}, max_size={max(lengths)}"
    if all(len(set(value)) == len(value) for value in values):
        options += ", unique=True"
    is_sorted = all(value == sorted(value) for value in values)
    return f"{'sorted_lists' if is_sorted else 'st.lists'}({_integers(items)}, {options})"


def labels(values: Sequence[Any]) -> str:
    """For the nodes of a structure, which needs more of them than a small example has."""
    if {type(value) for value in values} == {int} and (max(values) > 1 or min(values) < 0):
        return _integers([*values, min(values) + 15] if min(values) >= 0 else values)
    if all(type(value) is str and len(value) == 1 and value.isupper() for value in values):
        return "st.sampled_from('ABCDEFGHIJ')"
    return like(values)


def relations(rows: Sequence[Sequence[Any]], names: Sequence[str]) -> list[str]:
    """For each two arguments of one type, the strictest comparison that is always true of them."""
    found = []
    for first, second in combinations(range(len(names)), 2):
        pairs = [(row[first], row[second]) for row in rows]
        kinds = {type(value) for pair in pairs for value in pair}
        if kinds <= {int, float} or kinds == {str}:
            signs = ["!="] if kinds == {str} else list(_RELATIONS)
            true = [sign for sign in signs if all(_RELATIONS[sign](*pair) for pair in pairs)]
            found += [f"{names[first]} {sign} {names[second]}" for sign in true[:1]]
    return found


def guess(function: ast.FunctionDef, parameter: ast.arg, usual: str = GUESSED_NUMBERS) -> str:
    """With no example: from its annotation, or from what the code does with it."""
    if parameter.annotation:
        kind = ast.unparse(parameter.annotation).strip("'").partition("[")[0].lower()
        if kind in _GUESSES:
            return _GUESSES[kind]
    for node in ast.walk(function):
        match node:
            case ast.Attribute(ast.Name(parameter.arg), method) if hasattr(str, method):
                return _GUESSES["str"]
            case ast.Subscript(slice=ast.Name(parameter.arg)) if usual == GUESSED_NUMBERS:
                return "st.integers(0, 4)"
            case ast.Compare(ast.Name(parameter.arg), _, [ast.Constant(str())]):
                return among(_texts_compared(function, parameter.arg))
            case (
                ast.For(iter=ast.Name(parameter.arg))
                | ast.comprehension(iter=ast.Name(parameter.arg))
                | ast.Subscript(ast.Name(parameter.arg))
                | ast.Call(ast.Name("len" | "list"), [ast.Name(parameter.arg)])
            ):
                return _GUESSES["list"]
    return usual


def _texts_compared(function: ast.FunctionDef, name: str) -> list[str]:
    tests = (n for n in ast.walk(function) if isinstance(n, ast.Compare) and name in names_in(n))
    sides = (side for test in tests for side in test.comparators)
    return [s.value for s in sides if isinstance(s, ast.Constant) and isinstance(s.value, str)]
