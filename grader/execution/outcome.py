"""One line of a worker's reply, checked before anything relies on its shape."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from grader.values.decode import MalformedError, decode
from grader.values.encode import ASKED, to_json
from grader.worker.protocol import RAISED, STOPPED, VALUE, line_start

LIMITS = ("steps", "output", "sleep", "size", "memory", "disk", "time", "idle", "crash", "depth")

_PNG_IN_BASE_64 = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]+=*")


@dataclass(frozen=True)
class Outcome:
    values: tuple[Any, ...] = ()
    printed: str = ""
    after: Any = None
    plots: tuple[Any, ...] = ()
    pictures: tuple[str, ...] = ()
    raised: tuple[str, ...] = ()  # the exception's class, then its bases
    message: str = ""
    limit: str | None = None
    frames: tuple[tuple[str, int], ...] = ()
    deliberate: bool = False  # raised by a `raise` or an `assert` of the code itself
    between_inputs: tuple[str, ...] = ("",)  # `printed`, cut wherever `input()` was called


def has_value(line: bytes) -> bool:
    """As opposed to an exception or a limit. Telling so takes no decoding."""
    return line.startswith(line_start(VALUE))


def is_stopped(line: bytes) -> bool:
    return line.startswith(line_start(STOPPED))


def stopped_line(limit: str) -> bytes:
    return to_json([STOPPED, limit, []]).encode()


def read_outcome(line: bytes) -> Outcome:
    try:
        return outcome_of(decode(line))
    except MalformedError:
        return Outcome(limit="crash")


def outcome_of(data: object) -> Outcome:
    match data:
        case [str(tag), list(values), str(printed), after, drawn] if tag == VALUE:
            parts = tuple(printed.split(ASKED))
            plots, pictures = _drawn(drawn)
            return Outcome(
                tuple(values), "".join(parts), after, plots, pictures, between_inputs=parts
            )
        case [str(tag), [str(), *_] as names, str(message), list(frames), *more] if tag == RAISED:
            raised = tuple(name[:100] for name in names if isinstance(name, str))
            return Outcome(
                raised=raised,
                message=message[:500],
                frames=_frames(frames),
                deliberate=more == [True],
            )
        case [str(tag), str(limit), list(frames)] if tag == STOPPED and limit in LIMITS:
            return Outcome(limit=limit, frames=_frames(frames))
    return Outcome(limit="crash")


def _drawn(drawn: object) -> tuple[tuple[Any, ...], tuple[str, ...]]:
    match drawn:
        case (list(plots), list(pictures)):
            sound = [p for p in pictures if isinstance(p, str) and _PNG_IN_BASE_64.fullmatch(p)]
            return tuple(plots), tuple(sound)
    return (), ()


def _frames(frames: list[Any]) -> tuple[tuple[str, int], ...]:
    sound = []
    for frame in frames[:8]:
        match frame:
            case [str(file), int(line)]:
                sound.append((file, line))
    return tuple(sound)
