"""How tasks and checks depend on each other: `uses`, `needs`, and their defaults."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from grader.model.exercise import Check, Question, Task
from grader.source.module import Module
from grader.spec.checks import CheckReader, check_syntax, expression, text_of
from grader.spec.document import Document, Location
from grader.spec.schema import TaskSpec
from grader.spec.shape import suggestion
from grader.spec.sources import Sources


def read_tasks(
    document: Document,
    sources: Sources,
    specs: list[TaskSpec],
    reference: Module,
    faulty: set[Location],
) -> tuple[Task, ...]:
    tasks: dict[str, Task] = {}
    uses: dict[str, list[str]] = {}
    for index, spec in enumerate(specs):
        at = ("tasks", index)
        if spec.id in tasks and spec.id:
            document.complain((*at, "id"), "spec.same_id", id=spec.id)
        check_syntax(document, spec.setup, (*at, "setup"), "exec")
        checks = _checks(document, sources, spec, at, faulty)
        defines = _defines(document, spec, checks, reference, at)
        if spec.mentions and defines:
            document.complain((*at, "mentions"), "spec.mentions", name=defines[0])
        title, mentions = text_of(spec.title), tuple(spec.mentions)
        questions = tuple(_questions(document, spec, at))
        tasks[spec.id] = Task(
            spec.id,
            checks,
            defines,
            title,
            setup=spec.setup,
            mentions=mentions,
            questions=questions,
        )
        uses[spec.id] = list(spec.uses)
    for index, spec in enumerate(specs):
        for name in spec.uses:
            if name not in tasks:
                advice = suggestion(name, tasks)
                document.complain(
                    ("tasks", index, "uses"), "spec.unknown", name=name, advice=advice
                )
        if spec.id in _reached(spec.id, uses):
            document.complain(("tasks", index, "uses"), "spec.cycle", name=spec.id)
    for task in tasks.values():  # a check that calls another task's function uses that task
        called = _called(task) - set(task.defines)
        for other in tasks.values():
            if called & set(other.defines) and task.id not in _reached(other.id, uses):
                uses[task.id].append(other.id)
    return tuple(
        replace(task, uses={t: tasks[t].defines for t in tasks if t in _reached(task.id, uses)})
        for task in tasks.values()
    )


def _questions(document: Document, task: TaskSpec, at: Location) -> Iterator[Question]:
    for index, spec in enumerate(task.questions):
        place = (*at, "questions", index)
        if spec.id and spec.id in (earlier.id for earlier in task.questions[:index]):
            document.complain((*place, "id"), "spec.same_id", id=spec.id)
        when = expression(document, spec.when, (*place, "when"))
        yield Question(spec.id, when, text_of(spec.about), spec.answer, document.line(place))


def _called(task: Task) -> set[str]:
    sources = [task.setup, *(code for check in task.checks for code in check.kind.student_side())]
    code = re.sub(r"'[^'\n]*'|\"[^\"\n]*\"", "", "\n".join(sources))
    drawn = " ".join(source for check in task.checks for source in check.kind.strategies())
    built = re.findall(r"""['"]([^\W\d]\w*)\(""", drawn)
    return {*re.findall(r"(?<![\w.])[^\W\d]\w*", code), *built}


def _reached(start: str, links: dict[str, list[str]]) -> set[str]:
    reached: set[str] = set()
    pending = list(links.get(start, ()))
    while pending:
        name = pending.pop()
        if name not in reached:
            reached.add(name)
            pending += links.get(name, ())
    return reached


def _defines(
    document: Document, spec: TaskSpec, checks: tuple[Check, ...], reference: Module, at: Location
) -> tuple[str, ...]:
    names = [spec.id] if spec.defines is None else spec.defines
    calls_it = any(check.kind.student_side() for check in checks)
    if spec.defines is None and not calls_it and not reference.binders(spec.id):
        return ()  # a script, a test file or a question
    if reference.statements and not reference.broken and spec.id:
        for name in (name for name in names if not reference.binders(name)):
            advice = suggestion(name, reference.definitions())
            key = "id" if spec.defines is None else "defines"
            document.complain((*at, key), "spec.not_in_reference", name=name, advice=advice)
    return tuple(names)


def _checks(
    document: Document, sources: Sources, task: TaskSpec, at: Location, faulty: set[Location]
) -> tuple[Check, ...]:
    groups: dict[str, list[Check]] = {}  # a pytest file gives several checks
    places: dict[str, Location] = {}
    for index, spec in enumerate(task.checks):
        place = (*at, "checks", index)
        if spec.id in groups and spec.id:
            document.complain((*place, "id"), "spec.same_id", id=spec.id)
        has_faulty_key = any(fault[: len(place)] == place for fault in faulty)
        groups[spec.id] = CheckReader(document, sources, spec, place).checks(has_faulty_key)
        places[spec.id] = (*place, "needs")
    needs = {spec.id: list(spec.needs) for spec in task.checks if spec.needs is not None}
    for name, needed in needs.items():
        for need in needed:
            if need not in groups:
                advice = suggestion(need, groups)
                document.complain(places[name], "spec.unknown", name=need, advice=advice)
            elif not all(check.kind.is_automatic for check in groups[need]):
                document.complain(places[name], "spec.needs_manual", name=need)
        if name in _reached(name, needs):
            document.complain(places[name], "spec.cycle", name=name)
    first = {name: group[0] for name, group in groups.items() if group}
    for name, check in first.items():
        if name not in needs:
            usual = check.kind.default_needs({n: c for n, c in first.items() if n != name})
            needs[name] = [need for need in usual if name not in _reached(need, needs)]
    return tuple(
        replace(check, needs=tuple(c.id for need in needs[name] for c in groups.get(need, ())))
        for name, group in groups.items()
        for check in group
    )
