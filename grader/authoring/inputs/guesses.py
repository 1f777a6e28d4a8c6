"""Stands in for the teacher's calls when there are none: from type hints, or else by trying.

The values are the tamest there are (positive, sorted, distinct, of equal lengths), so that all
that goes beyond them is asked about.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from grader.authoring.inputs.clues import Clues

CALLS = 3  # in each guess

_MAX_GUESSES = 300
_SCALARS: dict[str, list[list[Any]]] = {
    "int": [[2, 12, 7, 3, 9, 5, 4], [1, 2, 0, 1, 2, 1, 0]],
    "float": [[2.5, 12.0, 7.5, 1.5, 9.0, 4.5, 3.2]],
    "str": [
        ["bad", "code", "abaca", "ode", "cab", "decade", "dodo"],
        ["a", "c", "e", "b", "o", "d", "f"],
        ["10", "1101", "111", "1", "100", "1010", "11"],
    ],
    "bool": [[True, False, True, False, False, True, True]],
}
_SEQUENCES = ("list", "sequence", "iterable", "collection")
_UNHINTED = ("int", "list[int]", "str", "list[str]", "dict", "list[list]", "list[tuple[int, int]]")


@dataclass(frozen=True)
class Guess:
    calls: list[dict[str, Any]]
    unhinted: dict[str, str]  # the type that was supposed for each parameter without a hint


def guesses(clues: Clues) -> Iterator[Guess]:
    """The likeliest first."""
    signature = clues.function.args
    positional = [*signature.posonlyargs, *signature.args]
    keywords = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
    required = positional[: len(positional) - len(signature.defaults)]
    required += [parameter for parameter, default in keywords if default is None]
    required = required or positional
    options = [list(_options(parameter, clues)) for parameter in required]
    combinations = islice(product(*map(enumerate, options)), 5000)
    ranked = sorted(combinations, key=lambda chosen: sum(rank for rank, _ in chosen))
    for chosen in ranked[:_MAX_GUESSES] if required else []:
        named = [(p.arg, *option) for p, (_, option) in zip(required, chosen, strict=True)]
        calls = [
            {name: pool[(turn + 2 * at) % len(pool)] for at, (name, _, pool) in enumerate(named)}
            for turn in range(CALLS)
        ]
        yield Guess(calls, {name: supposed for name, supposed, _ in named if supposed})


def _options(parameter: ast.arg, clues: Clues) -> Iterator[tuple[str, list[Any]]]:
    stated = clues.stated[parameter.arg]
    if stated.is_option and stated.texts:
        yield "", sorted(stated.texts)
        return
    hint = parameter.annotation
    if hint is not None and (pools := _pools(hint)):
        is_vague = _name(hint) not in _SCALARS and isinstance(hint, ast.Name)
        yield from ((_name(hint) + "[int]" if is_vague else "", pool) for pool in pools)
        if is_vague and _name(hint) in (*_SEQUENCES, "dict"):
            yield from _supposed([name for name in _UNHINTED if name.startswith("list")][1:])
            yield from _records(clues.fields())
        return
    usage, hints = clues.usage(parameter.arg), list(_UNHINTED)
    if usage == {"number"}:
        hints = ["int"]
    elif usage == {"sized"}:
        hints.remove("int")
    if stated.texts:
        hints.sort(key=lambda name: "str" not in name)
    yield from _supposed(hints)
    if usage != {"number"}:
        yield from _records(clues.fields())


def _records(fields: list[str]) -> Iterator[tuple[str, list[Any]]]:
    """Rows that have the keys that the code reads, and tables of them."""
    numbers = _SCALARS["int"][0] * 2
    rows = [{key: numbers[(row + at) % 7] for at, key in enumerate(fields)} for row in range(7)]
    if fields:
        yield "record", rows
        yield "table", [rows[:3], rows[1:5], rows[3:]]


def _supposed(hints: list[str]) -> list[tuple[str, list[Any]]]:
    found = [
        (rank, hint, pool)
        for hint in hints
        for rank, pool in enumerate(_pools(ast.parse(hint, mode="eval").body))
    ]
    return [(hint, pool) for _, hint, pool in sorted(found, key=lambda option: option[0] > 0)]


def _name(hint: ast.expr) -> str:
    base = hint.value if isinstance(hint, ast.Subscript) else hint
    return ast.unparse(base).rpartition(".")[2].lower()


def _pools(hint: ast.expr) -> list[list[Any]]:
    """Lists of values of that type, the likeliest first."""
    if isinstance(hint, ast.Constant) and isinstance(hint.value, str):
        with suppress(SyntaxError):
            return _pools(ast.parse(hint.value, mode="eval").body)
    if isinstance(hint, ast.BinOp):
        return _pools(hint.left)
    name = _name(hint)
    inner = hint.slice if isinstance(hint, ast.Subscript) else ast.Name("int")
    parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
    if name in _SCALARS:
        return _SCALARS[name]
    if name in ("optional", "union"):
        return _pools(parts[0])
    is_repeated = len(parts) == 1 or ast.unparse(parts[-1]) == "..."
    if name in ("dict", "mapping") and is_repeated:
        parts, is_repeated = [ast.Name("str"), parts[0]], False
    found = [_pools(part) for part in (parts[:1] if is_repeated else parts)]
    if not all(found):
        return []
    variants = range(min(2, max(map(len, found))))
    chosen = ([own[min(variant, len(own) - 1)] for own in found] for variant in variants)
    return [pool for pools in chosen for pool in _containers(name, pools, is_repeated)]


def _containers(name: str, pools: list[list[Any]], is_repeated: bool) -> list[list[Any]]:
    if name in ("dict", "mapping"):
        pairs = list(zip(pools[0], pools[-1], strict=False))
        return [[dict(pairs[start : start + size]) for start, size in ((0, 3), (1, 4), (4, 2))]]
    if name == "tuple" and not is_repeated:
        turned = (pool[at:] + pool[:at] for at, pool in enumerate(pools))
        return [list(zip(*turned, strict=False))]
    if name in (*_SEQUENCES, "tuple", "set"):
        with suppress(TypeError):  # items that cannot be sorted, or be in a set
            return [_collections({"tuple": tuple, "set": set}.get(name, list), pools[0])]
    return []


def _collections(kind: type, items: list[Any]) -> list[Any]:
    """Their lengths repeat every other one, which gives two parameters equal lengths."""
    if type(items[0]) is list:  # a square
        cells = [item for row in items for item in row] * 2
        squares = ((0, 2), (1, 3), (5, 2), (3, 3))
        return [kind(cells[at + n * r :][:n] for r in range(n)) for at, n in squares]
    spans = ((0, 4), (1, 6), (3, 4), (0, 6))
    return [kind(sorted(items[start : start + size])) for start, size in spans]
