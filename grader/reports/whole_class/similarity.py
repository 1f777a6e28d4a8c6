"""Pairs of submissions that share what few others wrote. It never changes a mark.

The thresholds are set on real students' code by `benchmarks/similarity.py`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from grader.classroom.gradebook import Gradebook, MarkedStudent
from grader.classroom.store.records import decode_fingerprints
from grader.source.fingerprints import joined, lines_holding

_PAIRS = 12
# A fingerprint is rare if at most this many different submissions hold it, and this many in all.
_MAX_VERSIONS, _MAX_HOLDERS = 3, 12
# Two submissions are alike as a whole: so many rare fingerprints, and that share of the longer.
_WHOLE_SHARED, _WHOLE_SHARE = 40, 0.7
# Or one holds much of the other: so many, and that share of the other's rare ones.
_PART_SHARED, _PART_SHARE = 100, 0.5


@dataclass(frozen=True)
class Match:
    first: int
    second: int
    share: float  # of the shorter submission
    rare: frozenset[int]  # the fingerprints that they share with few others


@dataclass(frozen=True)
class Side:
    student: str
    text: str
    lines: set[int]


@dataclass(frozen=True)
class Pair:
    percent: int
    sides: tuple[Side, Side]


def close_pairs(submissions: Sequence[Iterable[int]]) -> list[Match]:
    """Of submissions given as fingerprints. The most alike come first."""
    fingerprints = list(map(frozenset, submissions))
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for index, values in enumerate(fingerprints):
        for value in values:
            holders[value].append(index)
    # A solution that went round is one version, however many handed it in.
    rare = {
        value: owners
        for value, owners in holders.items()
        if len(owners) <= _MAX_HOLDERS and len({fingerprints[i] for i in owners}) <= _MAX_VERSIONS
    }
    own = Counter(index for owners in rare.values() for index in owners)
    shared = Counter(pair for owners in rare.values() for pair in combinations(owners, 2))
    matches = []
    for (first, second), count in shared.items():
        if count < _WHOLE_SHARED:
            continue
        both = fingerprints[first] & fingerprints[second]
        shorter, longer = sorted((len(fingerprints[first]), len(fingerprints[second])))
        in_part = count >= max(_PART_SHARED, _PART_SHARE * min(own[first], own[second]))
        if in_part or len(both) >= _WHOLE_SHARE * longer:
            matches.append(
                Match(first, second, len(both) / shorter, frozenset(v for v in both if v in rare))
            )
    return sorted(matches, key=lambda match: (-match.share, match.first, match.second))


def similar_pairs(gradebook: Gradebook) -> list[Pair]:
    # Partners share one submission, and are no pair.
    students = list(
        {s.record.submission: s for s in gradebook.students if s.summary.fingerprints}.values()
    )
    matches = close_pairs(
        [decode_fingerprints(student.summary.fingerprints) for student in students]
    )
    # Six who handed in the same file are five pairs, not fifteen that hide all the others.
    shown: list[Match] = []
    for match in matches:
        named = {index for other in shown for index in (other.first, other.second)}
        if len(shown) < _PAIRS and not {match.first, match.second} <= named:
            shown.append(match)
    return [
        Pair(
            round(100 * match.share),
            (
                _side(gradebook, students[match.first], match),
                _side(gradebook, students[match.second], match),
            ),
        )
        for match in shown
    ]


def _side(gradebook: Gradebook, student: MarkedStudent, match: Match) -> Side:
    text = joined(gradebook.folder.findings_of(student.record).sources)
    return Side(student.id, text, lines_holding(text, match.rare))
