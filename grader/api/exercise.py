"""Finding and loading exercises, and the arguments that most of the API's functions share."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import UsageError, explaining_file_errors
from grader.locale import LANGUAGES, Wording, default_language
from grader.message import Message
from grader.model.plan import Plan
from grader.planning.store import load_plan
from grader.spec.locate import bundled_specs, find_spec

AnyPath = str | os.PathLike[str]
Tasks = str | Iterable[str] | None  # ids, in a list or with commas between them; None means all


@dataclass(frozen=True)
class LoadedExercise:
    """An exercise with its cases drawn, as its files were when it was loaded."""

    id: str
    title: str
    spec: Path
    tasks: tuple[str, ...]
    plan: Plan = field(repr=False)


AnyExercise = LoadedExercise | AnyPath


@dataclass(frozen=True)
class ListedExercise:
    id: str
    title: str
    tasks: tuple[str, ...]


@explaining_file_errors()
def load_exercise(exercise: AnyExercise, *, language: str | None = None) -> LoadedExercise:
    """Load a bundled id, a spec file, or a folder that holds `spec.yaml`."""
    if isinstance(exercise, LoadedExercise):
        return exercise
    plan = load_plan(find_spec(os.fspath(exercise)))
    loaded = plan.exercise
    title, tasks = wording(language).plain(loaded.title), tuple(task.id for task in loaded.tasks)
    return LoadedExercise(loaded.id, title, loaded.spec, tasks, plan)


def list_exercises(*, language: str | None = None) -> list[ListedExercise]:
    """The bundled exercises. Their cases are not drawn, so this is quick."""
    from grader.spec.document import Document  # YAML is slow to import, and seldom needed

    listed = []
    for name, spec in bundled_specs().items():
        tree = Document(str(spec), spec.read_text(encoding="utf-8")).tree
        tasks = tuple(task["id"] for task in tree["tasks"])
        listed.append(ListedExercise(name, wording(language).plain(tree["title"]), tasks))
    return listed


def task_list(tasks: Tasks) -> str | None:
    return tasks if tasks is None or isinstance(tasks, str) else ",".join(tasks)


def plan_of(exercise: AnyExercise, tasks: Tasks) -> Plan:
    return load_exercise(exercise).plan.keeping(task_list(tasks))


def wording(language: str | None) -> Wording:
    return Wording(one_of(LANGUAGES, "language", language or default_language()))


def one_of(choices: Collection[str], name: str, value: str) -> str:
    if value.lower() not in choices:
        raise bad_setting(name, value, ", ".join(choices))
    return value.lower()


def checked_jobs(jobs: int | None) -> int | None:
    if jobs is not None and jobs < 1:
        raise bad_setting("jobs", jobs, "1, 2, 3...")
    return jobs


def bad_setting(name: str, value: object, expected: str) -> UsageError:
    return UsageError(Message.of("usage.bad_setting", name=name, value=value, expected=expected))
