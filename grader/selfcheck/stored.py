"""A public plan as JSON inside `check.pyz`, readable by every supported Python."""

from __future__ import annotations

import json
import pickle
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from grader.checks import KINDS
from grader.checks.examples import Example
from grader.checks.property import Rule
from grader.checks.script import ScriptRun
from grader.errors import UsageError
from grader.model import exercise as parts
from grader.model.exercise import Check, Exercise, Task
from grader.model.outline import Outline
from grader.model.plan import Batch, Probe
from grader.model.results import Message
from grader.selfcheck.public import PublicPlan, outline_for
from grader.values.decode import decode, is_plain
from grader.values.encode import TooBigError, encode, to_json

PACK_FORMAT = 1
PLAN_FILE = "plan.json"

_CLASSES: dict[str, Any] = {
    kind.__name__: kind
    for kind in (*vars(parts).values(), Batch, Probe, *KINDS.values(), Example, Rule, ScriptRun)
    if isinstance(kind, type) and is_dataclass(kind)
}
_DAMAGED = (zipfile.BadZipFile, zlib.error, ValueError, LookupError, TypeError, AttributeError)

# By `task/check`, the libraries without which it cannot be judged.
Libraries = dict[str, list[str]]


def stored_plan(plan: PublicPlan, libraries: Libraries) -> bytes:
    batches = {
        f"{task}/{check}": [[_data(replace(b, cases=b"")), _cases_data(b)] for b in own]
        for (task, check), own in plan.batches.items()
    }
    stored = {
        "format": PACK_FORMAT,
        "language": plan.language,
        "left_out": plan.left_out,
        "libraries": libraries,
        "preload": plan.preload,
        "exercise": _data(plan.exercise),
        "batches": batches,
    }
    return to_json(stored).encode()


@contextmanager
def _opened(pyz: Path) -> Iterator[dict[str, Any]]:
    try:
        with zipfile.ZipFile(pyz) as archive:
            stored = json.loads(archive.read(PLAN_FILE))
        if stored["format"] > PACK_FORMAT:
            raise UsageError(Message.of("stored.too_new", file=pyz))
        yield stored
    except FileNotFoundError as error:
        raise UsageError(Message.of("usage.not_found", path=pyz)) from error
    except _DAMAGED as error:
        raise UsageError(Message.of("pack.damaged", file=pyz)) from error


def pack_language(pyz: Path) -> str:
    with _opened(pyz) as stored:
        return str(stored["language"])


def load_pack(pyz: Path) -> tuple[PublicPlan, Outline]:
    """The checks that need a library which this Python lacks are left out."""
    with _opened(pyz) as stored:
        plan = _plan(stored)
    return plan, outline_for(plan)


def _plan(stored: dict[str, Any]) -> PublicPlan:
    whole: Exercise = _value(stored["exercise"])
    libraries: Libraries = stored["libraries"]
    lacking = {name for names in libraries.values() for name in names if not find_spec(name)}
    exercise = without(whole, {key for key, names in libraries.items() if lacking & set(names)})
    if not exercise.tasks:
        raise UsageError(Message.of("self.needs_library", names=", ".join(sorted(lacking))))
    batches = {
        (task.id, check.id): tuple(_batch(*pair) for pair in stored["batches"][key])
        for task in exercise.tasks
        for check in task.checks
        if (key := f"{task.id}/{check.id}") in stored["batches"]
    }
    return PublicPlan(
        exercise,
        batches,
        tuple(name for name in stored["preload"] if find_spec(name)),
        left_out=stored["left_out"] + count_checks(whole) - count_checks(exercise),
        language=stored["language"],
        lacking=tuple(pair for pair in needed_for_points(whole, libraries) if pair[1] in lacking),
    )


def needed_for_points(exercise: Exercise, libraries: Libraries) -> list[tuple[str, str]]:
    """Tasks and libraries. One that serves only advice is not worth asking a student for."""
    counted = ((t.id, f"{t.id}/{c.id}") for t in exercise.tasks for c in t.checks if c.points)
    return sorted({(task, name) for task, key in counted for name in libraries.get(key, ())})


def count_checks(exercise: Exercise) -> int:
    return sum(len(task.checks) for task in exercise.tasks)


def without(exercise: Exercise, keys: set[str]) -> Exercise:
    """Less these `task/check`. A check that needed one of them needs what that one needed."""
    tasks = (_task_without(task, keys) for task in exercise.tasks)
    kept = tuple(task for task in tasks if task.checks)
    automatic = any(c.kind.is_automatic for task in kept for c in task.checks)
    return replace(exercise, tasks=kept if automatic else ())


def _task_without(task: Task, keys: set[str]) -> Task:
    gone = {check.id: check for check in task.checks if f"{task.id}/{check.id}" in keys}

    def needs(check: Check) -> tuple[str, ...]:
        groups = (needs(gone[need]) if need in gone else (need,) for need in check.needs)
        return tuple(dict.fromkeys(need for group in groups for need in group))

    checks = tuple(replace(c, needs=needs(c)) for c in task.checks if c.id not in gone)
    return replace(task, checks=checks)


def _cases_data(batch: Batch) -> Any:
    """JSON where it is faithful: the pickle of an array is tied to a version of NumPy."""
    try:
        text = to_json(encode(batch.unpack_cases()))
    except TooBigError:
        return _data(batch.cases)
    return text if is_plain(text) else _data(batch.cases)


def _batch(data: Any, cases: Any) -> Batch:
    pickled = pickle.dumps(decode(cases.encode()), 5) if isinstance(cases, str) else _value(cases)
    batch: Batch = replace(_value(data), cases=pickled)
    return batch


def _data(value: Any) -> Any:
    if is_dataclass(value):
        return {
            type(value).__name__: {f.name: _data(getattr(value, f.name)) for f in fields(value)}
        }
    if isinstance(value, tuple):
        return list(map(_data, value))
    if isinstance(value, dict):
        return {"dict": {key: _data(item) for key, item in value.items()}}
    if isinstance(value, frozenset):
        return {"frozenset": sorted(value)}
    if isinstance(value, bytes):
        return {"bytes": value.decode("latin-1")}
    return {"path": value.name} if isinstance(value, Path) else value


def _value(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(map(_value, data))
    if not isinstance(data, dict):
        return data
    ((tag, content),) = data.items()
    if tag == "bytes":
        return content.encode("latin-1")
    if tag in ("frozenset", "path"):
        return frozenset(content) if tag == "frozenset" else Path(content)
    items = {key: _value(item) for key, item in content.items()}
    return items if tag == "dict" else _CLASSES[tag](**items)
