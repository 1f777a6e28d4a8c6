"""The cases of every property: from the lock while it is fresh, drawn again when it is not."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from grader.errors import SpecError, SpecProblem
from grader.message import Message
from grader.model.exercise import Check, Drawing, Exercise
from grader.model.plan import Given
from grader.planning.lock import lock_path, origin, read_lock, write_lock
from grader.values.decode import decode

if TYPE_CHECKING:
    from grader.planning.drawing import CaseGenerator


class Cases:
    def __init__(self, exercise: Exercise, locked: bool = True) -> None:
        self._exercise, self._locked = exercise, locked
        self._old = read_lock(lock_path(exercise.spec)) if locked else {}
        self._new: dict[str, tuple[str, list[str]]] = {}

    @cached_property
    def _generator(self) -> CaseGenerator:
        from grader.planning.drawing import CaseGenerator

        return CaseGenerator(self._exercise)

    def of(self, task: str, check: Check, drawing: Drawing) -> list[Given]:
        if not drawing.strategies:
            return [{}]
        key, digest = (
            f"{task}/{check.id}",
            origin(self._exercise, drawing.strategies, drawing.count),
        )
        # Checks with the same `given` share one drawing; a renamed check keeps its cases.
        known = (self._old.get(key), *self._new.values(), *self._old.values())
        texts = next((entry[1] for entry in known if entry and entry[0] == digest), None)
        texts = texts or self._draw(check, drawing, digest)
        self._new[key] = digest, texts
        return [decode(text.encode()) for text in texts]

    def _draw(self, check: Check, drawing: Drawing, salt: str) -> list[str]:
        from grader.planning.drawing import NotAStrategyError, NotPlainError

        try:
            return self._generator.draw(drawing.strategies, drawing.count, salt)
        except NotAStrategyError as error:
            message = Message.of("spec.not_a_strategy", name=error)
        except NotPlainError:
            message = Message.of("spec.not_plain")
        except Exception as error:
            message = Message.of("spec.cannot_draw", error=f"{type(error).__name__}: {error}")
        raise SpecError([SpecProblem(str(self._exercise.spec), check.line, message)])

    def save(self) -> None:
        if self._locked and self._new != self._old:
            write_lock(lock_path(self._exercise.spec), self._new)
