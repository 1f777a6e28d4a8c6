"""Asks a spec's open questions in the terminal."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

import grader
from grader.cli.common import complain, say, words
from grader.message import Message
from grader.reports.questions import OpenQuestion
from grader.reports.student.terminal import printable

_HANDFUL = 5
_STOP = "q"


def ask_about_draft(spec: Path) -> None:
    """A handful at most: the review asks the others, if a student ever disagrees there."""
    if not _has_terminal():
        return
    questions = grader.open_questions(spec)
    # Each task's first question comes before any task's second.
    rank = {q.key: [p.task for p in questions[:at]].count(q.task) for at, q in enumerate(questions)}
    answered = ask(spec, sorted(questions, key=lambda question: rank[question.key])[:_HANDFUL])
    if left := len(questions) - answered:
        click.echo()
        say(Message.of("ask.left", count=left))


def ask(exercise: Path | str, questions: Sequence[OpenQuestion]) -> int:
    """Each answer is saved as it is given. Returns how many were."""
    if not (questions and _has_terminal()):
        return 0
    click.echo()
    say(Message.of("ask.intro", count=len(questions)))
    answered = 0
    for number, question in enumerate(questions, 1):
        click.echo(printable(f"\n{number}/{len(questions)}  {question.text(words().language)}"))
        answer = _chosen(question)
        if answer == _STOP:
            break
        if not answer:
            continue
        try:
            spec = grader.answer_question(exercise, question, answer)
        except grader.UsageError as error:
            complain(*error.messages)
        else:
            say(Message.of("ask.saved", file=spec))
            answered += 1
    return answered


def _has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _chosen(question: OpenQuestion) -> str:
    """An answer, `_STOP`, or nothing to skip it."""
    by_key = {"": "", _STOP: _STOP}
    for digit, (answer, label) in enumerate(question.choices.items(), 1):
        by_key[str(digit)] = answer
        click.echo(printable(f"  {digit}. {words().plain(label)}"))
    while True:
        try:
            typed = input(printable(words()("ask.prompt")) + " ").strip().lower()
        except (EOFError, KeyboardInterrupt):  # the command's own work is done by now
            click.echo()
            return _STOP
        if typed in by_key:
            return by_key[typed]
