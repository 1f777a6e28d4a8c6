"""Decoded values as a student would type them, cut to a readable length."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from grader.values.compare import Step
from grader.values.kinds import Content, Described, Instance, Lazy, Opaque, Record, Table

WIDTH = 600

_LINE = 70
_MAX_DEPTH = 100
_MAX_DECIMAL_BITS = 10_000  # Python refuses to write much longer numbers in base ten
_SHORTEST_CHAIN = 3
_LONG_RUN = 4  # of one step in a path


def show(value: Any) -> str:
    """On one line."""
    return _Writer().write(value)


def laid_out(value: Any) -> str:
    """A tree that is too long for one line has a line for each branch."""
    line = show(value)
    return line if len(line) <= _LINE else _Writer(tall=True).write(value)


def as_repr(value: Any) -> str:
    """With the objects' own words, so for comparing and never for showing."""
    return _Writer(own_text=True).write(value)


def has_own_text(value: Any) -> bool:
    """Whether it holds an object that came with its `repr`."""
    writer = _Writer(own_text=True)
    writer.write(value)
    return writer.has_quoted


def show_path(outward: list[Step]) -> str:
    steps = (step if isinstance(step, str) else f"[{show(step[0])}]" for step in reversed(outward))
    runs = ((step, len(list(run))) for step, run in groupby(steps))
    text = "".join(
        step * count if count < _LONG_RUN else f"({step} \N{MULTIPLICATION SIGN} {count})"
        for step, count in runs
    )
    return text if len(text) <= 2 * _LINE else f"{text[:_LINE]}…{text[-_LINE:]}"


class _Writer:
    def __init__(self, *, tall: bool = False, own_text: bool = False) -> None:
        self._tall, self._own_text = tall, own_text
        self._written: set[Instance] = set()  # each once, or sharing could make the text endless
        self._indent, self.has_quoted = 0, False

    def write(self, value: Any, depth: int = 0) -> str:
        kind = type(value)
        if kind is int and value.bit_length() > _MAX_DECIMAL_BITS:
            return hex(value)
        if kind in (int, float, str, bool) or value is None:
            return repr(value)
        if depth > _MAX_DEPTH:
            return "…"
        if kind is list:
            return f"[{self._joined(value, depth)}]"
        if kind is tuple:
            return f"({self._joined(value, depth)}{',' if len(value) == 1 else ''})"
        if kind is dict:
            return self._pairs(value.items(), depth)
        if kind in (set, frozenset):
            items = sorted(self.write(item, depth + 1) for item in value)
            text = "{" + ", ".join(items) + "}" if value else ""
            return text if kind is set and value else f"{kind.__name__}({text})"
        if kind is Instance:
            return self._object(value, depth)
        if kind is Record:
            return self._call(value.__content__.kind, value.__content__.stored, depth)
        if kind is Table:
            return value.text if self._own_text else self._table(value, depth)
        return self._other(value, depth)

    def _other(self, value: Any, depth: int) -> str:
        if isinstance(value, deque):
            return f"deque([{self._joined(value, depth)}])"
        if isinstance(value, Lazy):
            return f"<{value.kind}: {self._joined(value.items, depth)}>"
        if isinstance(value, Opaque):
            return f"<{value.kind}>"
        if isinstance(value, Described):
            # In angle brackets, so that a forged one cannot look like the expected value.
            is_marked = self._own_text or value.text.startswith("<")
            return value.text if is_marked else f"<{value.text}>"
        if isinstance(value, Fraction):
            return f"Fraction({self._joined((value.numerator, value.denominator), depth)})"
        if isinstance(value, PurePosixPath):
            return f"Path({str(value)!r})"
        if type(value).__name__ == "ndarray":
            return f"array({self.write(value.tolist(), depth + 1)})"
        return repr(value)

    def _joined(self, items: Iterable[Any], depth: int) -> str:
        return ", ".join([self.write(item, depth + 1) for item in items])

    def _pairs(self, pairs: Iterable[tuple[Any, Any]], depth: int) -> str:
        texts = [f"{self.write(k, depth + 1)}: {self.write(item, depth + 1)}" for k, item in pairs]
        return "{" + ", ".join(texts) + "}"

    def _table(self, table: Table, depth: int) -> str:
        if table.is_series:
            cells = self.write(table.cells[0], depth + 1)
        else:
            cells = self._pairs(zip(table.columns, table.cells, strict=True), depth)
        index = self.write(table.index, depth + 1)
        is_default = index == str(list(range(len(table))))
        return f"{table.kind}({cells})" if is_default else f"{table.kind}({cells}, index={index})"

    def _object(self, value: Instance, depth: int) -> str:
        """A linked list is written as `Cell(value=1) → Cell(value=2, next=None)`."""
        content = value.__content__
        if self._own_text and content.text:
            self.has_quoted = True
            return content.text
        if content.of.is_enum and isinstance(content.stored.get("name"), str):
            return f"{content.kind}.{content.stored['name']}"
        if value in self._written:
            atoms = [item for item in content.stored.items() if type(item[1]) in (int, float, str)]
            first = "".join(f"{name}={cut(show(item), width=20)}, " for name, item in atoms[:1])
            return f"{content.kind}({first}…)"
        chain, link = self._chain(value)
        self._written.update(chain)
        texts = []
        for cell in chain:
            attributes = _attributes(cell.__content__)
            if cell is not chain[-1]:
                del attributes[link]
            texts.append(self._call(content.kind, attributes, depth))
        return " → ".join(texts)

    def _chain(self, first: Instance) -> tuple[list[Instance], str]:
        """The cells that follow each other by one same attribute, if they make a list."""
        cells, link = {first: None}, ""
        last = first
        while True:
            links = [
                (name, item)
                for name, item in _attributes(last.__content__).items()
                if isinstance(item, Instance)
                and item.__content__.kind == first.__content__.kind
                and item not in cells
                and item not in self._written
            ]
            if len(links) != 1 or link not in ("", links[0][0]):
                is_list = len(cells) >= _SHORTEST_CHAIN and not _has_empty_branch(list(cells))
                return (list(cells), link) if is_list else ([first], "")
            link, last = links[0]
            cells[last] = None

    def _call(self, kind: str, attributes: dict[str, Any], depth: int) -> str:
        self._indent += 1
        text, has_branched = "", False
        for name, item in attributes.items():
            is_new = isinstance(item, Instance) and item not in self._written
            has_branched = has_branched or (self._tall and is_new)
            if has_branched:
                text += ("," if text else "") + "\n" + "  " * self._indent
            elif text:
                text += ", "
            text += f"{name}={self.write(item, depth + 2)}"
        self._indent -= 1
        return f"{kind}({text})"


def _has_empty_branch(cells: list[Instance]) -> bool:
    """A tree that leans to one side has a second link, which is None all the way down."""
    *upper, last = (_attributes(cell.__content__) for cell in cells)
    links = (name for name, item in last.items() if item is None or isinstance(item, Instance))
    return any(all(cell.get(name, ...) is None for cell in upper) for name in links)


def _attributes(content: Content) -> dict[str, Any]:
    """A property is shown in place of the private attribute behind it."""
    stored = content.stored.items()
    own = {name: item for name, item in stored if name.lstrip("_") not in content.computed}
    return own | content.computed


def cut(text: str, start: int = 0, width: int = WIDTH) -> str:
    before = "…" if start > 0 else ""
    after = "…" if len(text) > start + width else ""
    return before + text[start : start + width] + after


def cut_around_difference(expected: str, obtained: str) -> tuple[str, str]:
    """Cut both texts at one place, so that they never look the same."""
    differences = (at for at, (a, b) in enumerate(zip(expected, obtained, strict=False)) if a != b)
    shared = next(differences, min(len(expected), len(obtained)))
    start = 0 if shared < WIDTH * 3 // 4 else shared - WIDTH // 4
    return cut(expected, start), cut(obtained, start)
