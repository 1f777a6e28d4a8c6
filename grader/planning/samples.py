"""Gives each question a sample case, so that it can be asked in plain words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.execution.cases import case_lines, result_text, variables_text
from grader.execution.comparator import case_names, inputs_of
from grader.execution.holds import names_in
from grader.execution.outcome import read_outcome
from grader.execution.questions import applies
from grader.model.exercise import RESULT, Exercise, Question, Task
from grader.model.plan import Batch, Plan
from grader.model.results import Case
from grader.values.show import cut


def with_samples(plan: Plan, helpers: dict[str, Any]) -> Exercise:
    tasks = (
        replace(task, questions=tuple(_sampled(q, task, plan, helpers) for q in task.questions))
        for task in plan.exercise.tasks
    )
    return replace(plan.exercise, tasks=tuple(tasks))


def _sampled(question: Question, task: Task, plan: Plan, helpers: dict[str, Any]) -> Question:
    for is_about_inputs in (True, False):
        if found := list(_cases_under(question, task, plan, helpers, is_about_inputs)):
            samples = (_sample(batch, index) for batch, index in found)
            # Cases come simplest first, and the very simplest result has no order to speak of.
            sample = next(samples) if is_about_inputs else max(samples, key=_variety)
            return replace(question, is_about_inputs=is_about_inputs, sample=sample)
    reads_results = not names_in([question.when]).isdisjoint((RESULT, "expected"))
    return replace(question, is_about_inputs=not reads_results, sample=None)


def _cases_under(
    question: Question, task: Task, plan: Plan, helpers: dict[str, Any], by_inputs: bool
) -> Iterator[tuple[Batch, int]]:
    for check in task.checks:
        for batch in plan.batches.get((task.id, check.id), ()):
            if not any(asked.id == question.id for asked in batch.questions):
                continue
            for index, (number, given) in enumerate(batch.unpack_cases()):
                names = helpers | inputs_of(batch.probes[number], given)
                if not by_inputs:
                    outcome = read_outcome(batch.answers[0][index])
                    names |= case_names(batch.probes[number], given, outcome, outcome)
                if applies(question, names, check.comparison):
                    yield batch, index


def _sample(batch: Batch, index: int) -> Case:
    outcome, case = read_outcome(batch.answers[0][index]), case_lines(batch, index)
    if batch.in_place and not outcome.raised:
        return replace(case, expected=cut(variables_text(outcome.after)))
    if batch.is_script or (outcome.printed and outcome.values == (None,)):
        return replace(case, expected=cut(outcome.printed.rstrip()), is_text=True)
    return replace(case, expected=cut(result_text(batch.probes[0], outcome)))


def _variety(sample: Case) -> int:
    """How many different items its result has, up to three."""
    return min(3, len(set(re.findall(r"\w+", sample.expected or ""))))
