"""Pairs of copies that share what few others wrote. It never changes a mark."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

from grader.loader.likeness import joined, spans
from grader.run.records import unpack_prints
from grader.run.standing import Standing, Student

_PAIRS = 12
_MIN_SHARED = 12  # fingerprints: about five lines of code
_MIN_SHARE = 0.6
_MAX_HOLDERS = 12  # what more copies than this hold is common knowledge, however large the class


@dataclass(frozen=True)
class Side:
    student: str
    text: str
    lines: set[int]


@dataclass(frozen=True)
class Pair:
    percent: int
    sides: tuple[Side, Side]


def similar_pairs(standing: Standing) -> list[Pair]:
    # Partners share one copy, and are no pair of copies.
    students = list({s.row.copy: s for s in standing.students if s.digest.prints}.values())
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for index, student in enumerate(students):
        for value in unpack_prints(student.digest.prints):
            holders[value].append(index)
    most = max(2, min(_MAX_HOLDERS, len(students) // 4), min(4, len(students) // 2))
    rare = {value: owners for value, owners in holders.items() if len(owners) <= most}
    own = Counter(index for owners in rare.values() for index in owners)
    shared = Counter(pair for owners in rare.values() for pair in combinations(owners, 2))
    scored = [
        (count / min(own[first], own[second]), first, second)
        for (first, second), count in shared.items()
        if count >= _MIN_SHARED
    ]
    pairs = []
    for share, first, second in sorted(scored, key=lambda item: -item[0])[:_PAIRS]:
        if share >= _MIN_SHARE:
            both = {
                value
                for value in unpack_prints(students[first].digest.prints)
                if second in rare.get(value, ())
            }
            sides = _side(standing, students[first], both), _side(standing, students[second], both)
            pairs.append(Pair(round(100 * share), sides))
    return pairs


def _side(standing: Standing, student: Student, both: set[int]) -> Side:
    text = joined(standing.folder.findings_of(student.row).sources)
    shared = spans(text, both)
    lines = (range(text.count("\n", 0, a) + 1, text.count("\n", 0, b) + 2) for a, b in shared)
    return Side(student.row.id, text, {line for span in lines for line in span})
