"""Reads `teacher.json`, which a teacher may have edited. A faulty one is never written over."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import is_dataclass, replace
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from grader.classroom.intake.dates import parse_date
from grader.errors import UsageError
from grader.model.overrides import Overrides
from grader.model.results import Message
from grader.text import decode


def parse_overrides(path: Path, newest_format: int) -> Overrides:
    try:
        text = decode(path.read_bytes()) or ""
        tree = json.loads(text, object_pairs_hook=partial(_without_repeats, path))
        if tree.pop("format") > newest_format:
            raise UsageError(Message.of("stored.too_new", file=path))
        overrides = TypeAdapter(Overrides).validate_python(tree)
        faults = [*_unknown_keys(tree, overrides), *_unsound_values(overrides)]
    except ValidationError as error:
        faults = [" > ".join(map(str, problem["loc"])) for problem in error.errors()]
    except json.JSONDecodeError as error:
        faults = [f"{path.name}:{error.lineno}"]
    except (KeyError, TypeError, AttributeError, RecursionError):
        faults = ["format"]
    if faults:
        raise UsageError(Message.of("stored.damaged", file=path, where=", ".join(faults[:5])))
    try:
        return _with_full_dates(overrides)
    except UsageError as error:
        where = error.message.values["text"]
        raise UsageError(Message.of("stored.damaged", file=path, where=where)) from error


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

    policy = replace(overrides.policy, deadline=full(overrides.policy.deadline))
    students = {
        name: replace(own, deadline=full(own.deadline), handed_in=full(own.handed_in, end=False))
        for name, own in overrides.students.items()
    }
    return replace(overrides, policy=policy, students=students)


def _unknown_keys(written: Any, understood: Any) -> Iterator[str]:
    known = vars(understood) if is_dataclass(understood) else understood
    for key, value in written.items() if isinstance(written, dict) else ():
        yield from _unknown_keys(value, known[key]) if key in known else [key]


def _unsound_values(overrides: Overrides) -> Iterator[str]:
    policy, students = overrides.policy, overrides.students.values()
    entries = (entry for own in students for entry in (*own.checks.values(), own.mark) if entry)
    numbers = [policy.late_penalty, policy.rounding, policy.out_of or 0, *policy.weights.values()]
    numbers += [number or 0 for entry in entries for number in (entry.points, entry.out_of)]
    yield from (str(number) for number in numbers if not isfinite(number) or number < 0)
    if policy.rounding < 1e-4:
        yield "rounding"
