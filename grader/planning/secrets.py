"""The teacher's files that no student's code may read, and the sandboxes that hide them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from grader.execution.submission_runner import Sandboxes
from grader.model.exercise import Exercise
from grader.planning.lock import lock_path
from grader.sandbox import open_sandbox


def sandboxes_hiding(secrets: Iterable[Path], hash_seed: int = 0) -> Sandboxes:
    """Every sandbox on the teacher's side comes from here."""
    hidden = (*secrets, cache_folder())
    return Sandboxes(lambda preload: open_sandbox(hidden, preload, hash_seed))


def secrets_of(exercise: Exercise) -> tuple[Path, ...]:
    return (*exercise.files, lock_path(exercise.spec.resolve()))


def cache_folder() -> Path:
    """It holds the answers of every exercise that was loaded."""
    return Path(os.environ.get("GRADER_CACHE") or platformdirs.user_cache_path("exercise-grader"))
