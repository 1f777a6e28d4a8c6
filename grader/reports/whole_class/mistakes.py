"""The students who made the same mistake, as groups that each have a title of their own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from grader.classroom.gradebook import MarkedStudent
from grader.locale import LANGUAGES, Wording
from grader.message import Message, Text
from grader.model.outline import Outline
from grader.model.results import Failure
from grader.values.show import cut

_VALUE_WIDTH = 40

Title = tuple[Text | Message, ...]


@dataclass(frozen=True)
class Group:
    key: str
    task: str
    check: str  # `task/check`: where the first student's failure shows
    failure: Failure
    students: list[MarkedStudent]
    title: Title


def mistake_groups(students: Iterable[MarkedStudent], outline: Outline) -> list[Group]:
    """The commonest first. Each student is in one group at most for a task."""
    groups: dict[str, Group] = {}
    for student in students:
        if student.state == "unsettled":
            continue
        for first in student.summary.first_failures:
            key, task = first.failure.group(first.check), first.check.partition("/")[0]
            if key not in groups:
                title = (first.failure.hint or first.failure.reason,)
                groups[key] = Group(key, task, first.check, first.failure, [], title)
            groups[key].students.append(student)
    commonest = sorted(groups.values(), key=lambda group: -len(group.students))
    return _told_apart(commonest, outline)


def _told_apart(groups: list[Group], outline: Outline) -> list[Group]:
    """A title that is shared gains the check, then the result, and at last a number."""
    names = {c.key: c.title or Message.of("code", text=c.id) for _, c in outline.checks()}
    groups = _extended(groups, lambda group: (Message("mistakes.separator"), names[group.check]))
    groups = _extended(groups, lambda group: result_of(group.failure))
    seen = Counter[object]()

    def number(group: Group) -> Title:
        seen[_wording(group)] += 1
        return (Message.of("mistakes.variant", number=seen[_wording(group)]),)

    return _extended(groups, number)


def _extended(groups: list[Group], detail: Callable[[Group], Title]) -> list[Group]:
    """Adds a detail to the titles that are shared, where it tells some of them apart."""
    namesakes: dict[object, list[int]] = {}
    for index, group in enumerate(groups):
        namesakes.setdefault(_wording(group), []).append(index)
    groups = list(groups)
    for indices in namesakes.values():
        details = [detail(groups[index]) for index in indices]
        if any(other != details[0] for other in details):
            for index, more in zip(indices, details, strict=True):
                groups[index] = replace(groups[index], title=groups[index].title + more)
    return groups


def result_of(failure: Failure) -> Title:
    obtained = failure.exception or (failure.case and failure.case.obtained)
    if not obtained:
        return ()
    value = cut(" ".join(obtained.split()), width=_VALUE_WIDTH)
    return (Message.of("mistakes.gives", value=value),)


def _wording(group: Group) -> tuple[str, ...]:
    said = (" ".join(map(Wording(language).plain, group.title)) for language in LANGUAGES)
    return group.task, *said
