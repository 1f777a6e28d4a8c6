"""Finds files that count towards one student's mark, and seem to be a classmate's work.

Only the whole class can tell. Nothing is decided here: the mark waits for the teacher.
"""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from grader.classroom.intake.names import same_name, without_version, words_of
from grader.classroom.intake.sources import stem
from grader.classroom.store.records import ResultSummary, StudentRecord, decode_fingerprints

# Two files are nearly the same if they share this much of the suspect, and this much of the other.
_OF_SUSPECT, _OF_OTHER = 0.9, 0.5
_NAME_LETTERS = 3  # a shorter word, or a number, does not name anybody
_FEW = 2  # a file name that more students use, and half of the class, was asked for


def classmates_files(
    records: Sequence[StudentRecord], summaries: Mapping[str | None, ResultSummary | None]
) -> dict[str, dict[str, str]]:
    """By submission and then by file, the classmate. `summaries` are by submission."""
    known = {id_: summary for id_, summary in summaries.items() if id_ and summary}
    users = Counter(_words(file) for summary in known.values() for file in summary.other_files)
    owners: defaultdict[str, list[StudentRecord]] = defaultdict(list)
    for record in records:
        if record.submission in known:
            owners[str(record.submission)].append(record)

    @cache
    def by_longest_word() -> defaultdict[str, list[tuple[list[str], StudentRecord]]]:
        names = defaultdict(list)
        for record in (record for record in records if not record.is_ownerless):
            for name in _names(record):
                names[max(name, key=len)].append((name, record))
        return names

    def named_in(words: tuple[str, ...]) -> list[StudentRecord]:
        names = (pair for word in words for pair in by_longest_word()[word])
        return [record for name, record in names if set(name) <= set(words)]

    @cache
    def originals() -> list[tuple[StudentRecord, frozenset[int]]]:
        """A submission that itself leans on several files may share one with the whole class."""
        return [
            (own[0], frozenset(decode_fingerprints(known[submission].fingerprints)))
            for submission, own in owners.items()
            if not any(known[submission].other_files.values()) and not own[0].is_ownerless
        ]

    def writers_of(encoded: str) -> list[StudentRecord]:
        suspect = frozenset(decode_fingerprints(encoded))
        return [
            record
            for record, other in originals()
            if len(suspect & other) >= max(_OF_SUSPECT * len(suspect), _OF_OTHER * len(other))
        ]

    found: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for submission, own in owners.items():
        for file, encoded in known[submission].other_files.items():
            words = _words(file)
            if users[words] > max(_FEW, len(known) / 2) or _is_own_name(words, own):
                continue
            others = named_in(words) + (writers_of(encoded) if encoded else [])
            if other := next((r for r in others if r.submission != submission), None):
                found[submission][file] = other.id
    return found


def _words(file: str) -> tuple[str, ...]:
    return tuple(words_of(without_version(stem(posixpath.basename(file)))))


def _names(record: StudentRecord) -> list[list[str]]:
    names = (words_of(name) for name in {record.name or record.id, record.submission or ""})
    return [n for n in names if any(w.isalpha() and len(w) >= _NAME_LETTERS for w in n)]


def _is_own_name(words: tuple[str, ...], owners: list[StudentRecord]) -> bool:
    submission = words_of(without_version(owners[0].submission or ""))
    names = (name for record in owners for name in _names(record))
    return same_name(words, submission) or any(set(name) <= set(words) for name in names)
