"""Every change to the teacher's overrides, one a line, and how to take one back."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom.intake.names import same_name, words_of
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.teacher_file import as_tree
from grader.errors import UsageError
from grader.message import Message
from grader.model.overrides import Overrides
from grader.model.serialiser import from_data

KeyPath = tuple[str, ...]  # keys in `teacher.json`, from the outside in


class Change(NamedTuple):
    place: KeyPath
    before: Any  # None where there was nothing
    after: Any


class Step(NamedTuple):
    """One save."""

    number: int
    time: str
    kind: str  # the form that was sent, or `grade`
    changes: list[Change]


def _values(tree: dict[str, Any], place: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Points, their comment and the work they were given on are one value."""
    for key, value in tree.items():
        is_entry = place[:1] == ("students",) and (*place, key)[2:] not in ((), ("checks",))
        if isinstance(value, dict) and not is_entry:
            yield from _values(value, (*place, key))
        else:
            yield (*place, key), value


def changes_between(before: Overrides, after: Overrides) -> list[Change]:
    if before == after:
        return []
    old, new = dict(_values(as_tree(before))), dict(_values(as_tree(after)))
    changes = (Change(place, old.get(place), new.get(place)) for place in old | new)
    return [change for change in changes if change.before != change.after]


def applied(changes: Sequence[Change], overrides: Overrides) -> Overrides:
    """Each change is made only where nobody has made another meanwhile."""
    if not changes:
        return overrides
    values = dict(_values(as_tree(overrides)))
    values |= {c.place: c.after for c in changes if values.get(c.place) == c.before}
    tree: dict[str, Any] = {}
    for place, value in values.items():
        if value is not None:
            branch = tree
            for key in place[:-1]:
                branch = branch.setdefault(key, {})
            branch[place[-1]] = value
    return from_data(tree, Overrides, hand_written=True)


def _file(folder: RunFolder) -> Path:
    return folder.private / "history.jsonl"


def add_to_history(folder: RunFolder, kind: str, changes: Sequence[Change]) -> None:
    if changes:
        time = datetime.now().astimezone().isoformat("T", "seconds")
        with _file(folder).open("a", encoding="ascii") as history:
            # The line break comes first, so that a line cut short by a kill spoils no other.
            history.write("\n" + json.dumps([time, kind, changes]))


def read_history(folder: RunFolder) -> list[Step]:
    """The oldest first."""
    path, steps = _file(folder), []
    lines = path.read_bytes().split(b"\n") if path.exists() else []
    for number, line in enumerate(lines):
        with suppress(ValueError, TypeError):
            time, kind, changes = json.loads(line)
            steps.append(Step(number, time, kind, [Change(tuple(p), a, b) for p, a, b in changes]))
    return steps


def undone(number: int, history: Sequence[Step], overrides: Overrides) -> Overrides:
    step = next((step for step in history if step.number == number), None)
    if step is None:
        raise UsageError(Message.of("review.gone"))
    later, values = [s for s in history if s.number > number], dict(_values(as_tree(overrides)))
    reverse = [Change(_place_now(c, later), c.after, c.before) for c in step.changes]
    # The rest of a change of owners is entries that followed their work, and will follow it back.
    asked = [change for change in reverse if change.place[0] == "owners"] or reverse
    if any(values.get(change.place) != change.before for change in asked):
        raise UsageError(Message.of("history.changed_since"))
    return applied(reverse, overrides)


def _place_now(change: Change, later: Iterable[Step]) -> KeyPath:
    """A student who takes another name takes their entries along."""
    place = change.place
    for step in later:
        left = {(c.place[2:], repr(c.before)) for c in step.changes if _has_left(c, place)}
        arrived = (c for c in step.changes if c.before is None and c.place[0] == "students")
        shared = Counter(c.place[1] for c in arrived if (c.place[2:], repr(c.after)) in left)
        # A classmate who is renamed in the same step may well have the same comment or points.
        heirs = [name for name, _ in shared.most_common()]
        respelled = [name for name in heirs if same_name(words_of(name), words_of(place[1]))]
        heirs = respelled or heirs
        if len(heirs) > 1 and shared[heirs[0]] == shared[heirs[1]]:
            raise UsageError(Message.of("history.cannot_tell_whose"))
        if heirs:
            place = (place[0], heirs[0], *place[2:])
    return place


def _has_left(change: Change, place: KeyPath) -> bool:
    return place[0] == "students" and change.place[:2] == place[:2] and change.after is None
