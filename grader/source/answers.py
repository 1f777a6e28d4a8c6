"""Finds what a student wrote for a manual question, in comments or notebook cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from grader.source.notebook import CELL_MARK
from grader.source.submission import ParsedSubmission
from grader.text import fold

_MAX_LINES = 200


def answer_texts(work: ParsedSubmission, names: Collection[str]) -> list[str]:
    """The file that is graded, then the others, except other versions of the same code."""
    graded = work.choose(sorted(names)).module
    if graded is None:
        return []
    done = [name for name in names if work.has_started(graded, [name])]
    texts = [work.sources[graded.name]]
    for module in work.modules.values():
        if names:
            is_version = any(work.has_started(module, [name]) for name in done)
        else:
            is_version = any(not statement.inert for statement in module.statements)
        if module is not graded and not is_version:
            texts.append(work.sources[module.name])
    return texts


def find_answer(
    texts: Iterable[str], markers: Collection[str], others: Collection[str], starter: str
) -> str | None:
    """What follows a marker, up to the next one or to code, less the starter's own lines.

    It comes from the first text that has one. Empty if the marker has nothing after it,
    None if there is no marker.
    """
    if not markers:
        return None
    ours, any_marker = _pattern(markers), _pattern([*markers, *others])
    given = {line.strip() for line in starter.split("\n")}
    found = None
    for text in texts:
        lines = text.split("\n")
        for start, line in enumerate(lines):
            if ours.match(fold(line)):
                passage = [line, *_following(lines, start, any_marker)]
                written = [row for row in passage if row.strip() not in given]
                if written[:1] == [line] and not ours.sub("", fold(line)).strip(" :.)*-\"'"):
                    del written[0]
                answer = "\n".join(re.sub(r"^\s*# ?", "", row) for row in written).strip()
                found = "\n\n".join(filter(None, [found, answer]))
        if found:
            break
    return found


def _pattern(markers: Iterable[str]) -> re.Pattern[str]:
    spellings = [r"\s*".join(map(re.escape, fold(marker).split())) for marker in markers]
    return re.compile(rf"""[#"'][\s#*_>"'%-]*(?:{"|".join(spellings)})(?!\w|\.\d)""")


def _following(lines: list[str], start: int, any_marker: re.Pattern[str]) -> list[str]:
    passage = []
    in_string = (lines[start].count('"""') + lines[start].count("'''")) % 2 == 1
    for line in lines[start + 1 : start + _MAX_LINES]:
        prose = in_string or not line.strip() or line.lstrip().startswith(("#", '"', "'"))
        if not prose or any_marker.match(fold(line)):
            break
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
        if not line.startswith(CELL_MARK) and line.strip() not in ('"""', "'''"):
            passage.append(line)
    return passage
