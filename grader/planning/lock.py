"""`cases.lock`: the drawn cases, kept because a seed alone does not reproduce them.

It is JSON with one case a line, so that it is data and reads well in a diff.
"""

from __future__ import annotations

import hashlib
import json
from pathlib import Path

from grader.errors import UsageError
from grader.execution.holds import names_in
from grader.files import write_atomically
from grader.message import Message
from grader.model.exercise import Exercise
from grader.source.module import shared_module
from grader.source.program import Selection
from grader.values.encode import to_json

LOCK_FORMAT = 1


def lock_path(spec: Path) -> Path:
    """Several specs may share a folder."""
    return spec.with_name("cases.lock" if spec.stem == "spec" else f"{spec.stem}.cases.lock")


def origin(exercise: Exercise, given: dict[str, str], count: int) -> str:
    """A digest of all that the cases come from, and of nothing else."""
    parts = [f"{name}={source}" for name, source in given.items()]
    names = names_in(given.values())
    if exercise.helpers:
        module = shared_module(exercise.helpers)
        functions = module.definitions().values()
        selection = Selection(module, lambda name: None, names, harmless=functions)
        parts += [statement.gist for statement in selection.picked(module)]
        names |= selection.names
    digest = hashlib.sha256(json.dumps([parts, count, exercise.seed]).encode())
    if "rows" in names:
        for path, content in sorted(exercise.provides.items()):
            if not path.endswith(".py"):
                digest.update(content.replace(b"\r\n", b"\n"))  # Git may change line ends
    return digest.hexdigest()[:20]


def read_lock(path: Path) -> dict[str, tuple[str, list[str]]]:
    """By `task/check`: the cases' origin, and the cases as JSON."""
    try:
        lock = json.loads(path.read_bytes())
        if lock["format"] > LOCK_FORMAT:
            raise UsageError(Message.of("stored.too_new", file=path))
        checks = lock["checks"].items()
        return {key: (check["from"], list(map(to_json, check["cases"]))) for key, check in checks}
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        # Drawing again unasked could change marks that were already given.
        raise UsageError(Message.of("lock.damaged", file=path)) from error


def write_lock(path: Path, checks: dict[str, tuple[str, list[str]]]) -> None:
    entries = [
        f'{json.dumps(key)}: {{"from": "{digest}", "cases": [\n' + ",\n".join(cases) + "\n]}"
        for key, (digest, cases) in checks.items()
    ]
    text = f'{{"format": {LOCK_FORMAT}, "checks": {{\n' + ",\n".join(entries) + "\n}}\n"
    write_atomically(path, text.encode())
