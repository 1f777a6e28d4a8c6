"""Decoded values as a student would type them, cut to a readable length."""

from __future__ import annotations

from collections import deque
from typing import Any

from grader.values.decode import Lazy, Opaque

WIDTH = 600


def show(value: Any) -> str:
    kind = type(value)
    if kind is list:
        return f"[{_joined(value)}]"
    if kind is tuple:
        return f"({_joined(value)}{',' * (len(value) == 1)})"
    if kind is dict:
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    if kind in (set, frozenset):
        items = "{" + ", ".join(sorted(map(show, value))) + "}" if value else ""
        return items if kind is set and value else f"{kind.__name__}({items})"
    if kind is deque:
        return f"deque([{_joined(value)}])"
    if kind is Lazy:
        return f"<{value.kind}: {_joined(value.items)}>"
    if kind is Opaque:
        # Always in angle brackets, so that an object cannot look like the expected value.
        return f"<{value.kind}: {value.text}>" if value.text else f"<{value.kind}>"
    if kind is int and value.bit_length() > 10_000:
        return hex(value)
    if kind.__name__ == "ndarray":
        return f"array({show(value.tolist())})"
    return repr(value)


def _joined(items: Any) -> str:
    return ", ".join(map(show, items))


def cut(text: str, start: int = 0, width: int = WIDTH) -> str:
    return "…" * (start > 0) + text[start : start + width] + "…" * (len(text) > start + width)


def cut_around_difference(expected: str, obtained: str) -> tuple[str, str]:
    """Cut both texts at one place, so that they never look the same."""
    differences = (at for at, (a, b) in enumerate(zip(expected, obtained, strict=False)) if a != b)
    shared = next(differences, min(len(expected), len(obtained)))
    start = 0 if shared < WIDTH * 3 // 4 else shared - WIDTH // 4
    return cut(expected, start), cut(obtained, start)
