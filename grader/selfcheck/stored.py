"""A public plan as JSON inside `check.pyz`, readable by every supported Python."""

from __future__ import annotations

import json
import pickle
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import grader.checks  # noqa: F401 (it defines the kinds of check that a plan names)
from grader.errors import UsageError
from grader.message import Message
from grader.model.exercise import Check, Exercise, Task
from grader.model.outline import Outline
from grader.model.plan import Batch
from grader.model.serialiser import dumps, from_data
from grader.selfcheck.public import PublicPlan, outline_for
from grader.values.decode import decode, is_plain
from grader.values.encode import TooBigError, encode, to_json

PACK_FORMAT = 2
PLAN_FILE = "plan.json"

_DAMAGED = (zipfile.BadZipFile, zlib.error, ValueError, LookupError, TypeError, AttributeError)

# By `task/check`, the libraries without which it cannot be graded.
Libraries = dict[str, list[str]]


@dataclass(frozen=True)
class _StoredBatch:
    batch: Batch
    cases: str | None = None  # as JSON, in place of the batch's own


@dataclass(frozen=True)
class StoredPlan:
    format: int
    language: str
    left_out: int
    libraries: Libraries
    preload: tuple[str, ...]
    exercise: Exercise
    batches: dict[str, list[_StoredBatch]]  # by `task/check`


def stored_plan(plan: PublicPlan, libraries: Libraries) -> bytes:
    batches = {"/".join(key): list(map(_stored_batch, own)) for key, own in plan.batches.items()}
    about = plan.language, plan.left_out, libraries, plan.preload
    return dumps(StoredPlan(PACK_FORMAT, *about, plan.exercise, batches))


@contextmanager
def _opened(pyz: Path) -> Iterator[dict[str, Any]]:
    try:
        with zipfile.ZipFile(pyz) as archive:
            data = json.loads(archive.read(PLAN_FILE))
        if data["format"] != PACK_FORMAT:  # its own code, which it holds, can still read it
            key = "stored.too_new" if data["format"] > PACK_FORMAT else "pack.too_old"
            raise UsageError(Message.of(key, file=pyz))
        yield data
    except FileNotFoundError as error:
        raise UsageError(Message.of("usage.not_found", path=pyz)) from error
    except _DAMAGED as error:
        raise UsageError(Message.of("pack.damaged", file=pyz)) from error


def pack_language(pyz: Path) -> str:
    with _opened(pyz) as data:
        return str(data["language"])


def load_pack(pyz: Path) -> tuple[PublicPlan, Outline]:
    """The checks that need a library which this Python lacks are left out."""
    with _opened(pyz) as data:
        plan = _plan(from_data(data, StoredPlan))
    return plan, outline_for(plan)


def _plan(stored: StoredPlan) -> PublicPlan:
    whole, libraries = stored.exercise, stored.libraries
    lacking = {name for names in libraries.values() for name in names if not find_spec(name)}
    exercise = without(whole, {key for key, names in libraries.items() if lacking & set(names)})
    if not exercise.tasks:
        raise UsageError(Message.of("self.needs_library", names=", ".join(sorted(lacking))))
    batches = {
        (task.id, check.id): tuple(map(_batch, stored.batches[key]))
        for task, check in exercise.checks()
        if (key := f"{task.id}/{check.id}") in stored.batches
    }
    return PublicPlan(
        exercise,
        batches,
        tuple(name for name in stored.preload if find_spec(name)),
        left_out=stored.left_out + count_checks(whole) - count_checks(exercise),
        language=stored.language,
        lacking=tuple(pair for pair in needed_for_points(whole, libraries) if pair[1] in lacking),
    )


def needed_for_points(exercise: Exercise, libraries: Libraries) -> list[tuple[str, str]]:
    """Tasks and libraries. One that serves only advice is not worth asking a student for."""
    counted = ((t.id, f"{t.id}/{c.id}") for t, c in exercise.checks() if c.points)
    return sorted({(task, name) for task, key in counted for name in libraries.get(key, ())})


def count_checks(exercise: Exercise) -> int:
    return sum(len(task.checks) for task in exercise.tasks)


def without(exercise: Exercise, keys: set[str]) -> Exercise:
    """Without these `task/check`. A check that needed one inherits that one's prerequisites."""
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


def _stored_batch(batch: Batch) -> _StoredBatch:
    """JSON where it is faithful: the pickle of an array is tied to a version of NumPy."""
    with suppress(TooBigError):
        if is_plain(text := to_json(encode(batch.unpack_cases()))):
            return _StoredBatch(replace(batch, cases=b""), text)
    return _StoredBatch(batch)


def _batch(stored: _StoredBatch) -> Batch:
    if stored.cases is None:
        return stored.batch
    return replace(stored.batch, cases=pickle.dumps(decode(stored.cases.encode()), 5))
