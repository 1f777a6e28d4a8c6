"""Decides what students may have, and builds a plan from that alone."""

from __future__ import annotations

import ast
import hashlib
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from grader.errors import UsageError
from grader.execution.holds import grading_helpers
from grader.message import Message
from grader.model.exercise import Check, Exercise, Source, Task
from grader.planning.build import build_plan
from grader.planning.secrets import sandboxes_hiding, secrets_of
from grader.selfcheck.public import PublicPlan
from grader.selfcheck.stored import count_checks, without
from grader.source.module import shared_module
from grader.source.program import Selection
from grader.source.syntax import DEFINITIONS

_WORD = re.compile(r"[^\W\d]\w*")


def withheld_checks(exercise: Exercise) -> dict[str, str]:
    """By `task/check`, why it stays with the teacher: `hidden`, `by_hand` or `same_file`."""
    checks = {f"{t.id}/{c.id}": (t, c) for t in exercise.tasks for c in t.checks}
    answers = _by_hand_names(exercise)
    why = {key: "by_hand" for key, pair in checks.items() if _tells(answers, *pair)}
    why |= {key: "hidden" for key, (_, check) in checks.items() if check.hidden}
    files = {key: file.text for key, (_, c) in checks.items() if (file := c.kind.test_file())}
    secret = {text for key, text in files.items() if key in why}
    why = {key: "same_file" for key, text in files.items() if text in secret} | why
    return {key: why[key] for key in checks if key in why}


def _by_hand_names(exercise: Exercise) -> set[str]:
    """Graded names that are plain variables: their value is the answer itself."""
    reference = shared_module(exercise.reference)
    code = "\n".join(s for task in exercise.tasks for c in task.checks for s in _sources(c))
    names = set()
    for name in exercise.graded_names:
        node = binders[-1].node if (binders := reference.binders(name)) else None
        is_code = (
            isinstance(node, DEFINITIONS)
            or isinstance(getattr(node, "value", None), ast.Lambda)
            or re.search(rf"(?<![\w.]){re.escape(name)}\(", code)
        )
        if not is_code:
            names.add(name)
    return names


def _tells(answers: set[str], task: Task, check: Check) -> bool:
    if not answers or not check.kind.is_automatic:
        return False
    if check.kind.runs_whole_file:  # which may print them
        return True
    if task.defines and answers.issuperset(task.defines):
        return True
    # What the check draws under the same name is not the student's variable.
    own = set(check.kind.input_names())
    words = _words(check) | set(_WORD.findall(_setup_for(task.setup, _words(check))))
    return not answers.isdisjoint(words - own)


def _sources(check: Check) -> Iterator[str]:
    """What runs on the student's side."""
    yield from check.kind.student_side()
    if file := check.kind.test_file():
        yield file.text


def _words(*checks: Check) -> set[str]:
    return {word for check in checks for text in _sources(check) for word in _WORD.findall(text)}


def _setup_for(setup: str, names: set[str]) -> str:
    module = shared_module(Source("", setup))
    picked = Selection(module, lambda name: None, names).picked(module)
    return "\n".join(statement.text for statement in picked)


def public_plan(exercise: Exercise, language: str) -> PublicPlan:
    public = without(exercise, set(withheld_checks(exercise)))
    if not public.tasks:
        raise UsageError(Message.of("pack.nothing_public"))
    counts = {task.id: len(task.checks) for task in exercise.tasks}
    tasks = tuple(
        task
        if len(task.checks) == counts[task.id]
        else replace(task, setup=_setup_for(task.setup, _words(*task.checks)))
        for task in public.tasks
    )
    # Other cases than the teacher's, from a seed that does not give theirs away.
    seed = hashlib.sha256(f"pack/{exercise.seed}".encode()).hexdigest()[:16]
    public = replace(public, tasks=tuple(map(_with_public_questions, tasks)), seed=seed)
    with closing(sandboxes_hiding(secrets_of(exercise))) as sandboxes:
        plan = build_plan(public, sandboxes, locked=False)
    left_out = count_checks(exercise) - count_checks(public)
    return PublicPlan(_bare(public), plan.batches, plan.preload, "", left_out, language)


def _bare(exercise: Exercise) -> Exercise:
    """Built field by field, so that one added later stays in until someone lets it out."""
    helpers = grading_helpers(exercise)
    return Exercise(
        id=exercise.id,
        spec=Path("spec.yaml"),
        title=exercise.title,
        file=exercise.file,
        tasks=tuple(replace(t, checks=tuple(map(_public, t.checks))) for t in exercise.tasks),
        reference=Source(_file_name(exercise.reference), ""),  # a test file may import that name
        graded_names=exercise.graded_names,
        starters={key: Source(_file_name(s), s.text) for key, s in exercise.starters.items()},
        provides=exercise.provides,
        helpers=Source("helpers.py", helpers.text) if helpers and helpers.text.strip() else None,
        out_of=exercise.out_of,
        seed=exercise.seed,
    )


def _with_public_questions(task: Task) -> Task:
    """A question's sample, or even its condition, may come from a hidden check."""
    if not any(check.kind.input_names() for check in task.checks):
        return replace(task, questions=())
    return replace(task, questions=tuple(replace(q, sample=None) for q in task.questions))


def _public(check: Check) -> Check:
    return replace(check, kind=check.kind.public())


def _file_name(source: Source) -> str:
    return PureWindowsPath(source.name).name
