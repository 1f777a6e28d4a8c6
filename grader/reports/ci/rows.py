"""One student's feedback as a flat list of tests, the shape that every test viewer wants."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from grader.locale import Wording
from grader.model.outline import CheckOutline
from grader.model.results import Place
from grader.reports.student.feedback import CheckView, Feedback, TaskView
from grader.reports.student.terminal import Terminal, printable

State = Literal["passed", "failed", "skipped", "pending", "advice", "error"]

MAX_TEXT = 3500  # characters; an annotation holds 4096, and a viewer drops large nodes


@dataclass(frozen=True)
class CheckRow:
    """Its texts are safe to print."""

    task: str
    check: CheckOutline
    title: str
    state: State
    points: float
    reason: str = ""
    details: str = ""
    place: Place | None = None
    started: bool = True


def rows_of(feedback: Feedback, words: Wording) -> list[CheckRow]:
    if feedback.findings.missing:
        state: State = "failed"
        why = words("ci.nothing", file=feedback.outline.file)
        if feedback.mark.owner_in_doubt:
            state, why = "pending", words("page.unmatched_note")
        return [
            CheckRow(task.id, check, check.id, state, 0, why, why, started=False)
            for task, check in feedback.outline.checks()
        ]
    return [_row(task, check, words) for task in feedback.tasks for check in task.checks]


def _row(task: TaskView, check: CheckView, words: Wording) -> CheckRow:
    failure, status = check.failure, check.mark.status
    said = failure.reason if failure else check.verdict.note
    reason = words.plain(said) if said else words(f"status.{status}")
    details = "\n".join(Terminal(words).details(task, check))
    return CheckRow(
        task.outline.id,
        check.outline,
        clipped(words.plain(check.title)),
        "advice" if check.is_advice and status == "failed" else status,
        check.mark.points,
        clipped(reason),
        clipped(details or reason),
        failure.places[-1] if failure and failure.places else None,
        started=task.state != "to_do",
    )


def notices_of(feedback: Feedback, words: Wording) -> list[str]:
    notices = [*feedback.notices, *(n for task in feedback.tasks for n in task.notices)]
    said = [clipped(words.plain(notice.message)) for notice in notices]
    if feedback.outline.left_out:
        said.append(words("page.hidden_exist"))
    return list(dict.fromkeys(said))


def clipped(text: str) -> str:
    text = printable(text)
    return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…"
