"""Guesses strategies for a function's parameters, the likeliest first."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any

_MAX_GUESSES = 16
_SCALARS = {
    "int": [
        "st.integers(-20, 20)",
        "st.integers(0, 12)",
        "st.integers(1, 12)",
        "st.integers(1, 2)",
    ],
    "float": ["numbers(-10, 10)", "numbers(0.1, 10)"],
    "str": ["words()", "st.integers(0, 99).map(str)"],
    "bool": ["st.booleans()"],
}
_UNKNOWN = ("int", "list[int]", "str")
_SEQUENCES = ("list", "sequence", "iterable", "collection")
_SORTED = re.compile(r"\b(sorted|ordered|triée?s?|ordonnée?s?)\b", re.IGNORECASE)


def guesses(function: ast.FunctionDef, calls: list[ast.Call]) -> Iterator[dict[str, str]]:
    parameters = [*function.args.posonlyargs, *function.args.args]
    required = parameters[: len(parameters) - len(function.args.defaults)]
    # Right code may do anything on a list that the statement says is sorted, and is not.
    described = (ast.get_docstring(function) or "").partition(">>>")[0]
    gives_list = function.returns is not None and _name(function.returns) in (*_SEQUENCES, "none")
    says_sorted = bool(_SORTED.search(described)) and not gives_list
    options = []
    for index, parameter in enumerate(required):
        seen = list(_literals(calls, index))
        lists = [value for value in seen if isinstance(value, list) and len(value) > 1]
        shown_sorted = all(map(_is_sorted, lists)) and (says_sorted or len(lists) > 2)
        hints = [_hint_of(max(seen, key=lambda value: len(repr(value))))] if seen else _UNKNOWN
        written = parameter.annotation
        bare = written is None or (
            seen and _name(written) not in _SCALARS and isinstance(written, ast.Name)
        )
        types = (
            [ast.parse(hint, mode="eval").body for hint in hints]
            if bare or not written
            else [written]
        )
        found = [text for hint in types for text in _strategies(hint, shown_sorted)]
        never_negative = seen and all(type(value) is int and value >= 0 for value in seen)
        options.append(found[1:] if never_negative and len(found) > 1 else found)
    names = [parameter.arg for parameter in required]
    ranked = sorted(
        islice(product(*map(enumerate, options)), 5000), key=lambda c: sum(r for r, _ in c)
    )
    for choice in ranked[:_MAX_GUESSES] if names else ():
        yield {name: text for name, (_, text) in zip(names, choice, strict=True)}


def _literals(calls: list[ast.Call], index: int) -> Iterator[Any]:
    for call in calls:
        with suppress(ValueError, IndexError, TypeError):
            yield ast.literal_eval(call.args[index])


def _is_sorted(values: list[Any]) -> bool:
    try:
        return values == sorted(values)
    except TypeError:
        return False


def _hint_of(value: Any) -> str:
    if isinstance(value, dict) and value:
        key, item = next(iter(value.items()))
        return f"dict[{_hint_of(key)}, {_hint_of(item)}]"
    if isinstance(value, tuple) and value:
        return f"tuple[{', '.join(map(_hint_of, value))}]"
    if isinstance(value, list | set) and value:
        return f"{type(value).__name__}[{_hint_of(next(iter(value)))}]"
    return type(value).__name__


def _name(hint: ast.expr) -> str:
    base = hint.value if isinstance(hint, ast.Subscript) else hint
    return ast.unparse(base).rpartition(".")[2].lower()


def _strategies(hint: ast.expr, is_sorted: bool = False) -> list[str]:
    if isinstance(hint, ast.Constant) and isinstance(hint.value, str):
        with suppress(SyntaxError):
            return _strategies(ast.parse(hint.value, mode="eval").body, is_sorted)
    if isinstance(hint, ast.BinOp):
        return _strategies(hint.left, is_sorted)
    name = _name(hint)
    inner = hint.slice if isinstance(hint, ast.Subscript) else ast.Name("int")
    parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
    if name in _SCALARS:
        return _SCALARS[name]
    if name in ("optional", "union"):
        return _strategies(parts[0], is_sorted)
    if name not in (*_SEQUENCES, "tuple", "set", "dict", "mapping"):
        return []
    any_length = len(parts) == 1 or ast.unparse(parts[-1]) == "..."
    items = [_strategies(part)[:1] for part in (parts[:1] if any_length else parts)]
    if not all(items):
        return []
    joined = ", ".join(item for (item,) in items)
    if name == "tuple" and not any_length:
        return [f"st.tuples({joined})"]
    if name in ("dict", "mapping"):
        shape = f"st.dictionaries({'words(), ' * any_length}{joined}, {{}}max_size=5)"
    elif is_sorted:
        shape = f"sorted_lists({joined}, {{}}unique=True)"
    else:
        maker = "st.sets" if name == "set" else "st.lists"
        shape = f"{maker}({joined}, {{}}max_size=10)" + ".map(tuple)" * (name == "tuple")
    return [shape.replace("{}", least) for least in ("", "min_size=1, ", "min_size=3, ")]
