"""The review's page of open questions: who disagrees, with what result, and the answer given."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.api.questions import answer_question
from grader.authoring.answers import answers_in, refuse_unwritable
from grader.classroom.gradebook import Gradebook
from grader.classroom.request import GradingRequest
from grader.errors import UsageError
from grader.files import write_atomically
from grader.message import Message
from grader.model.results import Case
from grader.model.serialiser import dumps, loads
from grader.reports.questions import OpenQuestion
from grader.reports.whole_class.disputes import Dispute, disputes


@dataclass(frozen=True)
class Disagreement:
    case: Case | None  # None if the code ran with a part of the reference, which it must not show
    students: tuple[str, ...]


@dataclass(frozen=True)
class QuestionCard:
    question: OpenQuestion
    disagreements: tuple[Disagreement, ...]
    checks: tuple[str, ...]
    answer: str = "open"
    waits: bool = True  # marks are held up, until it is answered and the class is graded again


def question_cards(gradebook: Gradebook) -> list[QuestionCard]:
    """Those that wait, then those that were answered here and can be answered again."""
    cards = {d.question.key: _card(gradebook, d) for d in disputes(gradebook)}
    for card in _answered(gradebook):
        cards.setdefault(card.question.key, card)
    present = answers_in(_spec(gradebook))  # the teacher may have edited it
    return [replace(card, answer=present.get(key, card.answer)) for key, card in cards.items()]


def has_questions(gradebook: Gradebook) -> bool:
    return bool(disputes(gradebook) or _answered(gradebook))


def _answered(gradebook: Gradebook) -> list[QuestionCard]:
    """As they were asked: once the class is graded again, its findings no longer tell."""
    still_open = {f"{t.id}/{q.id}" for t in gradebook.run.outline.tasks for q in t.questions}
    return [card for card in _stored(gradebook) if card.question.key not in still_open]


def why_unwritable(gradebook: Gradebook) -> Message | None:
    try:
        refuse_unwritable(_spec(gradebook))
    except UsageError as error:
        return error.message
    return None


def save_answer(gradebook: Gradebook, key: str, answer: str) -> None:
    spec = _spec(gradebook)
    refuse_unwritable(spec)
    card = next((c for c in question_cards(gradebook) if c.question.key == key), None)
    if card is None:
        raise UsageError(Message.of("answer.changed", file=spec, key=key))
    # Even a question that has changed can be opened again: it is then asked as it now is.
    answer_question(spec, key if answer == "open" else card.question, answer)
    cards = {stored.question.key: stored for stored in _stored(gradebook)}
    cards[key] = replace(card, answer=answer, waits=False)
    write_atomically(_file(gradebook), dumps(_Answered(tuple(cards.values()))))


@dataclass(frozen=True)
class _Answered:
    cards: tuple[QuestionCard, ...]


def _file(gradebook: Gradebook) -> Path:
    return gradebook.folder.private / "answered.json"


def _stored(gradebook: Gradebook) -> tuple[QuestionCard, ...]:
    # The answers themselves are in the spec, so a damaged file loses none.
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        return loads(_file(gradebook).read_bytes(), _Answered).cards
    return ()


def _spec(gradebook: Gradebook) -> Path:
    if not gradebook.run.arguments:
        raise UsageError(Message.of("usage.not_a_run", path=gradebook.folder.path))
    return GradingRequest.from_arguments(gradebook.run.arguments).spec


def _card(gradebook: Gradebook, dispute: Dispute) -> QuestionCard:
    by_case: dict[Case | None, list[str]] = {}
    for student, key in dispute.students:
        task, _, check = key.partition("/")
        failure = gradebook.folder.findings_of(student.record).tasks[task].verdicts[check].failure
        by_case.setdefault(failure.case if failure else None, []).append(student.id)
    commonest = sorted(by_case.items(), key=lambda item: -len(item[1]))
    return QuestionCard(
        dispute.question,
        tuple(Disagreement(case, tuple(names)) for case, names in commonest),
        tuple(dict.fromkeys(key for _, key in dispute.students)),
    )
