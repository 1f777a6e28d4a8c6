"""Listing what a spec leaves open, and answering it."""

from __future__ import annotations

from pathlib import Path

from grader.api.exercise import AnyExercise, LoadedExercise, load_exercise, one_of
from grader.authoring.answers import ANSWERS, refuse_unwritable, replace_content, with_answer
from grader.errors import SpecError, UsageError, explaining_file_errors
from grader.message import Message
from grader.model.outline import outline_of
from grader.reports.questions import OpenQuestion, questions_in
from grader.spec.locate import find_spec


def open_questions(exercise: AnyExercise) -> list[OpenQuestion]:
    """The questions that have no answer yet, and on which a student could disagree."""
    return questions_in(outline_of(load_exercise(exercise).plan.exercise))


@explaining_file_errors()
def answer_question(exercise: AnyExercise, question: OpenQuestion | str, answer: str) -> Path:
    """Write `required`, `free` or `open` into the spec, or else leave it as it is and raise.

    `question` is `task/id`, or an `OpenQuestion`, which is refused if it has changed since.
    """
    answer = one_of(ANSWERS, "answer", answer)
    spec = exercise.spec if isinstance(exercise, LoadedExercise) else find_spec(str(exercise))
    refuse_unwritable(spec)
    key = question if isinstance(question, str) else question.key
    present = load_exercise(spec)
    if isinstance(question, OpenQuestion) and not _is_unchanged(question, present):
        raise UsageError(Message.of("answer.changed", file=spec, key=key))
    before = spec.read_bytes()
    after = with_answer(spec, before, key, answer)
    if after == before:
        return spec
    replace_content(spec, after)
    try:
        load_exercise(spec)
    except SpecError as error:  # as when a check would have no case left
        if spec.read_bytes() == after:
            replace_content(spec, before)
        raise UsageError(Message.of("answer.breaks", problem=error.problems[0].located)) from error
    return spec


def _is_unchanged(asked: OpenQuestion, present: LoadedExercise) -> bool:
    """Whether it is about the same cases, and the solution still gives what the teacher read."""
    by_key = {f"{t.id}/{q.id}": q for t in present.plan.exercise.tasks for q in t.questions}
    now = by_key.get(asked.key)
    if now is None or now.when != asked.when:
        return False
    old, new = asked.outline.case, now.sample
    return not (old and new and old.lines == new.lines and old.expected != new.expected)
