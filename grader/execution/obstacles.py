"""What a worker says that the code met: see `grader.worker.obstacles`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from grader.worker.obstacles import MODULE, REFUSED, UNAVAILABLE


@dataclass(frozen=True)
class Obstacle:
    case: int
    kind: str
    detail: str


def read_obstacles(reported: list[Any]) -> tuple[Obstacle, ...]:
    sound = []
    for entry in reported[:50]:
        match entry:
            case [int(case), str(kind), str(detail)] if kind in (MODULE, REFUSED, UNAVAILABLE):
                sound.append(Obstacle(case, kind, detail[:200]))
    return tuple(sound)
