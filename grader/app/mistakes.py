"""The review's page of common mistakes: who will get each comment, and the code that they wrote."""

from __future__ import annotations

from dataclasses import dataclass

from grader.classroom.entries.group_comments import members
from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.model.exercise import Source
from grader.model.results import Findings
from grader.reports.whole_class.mistakes import Group, mistake_groups
from grader.source.module import Module
from grader.source.syntax import DEFINITIONS

_AROUND = 6  # lines


@dataclass(frozen=True)
class Card:
    key: str
    group: Group | None  # None for a comment whose mistake is no longer found
    comment: str
    students: list[MarkedStudent]


@dataclass(frozen=True)
class Excerpt:
    file: str
    text: str
    flagged: set[int]  # lines of the excerpt


def cards_of(gradebook: Gradebook) -> list[Card]:
    """Comments that have lost their group come first, since they need the teacher."""
    comments, reached = gradebook.overrides.settings.group_comments, members(gradebook)
    groups = {g.key: g for g in mistake_groups(gradebook.students, gradebook.run.outline)}
    keys = [*(key for key in comments if key not in groups), *groups]
    return [Card(key, groups.get(key), comments.get(key, ""), reached.get(key, [])) for key in keys]


def excerpts(found: Findings, task: str) -> list[Excerpt]:
    """What a task's failures point at, and the student's own functions that this calls."""
    failures = [v.failure for v in found.tasks[task].verdicts.values() if v.failure]
    places = [place for failure in failures for place in failure.places]
    shown = []
    for file, text in found.sources.items():
        module = Module(Source(file, text))
        flagged = {place.line for place in places if place.file == file}
        if numbers := _lines_about(module, task, flagged):
            lines = "\n".join(module.lines[number - 1] for number in numbers)
            marked = {at for at, number in enumerate(numbers, 1) if number in flagged}
            shown.append(Excerpt(file, lines, marked))
    return shown or [Excerpt(file, text, set()) for file, text in found.sources.items()]


def _lines_about(module: Module, task: str, flagged: set[int]) -> list[int]:
    definitions = module.definitions()
    spans = {s: range(s.line, s.line + s.text.count("\n") + 1) for s in module.statements}
    wanted = [s for s in module.statements if not flagged.isdisjoint(spans[s])]
    if module.broken or not all(isinstance(s.node, DEFINITIONS) for s in wanted):
        # A script, or code that cannot be read, has no part that stands alone.
        near = {line + gap for line in flagged for gap in range(-_AROUND, _AROUND + 1)}
        return sorted(near.intersection(range(1, len(module.lines) + 1)))
    if task in definitions and flagged:
        wanted.append(definitions[task])
    for statement in wanted:  # it grows as helpers are found
        called = (definitions[name] for name in statement.words if name in definitions)
        wanted += [helper for helper in called if helper not in wanted]
    return sorted({number for statement in wanted for number in spans[statement]})
