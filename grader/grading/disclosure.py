"""Facts that decide what a student is shown, and that no mark depends on."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable
from dataclasses import replace

from grader.model.plan import Batch, Plan
from grader.model.results import TaskFindings
from grader.source.module import Module, Statement
from grader.source.submission import Choice, ParsedSubmission
from grader.source.syntax import DEFINITIONS

# With fewer different cases, a student could collect their answers one report after another.
_MANY_CASES = 10


def graded_files(
    work: ParsedSubmission, choices: Iterable[Choice], started: Iterable[bool]
) -> tuple[str, ...]:
    """Those that answered a task, and what they import or run. Another may be a classmate's."""
    if len(work.modules) < 2:
        return tuple(work.modules)
    made = list(zip(choices, started, strict=True))
    used = {c.module for c, is_started in made if c.module and c.settled and is_started}
    if not used and all(choice.settled for choice, _ in made):
        used = {choice.module for choice, _ in made[:1] if choice.module}
    names = {name for module in used for name in work.files_used(module)}
    return tuple(name for name in work.modules if name in names)


def is_complete(module: Module, names: Collection[str]) -> bool:
    """Whether the names are all defined, with no blank left to fill in."""
    last = [binders[-1] for name in names if (binders := module.binders(name))]
    return 0 < len(last) == len(names) and not any(map(_has_blank, last))


def _has_blank(statement: Statement) -> bool:
    nodes = list(ast.walk(statement.node))
    # In `tuple[int, ...]` and `image[..., 0]`, the dots are no blank.
    indices = {n for node in nodes if isinstance(node, ast.Subscript) for n in ast.walk(node.slice)}
    dots = {node for node in nodes if isinstance(node, ast.Constant) and node.value is ...}
    # `answer = None` waits for its value.
    computes = any(isinstance(node, (*DEFINITIONS, ast.Call)) for node in nodes)
    is_stub = statement.is_placeholder or "NotImplementedError" in statement.words
    return bool(statement.broken or dots - indices) or is_stub or not computes


def with_samples(plan: Plan, task: str, found: TaskFindings) -> TaskFindings:
    """Tells which failing cases are one of many, so that knowing their answer earns nothing."""
    samples = {
        check: replace(verdict, is_sample=True)
        for check, verdict in found.verdicts.items()
        if verdict.failure and _is_varied(plan.batches.get((task, check), ()))
    }
    return replace(found, verdicts=found.verdicts | samples)


def _is_varied(batches: tuple[Batch, ...]) -> bool:
    # Written examples have a probe each; drawn cases share theirs.
    drawn = [batch for batch in batches if batch.size or batch.count > len(batch.probes)]
    answers = {answer for batch in drawn for lines in batch.answers[:1] for answer in lines}
    is_many = len(drawn) > 1 or sum(batch.count for batch in drawn) >= _MANY_CASES
    return is_many and len(answers) > 1
