"""The geometry of a growth plot, and the table beside it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import log2

from grader.model.results import Measure

WIDTH, HEIGHT = 300, 180

_SHAPES: dict[str, Callable[[float], float]] = {
    "1": lambda n: 1,
    "log n": lambda n: log2(max(n, 1)),
    "n": lambda n: n,
    "n log n": lambda n: n * log2(max(n, 1)),
    "n^2": lambda n: n**2,
    "n^3": lambda n: n**3,
    "2^n": lambda n: 2 ** min(n, 500),
}
_ALWAYS = ("n", "n log n", "n^2")
_LABEL_HEIGHT = 13

Point = tuple[float, float]


@dataclass(frozen=True)
class Curve:
    name: str
    points: list[Point]
    label: Point


@dataclass(frozen=True)
class Plot:
    curves: list[Curve]
    measured: list[Point]
    top_size: int
    top_steps: int


def plot_of(measures: Sequence[Measure], also: Sequence[str | None]) -> Plot:
    """The model curves all go through one early measure, so that they fan out from it."""
    top_size = measures[-1].size
    top_steps = max(4, round(max(measure.steps for measure in measures) * 1.6))
    anchor = measures[max(0, len(measures) - 4)]

    def at(size: float, steps: float) -> Point:
        return round(size / top_size * WIDTH, 1), round(HEIGHT * (1 - steps / top_steps), 1)

    curves: list[Curve] = []
    for name, shape in _SHAPES.items():
        if name not in (*_ALWAYS, *also):
            continue
        scale, points = max(1, anchor.steps) / (shape(anchor.size) or 1), [at(0, 0)][: name != "1"]
        for size in (top_size * (step / 24) ** 2 for step in range(1, 25)):
            (x, y), (last_x, last_y) = (
                at(size, scale * shape(size)),
                points[-1] if points else (0, 0),
            )
            if y < 0:  # stop at the top edge
                points.append((round(last_x + (x - last_x) * last_y / (last_y - y), 1), 0))
                break
            points.append((x, y))
        x, y = points[-1]
        label = (x + 5, y + 4) if y else (x - 10, -5.0)
        while any(
            abs(c.label[0] - label[0]) < 42 and abs(c.label[1] - label[1]) < _LABEL_HEIGHT
            for c in curves
        ):
            label = label[0], label[1] - _LABEL_HEIGHT
        curves.append(Curve(name.replace("^2", "²").replace("^3", "³"), points, label))
    return Plot(curves, [at(m.size, m.steps) for m in measures], top_size, top_steps)


def ratios(measures: Sequence[Measure]) -> list[tuple[Measure, float | None, float | None]]:
    """The last measures, each with its steps and time over those of the one before."""
    shown = measures[-6:]
    return [
        (
            measure,
            measure.steps / before.steps if before and before.steps else None,
            measure.seconds / before.seconds
            if before and before.seconds and measure.seconds
            else None,
        )
        for before, measure in zip([None, *shown], shown, strict=False)
    ]
