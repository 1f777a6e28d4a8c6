"""Finds an exercise: a bundled id, a spec file, or a folder that holds `spec.yaml`."""

from __future__ import annotations

from pathlib import Path

from grader.errors import UsageError
from grader.message import Message

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the three data folders inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def bundled_specs() -> dict[str, Path]:
    return {spec.parent.name: spec for spec in sorted(BUNDLED.glob("exercises/*/spec.yaml"))}


def find_spec(exercise: str) -> Path:
    path = Path(exercise)
    for spec in (path / "spec.yaml", path, bundled_specs().get(exercise.lower())):
        if spec and spec.is_file():
            if spec.suffix in (".py", ".ipynb", ".zip"):
                raise UsageError(Message.of("usage.not_a_spec", file=spec))
            return spec
    raise UsageError(Message.of("usage.no_exercise", name=exercise, ids=", ".join(bundled_specs())))
