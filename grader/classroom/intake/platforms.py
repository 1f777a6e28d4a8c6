"""Recognises the downloads of Moodle, Canvas and Capytale, or follows a teacher's path pattern."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from grader.classroom.intake.sources import Intake, Lister, stem, submission_of, told_apart
from grader.classroom.intake.tree import MAX_FILE_BYTES, UNREADABLE, File, is_clutter
from grader.errors import UsageError
from grader.message import Message
from grader.model.exercise import Exercise
from grader.source.contents import is_code_name
from grader.text import decode

Entries = Mapping[str, Lister]

_MOODLE = re.compile(
    r"(?P<name>[^_]*)(?:_(?P<number>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>[^/]*))?/?"
)
_CANVAS_FILE = r"(?:\d{3,}_(?P<file>[^/]+)|(?:text|link)\.html)"
_CANVAS = (
    re.compile(
        rf"(?:(?P<late>LATE|late)_)?(?P<name>anon)_(?P<number>[A-Za-z0-9]{{5}})_{_CANVAS_FILE}"
    ),
    # Canvas keeps the marks that many scripts put on letters, which `\w` does not match.
    re.compile(
        rf"(?P<name>(?:\w|[^\x00-\x7f])*?)_(?:(?P<late>LATE|late)_)?(?P<number>\d+)_{_CANVAS_FILE}"
    ),
)
_CAPYTALE_REPORT = "rapport.txt"
_CLASH_SUFFIXES = ("", *(f"({number})" for number in range(1, 10)))
_CAPYTALE_LINE = re.compile(r"\d+/\d+ (?P<name>.+?)(?: \([^()]*\))? : (?P<state>[^:]*)")


def recognise(entries: Entries, exercise: Exercise) -> Intake | None:
    return _moodle(entries) or _capytale(entries) or _canvas(entries, exercise)


def _moodle(entries: Entries) -> Intake | None:
    matches = {name: _MOODLE.fullmatch(name) for name in entries}
    files: defaultdict[tuple[str, str], list[File]] = defaultdict(list)
    for entry, match in matches.items():
        if match:
            flat = (match["file"] or entry,)
            own = (replace(file, parts=file.parts[1:] or flat) for file in entries[entry]())
            files[match["name"], match["number"] or ""] += own
    submissions = [submission_of(name, own, number) for (name, number), own in files.items()]
    ignored = [entry for entry, match in matches.items() if not match]
    return Intake(told_apart(submissions), "moodle", ignored) if submissions else None


def _canvas(entries: Entries, exercise: Exercise) -> Intake | None:
    matches = {n: _CANVAS[0].fullmatch(n) or _CANVAS[1].fullmatch(n) for n in entries}
    ignored = [entry for entry, match in matches.items() if not match]
    strays = (entry for entry in ignored if entry not in exercise.provides)
    if any(is_code_name(entry) or entry.endswith("/") for entry in strays):
        return None
    files: defaultdict[tuple[str, str], list[File]] = defaultdict(list)
    late = set()
    expected = {exercise.file, *exercise.provides}
    for entry, match in matches.items():
        if match:
            name = match["file"] or "text.html"
            # Canvas adds `-1` to a name that the student has used before.
            first_name = re.sub(r"-\d+(?=\.)", "", name, count=1)
            name = first_name if first_name in expected else name
            own = (replace(file, parts=(name,)) for file in entries[entry]())
            files[match["name"], match["number"]] += own
            if match["late"]:
                late.add(match["number"])
    submissions = [submission_of(name, own, number) for (name, number), own in files.items()]
    flagged = (Message.of("intake.canvas_late"),)
    submissions = [replace(s, notices=flagged) if s.number in late else s for s in submissions]
    return Intake(told_apart(submissions), "canvas", ignored) if submissions else None


def _capytale(entries: Entries) -> Intake | None:
    report = _text(next(iter(entries[_CAPYTALE_REPORT]()))) if _CAPYTALE_REPORT in entries else ""
    if not report.startswith("Archive cr"):
        return None
    files = {name: list(lister()) for name, lister in entries.items() if name != _CAPYTALE_REPORT}
    by_stem = {stem(name): name for name in files if is_code_name(name)}
    owned: dict[str, re.Match[str]] = {}
    for line in filter(None, map(_CAPYTALE_LINE.fullmatch, report.split("\n"))):
        # Namesakes are numbered in the order of the report.
        stems = (base + tail for tail in _CLASH_SUFFIXES for base in _stems(line["name"]))
        candidates = filter(None, map(by_stem.get, stems))
        if found := next((name for name in candidates if name not in owned), None):
            owned[found] = line
    shared = [file for name, group in files.items() if name not in owned for file in group]
    still_open = (Message.of("intake.capytale_open"),)
    data = [file for file in shared if not is_code_name(file.path)]
    submissions = [
        replace(
            submission_of(line["name"], files[name] + data, stem(name)),
            notices=still_open if line["state"].startswith("en cours") else (),
            attached=tuple(file for file in shared if is_code_name(file.path)),
        )
        for name, line in owned.items()
    ]
    return Intake(told_apart(submissions), "capytale", [file.path for file in shared])


def _stems(name: str) -> Iterator[str]:
    """Capytale's file name, for each way to split a name into given and family name."""
    words = name.split()
    for cut in range(len(words) + 1):
        text = f"{'-'.join(words[cut:])}_{'-'.join(words[:cut])}"
        text = re.sub(r"[^a-z0-9_-]", "", unicodedata.normalize("NFKD", text).lower())
        yield re.sub("-+", "-", text)


def _text(file: File) -> str:
    try:
        return (decode(file.read()) or "") if file.read and file.size < MAX_FILE_BYTES else ""
    except UNREADABLE:
        return ""


def by_pattern(pattern: str, files: Iterable[File]) -> Intake:
    """`{student}` and `*` stand for part of a name; of several `{version}`s the highest is kept."""
    if pattern.count("{student}") != 1 or pattern.count("{version}") > 1:
        raise UsageError(Message.of("usage.bad_pattern"))
    meanings = {"{student}": "(?P<student>[^/]+?)", "{version}": r"(?P<version>\d+)", "*": "[^/]*"}
    text = unicodedata.normalize("NFC", pattern.replace("\\", "/").strip("/"))
    pieces = re.split(r"(\{student\}|\{version\}|\*)", text)
    body = "".join(meanings.get(piece) or re.escape(piece) for piece in pieces)
    regex = re.compile(rf"{body}(?:/(?P<rest>.+))?", re.IGNORECASE)
    versions: dict[str, dict[int, list[File]]] = defaultdict(lambda: defaultdict(list))
    ignored = []
    for file in files:
        match = regex.fullmatch(file.path)
        inside = match["rest"].split("/") if match and match["rest"] else []
        if any(map(is_clutter, file.parts[: len(file.parts) - len(inside)])):
            continue
        if match:
            parts = tuple(inside) or file.parts[-1:]
            version = int(match.groupdict().get("version") or 0)
            versions[match["student"].strip()][version].append(replace(file, parts=parts))
        else:
            ignored.append(file.path)
    submissions = [submission_of(name, own[max(own)]) for name, own in versions.items()]
    return Intake(submissions, "pattern", ignored)
