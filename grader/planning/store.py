"""Keeps each plan in the user's cache, so that an unchanged exercise starts at once."""

from __future__ import annotations

import hashlib
import os
import pickle
import site
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import grader
from grader.files import write_atomically
from grader.model.exercise import Exercise
from grader.model.plan import Plan
from grader.planning.secrets import cache_folder, sandboxes_hiding, secrets_of

_FILES_KEPT = {"plans": 50, "hints": 1000}

T = TypeVar("T")


def load_plan(spec: Path) -> Plan:
    name = hashlib.sha256(os.fsencode(spec.absolute()) + sys.version.encode()).hexdigest()[:24]
    stored = cache_folder() / "plans" / name
    with suppress(Exception):  # absent, or written by another version
        plan: Plan = pickle.loads(stored.read_bytes())
        if plan.fingerprint == _fingerprint(plan.exercise):
            return plan
    # Imported only now: these take longer than checking a file does.
    from grader.planning.build import build_plan
    from grader.planning.steadiness import reads_the_clock, with_unsteady_checks
    from grader.spec.reader import read_spec

    started = time.time()
    exercise = read_spec(spec)
    with closing(sandboxes_hiding(secrets_of(exercise))) as sandboxes:
        plan = build_plan(exercise, sandboxes)
    plan = with_unsteady_checks(plan, partial(sandboxes_hiding, secrets_of(exercise)))
    plan = replace(plan, exercise=replace(plan.exercise, spec=spec.absolute()))
    if any(
        started < path.stat().st_mtime <= time.time() for path in exercise.files if path.is_file()
    ):
        return replace(plan, fingerprint=os.urandom(16).hex())  # edited while it was being read
    plan = replace(plan, fingerprint=_fingerprint(plan.exercise))
    if reads_the_clock(plan):  # never kept, and earlier marks hold only for the same answers
        answers = [batch.answers for batches in plan.batches.values() for batch in batches]
        hasher = hashlib.sha256(ascii((plan.fingerprint, answers)).encode())
        return replace(plan, fingerprint=hasher.hexdigest())
    _keep(stored, plan)
    return plan


def remembered(plan: Plan, task: str, find: Callable[[], T]) -> T:
    """A task's hints come from the exercise alone, and hold as long as its plan does."""
    name = hashlib.sha256(ascii((plan.fingerprint, task)).encode()).hexdigest()[:24]
    stored = cache_folder() / "hints" / name
    with suppress(Exception):
        known: T = pickle.loads(stored.read_bytes())
        return known
    _keep(stored, found := find())
    return found


def _keep(stored: Path, value: object) -> None:
    with suppress(OSError):
        write_atomically(stored, pickle.dumps(value))
        by_age = sorted(stored.parent.iterdir(), key=os.path.getmtime)
        for old in by_age[: -_FILES_KEPT[stored.parent.name]]:
            old.unlink()


def _fingerprint(exercise: Exercise) -> str:
    """Of the exercise's files, of Python, of the grader, and of what is installed beside it."""
    hasher = hashlib.sha256(f"{sys.version} {sys.prefix}".encode())
    for path in secrets_of(exercise):
        if path.is_dir():
            hasher.update(ascii(sorted(path.rglob("*"))).encode())
        elif path.exists():
            hasher.update(hashlib.sha256(path.read_bytes()).digest())
    stamped = [*site.getsitepackages(), site.getusersitepackages()]
    for folder, folders, names in os.walk(os.path.dirname(grader.__file__)):
        folders[:] = sorted(set(folders) - {"__pycache__", "bundled"})
        stamped += [os.path.join(folder, name) for name in sorted(names)]
    for status in map(os.stat, filter(os.path.exists, stamped)):
        hasher.update(f"{status.st_mtime_ns} {status.st_size}".encode())
    return hasher.hexdigest()
