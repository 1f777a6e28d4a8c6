"""What a job tells GitHub Actions, or Forgejo: annotations and the job summary."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from grader.locale import Wording
from grader.reports.ci.rows import CheckRow, notices_of, rows_of
from grader.reports.student.feedback import Feedback
from grader.reports.student.terminal import Terminal, printable

_ANNOTATIONS_KEPT = 10  # of each level, by a step
_SUMMARY_BYTES = 900_000  # GitHub drops the whole of a summary over 1 MiB
_LEVELS = {"failed": "error", "error": "error", "advice": "warning"}
_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotate(level: str, message: str, **properties: object) -> None:
    if os.environ.get("GITHUB_ACTIONS") == "true":
        pairs = (f"{k}={printable(str(v)).translate(_PROPERTY)}" for k, v in properties.items())
        head = f"{level} {','.join(pairs)}".strip()
        print(f"::{head}::{printable(message).translate(_MESSAGE)}", flush=True)


def add_to_summary(markdown: str) -> None:
    if name := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(name, "a", encoding="utf-8", newline="\n") as summary:
            summary.write(markdown + "\n")


def annotate_lines(feedback: Feedback, path: Path, words: Wording) -> None:
    rows = _worth_telling(feedback, words)
    for level in ("error", "warning"):
        for row in [r for r in rows if _LEVELS[r.state] == level][:_ANNOTATIONS_KEPT]:
            title = f"{row.task} > {row.title}"
            annotate(level, row.details, **_position(row, path), title=title)


def _position(row: CheckRow, path: Path) -> dict[str, object]:
    if not row.place:
        return {}
    file = ((path if path.is_dir() else path.parent) / row.place.file).resolve()
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    if not file.is_relative_to(root):
        return {}
    # The lines of a notebook's code are not those of its JSON.
    line = {} if file.suffix == ".ipynb" else {"line": row.place.line}
    return {"file": file.relative_to(root).as_posix(), **line}


def _worth_telling(feedback: Feedback, words: Wording) -> list[CheckRow]:
    """What to fix first, then each other failure once. Work not started is no error."""
    first = feedback.first_to_fix
    rows = [r for r in rows_of(feedback, words) if r.state in _LEVELS and r.started]
    rows.sort(key=lambda row: not (first and row.check == first[1].outline))
    distinct: dict[object, CheckRow] = {}
    for row in rows:
        distinct.setdefault((row.task, row.reason, row.place), row)
    return list(distinct.values())


def summary_of(feedback: Feedback, words: Wording) -> str:
    kept, room = [], _SUMMARY_BYTES
    for block in _summary_blocks(feedback, words):
        room -= len(block.encode()) + 2
        if room < 0:
            break
        kept.append(block)
    return "\n\n".join(kept)


def _summary_blocks(feedback: Feedback, words: Wording) -> Iterator[str]:
    yield f"## {as_text(words.plain(feedback.outline.title))}"
    yield f"**{as_text(Terminal(words).mark(feedback))}**"
    rows = [f"| | {words('page.points')} | {words('page.state')} |", "| --- | --- | --- |"]
    for task in feedback.tasks:
        score = f"{words.number(task.points)}/{words.number(task.max_points)}"
        rows.append(f"| {as_text(task.outline.id)} | {score} | {words(f'status.{task.state}')} |")
    yield "\n".join(rows)
    for row in _worth_telling(feedback, words):
        advice = f" ({words('page.advice')})" if row.state == "advice" else ""
        yield f"### {as_text(row.task)}{advice}\n\n{_fenced(row.details)}"
    if notices := notices_of(feedback, words):
        yield _fenced("\n".join(notices))


def as_text(text: str) -> str:
    """One line of Markdown that shows exactly this."""
    return re.sub(r"[\\`*_\[\]<>|&~#!$@:]", r"\\\g<0>", " ".join(printable(text).split()))


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
