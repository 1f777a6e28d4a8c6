"""Inputs that differ a little from known ones. A domain tells which are like the teacher's."""

from __future__ import annotations

import ast
import random
from collections.abc import Iterator
from typing import Any

from grader.authoring.inputs.scalars import distinct
from grader.model.plan import Given

_STRANGERS = "aZe 0é-"


class Variations:
    def __init__(self, constants: list[Any]) -> None:
        self._random = random.Random(0)
        self._numbers = [value for value in constants if type(value) is not str]
        self._texts = [value for value in constants if type(value) is str and value]

    def of(self, cases: list[Given], count: int) -> list[Given]:
        found, known = [], {kind for case in cases for kind in _types(case, (), is_row=True)}
        for _ in range(count):
            case = dict(self._random.choice(cases))
            for _ in range(self._random.choice((1, 1, 2, 3))):
                name = self._random.choice(list(case))
                twins = [value for value in case.values() if type(value) is type(case[name])]
                is_copied = len(twins) > 1 and self._random.random() < 0.25
                case[name] = self._random.choice(twins) if is_copied else self._changed(case[name])
            if known.issuperset(_types(case, (), is_row=True)):
                found.append(ast.literal_eval(repr(case)))  # no two of its parts are one object
        return distinct(found)

    def _changed(self, value: Any) -> Any:
        if type(value) is bool:
            return not value
        if type(value) in (int, float):
            return type(value)(self._random.choice(list(self._near(value))))
        if type(value) is str:
            return self._text(value)
        if type(value) in (list, tuple):
            return type(value)(self._items(list(value)))
        if type(value) is dict and value:
            items = self._items(list(value.values()))
            return dict(zip(value, items, strict=False))
        return set() if type(value) is set else value

    def _near(self, value: float) -> Iterator[float]:
        yield from (0, 1, -1, -value, value + 1, value - 1, value * 2, value // 2)
        for constant in self._random.sample(self._numbers, min(2, len(self._numbers))):
            if constant and abs(constant) < 1e9 and abs(value) < 1e15:
                multiple = (value // constant + self._random.randint(-1, 1)) * constant
                yield from (constant - 1, constant, constant + 1, multiple, multiple)

    def _text(self, value: str) -> str:
        at = self._random.randint(0, len(value))
        piece = self._random.choice([*self._texts, self._random.choice(_STRANGERS)])
        own = self._random.choice(value or " ")
        digit = str(self._random.randrange(10)) if value[at : at + 1].isdigit() else own
        return self._random.choice(
            [
                "",
                piece,
                value[:at],
                value[at:],
                value[:at] + value[:at][::-1],
                value[:at] + piece + value[at:],
                value[:at] + own + value[at:],
                value[:at] + digit + value[at + 1 :],
            ]
        )

    def _items(self, items: list[Any]) -> list[Any]:
        if not items:
            return items
        at, other = self._random.randrange(len(items)), self._random.choice(items)
        are_numbers = all(type(item) in (int, float) for item in items)
        return self._random.choice(
            [
                [],
                [other],
                items[: at + 1],
                items[at:],
                items[::-1],
                [other] * len(items),
                self._random.sample(items, len(items)),
                [*items[:at], other, *items[at:]],
                [*items[:at], other, *items[at + 1 :]],
                [*items[:at], self._changed(items[at]), *items[at + 1 :]],
                [*items[:at], self._changed(items[at]), *items[at + 1 :]],
                [-item for item in reversed(items)] if are_numbers else items[:-1],
            ]
        )


def _types(value: Any, path: tuple[Any, ...], is_row: bool = False) -> Iterator[tuple[Any, ...]]:
    """The type at each place. Items that are all of one type stand in one place."""
    yield *path, type(value)
    if type(value) in (dict, list, tuple):
        items = value if type(value) is dict else dict(enumerate(value))
        is_row = is_row or len(set(map(type, items.values()))) > 1
        for key, item in items.items():
            yield from _types(item, (*path, key if is_row else None))
