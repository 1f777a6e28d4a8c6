"""`teacher.json`, which a teacher may edit by hand. A faulty one is never written over."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Any

from grader.classroom.intake.dates import parse_date
from grader.errors import UsageError
from grader.message import Message
from grader.model.overrides import Overrides
from grader.model.serialiser import DamagedError, from_data, to_data
from grader.text import decode

OVERRIDES_FORMAT = 2  # format 1 is the same with fewer keys

_FINEST_ROUNDING = 1e-4
_FAULTS_SHOWN = 5


def as_tree(overrides: Overrides) -> dict[str, Any]:
    """The class's settings are all written out, so that a teacher can find and edit them."""
    tree: dict[str, Any] = to_data(overrides, keep_defaults=True)
    return tree


def overrides_json(overrides: Overrides) -> bytes:
    tree = {"format": OVERRIDES_FORMAT, **as_tree(overrides)}
    return (json.dumps(tree, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")


def parse_overrides(path: Path) -> Overrides:
    try:
        text = decode(path.read_bytes()) or ""
        tree = json.loads(text, object_pairs_hook=partial(_without_repeats, path))
        if tree.pop("format") > OVERRIDES_FORMAT:
            raise UsageError(Message.of("stored.too_new", file=path))
        overrides = from_data(tree, Overrides, hand_written=True)
        faults = list(_unsound_numbers(as_tree(overrides)))
    except DamagedError as error:
        faults = [str(error)]
    except json.JSONDecodeError as error:
        faults = [f"{path.name}:{error.lineno}"]
    except (KeyError, TypeError, AttributeError, RecursionError):
        faults = ["format"]
    if not faults:
        try:
            return _with_full_dates(overrides)
        except UsageError as error:
            faults = [str(error.message.values["text"])]
    where = ", ".join(faults[:_FAULTS_SHOWN])
    raise UsageError(Message.of("stored.damaged", file=path, where=where))


def _without_repeats(path: Path, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last, and lose the others without a word."""
    tree = dict(pairs)
    if len(tree) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise UsageError(Message.of("stored.repeated", file=path, name=key))
    return tree


def _with_full_dates(overrides: Overrides) -> Overrides:
    """A deadline written as a bare day lasts to the end of that day."""

    def full(text: str | None, end: bool = True) -> str | None:
        return parse_date(text, "en", end) if text else None

    settings = replace(overrides.settings, deadline=full(overrides.settings.deadline))
    students = {
        name: replace(own, deadline=full(own.deadline), handed_in=full(own.handed_in, end=False))
        for name, own in overrides.students.items()
    }
    return replace(overrides, settings=settings, students=students)


def _unsound_numbers(tree: Any, keys: tuple[str, ...] = ()) -> Iterator[str]:
    """Where they are in the file."""
    if isinstance(tree, dict):
        for key, value in tree.items():
            yield from _unsound_numbers(value, (*keys, key))
    elif isinstance(tree, float):
        least = _FINEST_ROUNDING if keys == ("policy", "rounding") else 0
        if not isfinite(tree) or tree < least:
            yield f"{' > '.join(keys)} = {tree:g}"
