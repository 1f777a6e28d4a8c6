"""Names the growth of measured costs.

Each site (a loop, a call, a slice) is fitted alone, so that a cheap `n log n` is not hidden
by a costly `n`. The class is that of the fastest-growing site.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, isqrt, log, sqrt

from grader.model.exercise import GROWTH_CLASSES

# By size, the cost of each site on each input of that size.
Samples = dict[int, list[dict[str, int]]]

_BY_DEGREE = ("1", "n", "n^2", "n^3", "2^n")
_CONFIDENCE = 2.5  # standard errors

# These thresholds were tuned on the programs that `benchmarks/growth.py` measures.
_EXPONENTIAL_COST = 500  # below it, a steep rise is only the start of a curve
_EXPONENTIAL_SLOPE = 3.7  # between the last two sizes, on logarithmic axes
_EXPONENTIAL_MEAN_SLOPE = 3.2  # over all sizes
_LEAST_SCATTER = 0.01  # a variance around the line that is more than rounding
_ROUNDS_UP_FROM = 0.45  # the part of an exponent from which it gets the next degree
_RARE_COST = 16  # a site that costs less is a rare event, whatever its slope
_RARE_FACTOR, _RARE_SHARE = 1.5, 150  # so is one that costs little more than the degree below
_LOG_RISE = 0.14  # by this share, at least, a logarithm raises the cost over the sizes
_LOG_KEEPS_RISING = 0.55  # the share of its slope that it keeps on the later sizes
_N_LOG_KEEPS_RISING = 0.65


@dataclass(frozen=True)
class Fit:
    growth: str  # what the counts prove
    at_worst: str  # what noise still leaves possible
    site: str


def rank(growth: str) -> int:
    return GROWTH_CLASSES.index(growth)


def fit(samples: Samples) -> Fit:
    sizes = sorted(samples)
    # Small sizes are all overhead.
    upper = [size for size in sizes if size >= isqrt(sizes[-1])] if sizes else []
    upper = upper if len(upper) >= 4 else sizes[-4:]
    proved, possible = [(0, 0.0, "")], [0]
    for site in {site for size in upper for costs in samples[size] for site in costs}:
        points = [_Point(size, [costs.get(site, 0) for costs in samples[size]]) for size in upper]
        points = [point for point in points if point.mean > 0]
        if len(points) >= 3 and points[-1].size >= upper[-2]:
            proved.append((rank(_growth(points, -_CONFIDENCE)), points[-1].mean, site))
            possible.append(rank(_growth(points, _CONFIDENCE)))
    growth, _, site = max(proved)
    return Fit(GROWTH_CLASSES[growth], GROWTH_CLASSES[max(growth, *possible)], site)


class _Point:
    def __init__(self, size: int, costs: list[int]) -> None:
        self.size, self.x = size, log(size)
        self.mean = sum(costs) / len(costs)
        spread = sum((cost - self.mean) ** 2 for cost in costs) / max(1, len(costs) - 1)
        self.noise = spread / len(costs) / (self.mean**2 or 1)  # relative variance of the mean


def _slope(xs: Sequence[float], ys: Sequence[float], variance: float) -> tuple[float, float, float]:
    """The slope, its standard error given that variance, and the variance around the line."""
    x_mean, y_mean = sum(xs) / len(xs), sum(ys) / len(ys)
    width = sum((x - x_mean) ** 2 for x in xs)
    slope = sum((x - x_mean) * y for x, y in zip(xs, ys, strict=True)) / width
    misfit = sum((y - y_mean - slope * (x - x_mean)) ** 2 for x, y in zip(xs, ys, strict=True))
    return slope, sqrt(variance / width), misfit / max(1, len(xs) - 2)


def _growth(points: list[_Point], lean: float) -> str:
    """`lean` is in standard errors: below zero, doubt goes to the code."""
    xs, ys = [point.x for point in points], [log(point.mean) for point in points]
    top = points[-1]
    last_slope = (ys[-1] - ys[-2]) / (xs[-1] - xs[-2])
    is_steep = last_slope > _EXPONENTIAL_SLOPE and _slope(xs, ys, 0)[0] > _EXPONENTIAL_MEAN_SLOPE
    if is_steep and top.mean > _EXPONENTIAL_COST:
        return "2^n"
    noise = sum(point.noise for point in points) / len(points)
    slope, _, misfit = _slope(xs, ys, 0)
    # With a single input per size, only the scatter tells how noisy the cost is.
    noise = noise or (misfit if lean > 0 or misfit > _LEAST_SCATTER else 0)
    # An offset, as in n - 30, steepens the lower half; the last points are free of it.
    late, _, late_misfit = _slope(xs[-3:], ys[-3:], 0)
    late_noise = max(late_misfit, sum(point.noise for point in points[-3:]) / 3)
    exponent = min(
        slope + lean * _slope(xs, ys, noise)[1],
        late + _CONFIDENCE * _slope(xs[-3:], ys[-3:], noise if lean > 0 else late_noise)[1],
    )
    degree = max(0, min(3, floor(exponent + 1 - _ROUNDS_UP_FROM)))
    while degree and _is_rare(top, degree):
        degree -= 1
    if degree < 2 and _has_log_factor(points, degree, noise, lean):
        return "n log n" if degree else "log n"
    return _BY_DEGREE[degree]


def _is_rare(top: _Point, degree: int) -> bool:
    least: float = top.size ** (degree - 1) * max(_RARE_FACTOR, top.size / _RARE_SHARE)
    return top.mean < max(_RARE_COST, least)


def _has_log_factor(points: list[_Point], degree: int, noise: float, lean: float) -> bool:
    """Whether cost / n^degree keeps rising at each doubling, rather than levelling off."""
    if points[-1].mean < (points[-1].size / 2 if degree else 3):
        return False

    def rise(part: list[_Point]) -> tuple[float, float, float]:
        ys = [point.mean / point.size**degree for point in part]
        level = sum(ys) / len(ys)
        own = sum(point.noise for point in part) / len(part)
        variance = (own if any(point.noise for point in points) else noise) * level**2
        return *_slope([point.x for point in part], ys, variance)[:2], level

    slope, error, level = rise(points)
    if (slope + lean * error) * (points[-1].x - points[0].x) <= _LOG_RISE * level:
        return False
    if degree == 0 or len(points) < 5:
        late, error, _ = rise(points[(len(points) - 1) // 2 :])
        return late + lean / 2 * error > _LOG_KEEPS_RISING * slope
    # Keeping the k best costs n - k log n, whose ratio to n rises for long, but ever more slowly.
    late, error, _ = rise(points[-3:])
    steepest = max(slope, rise(points[-5:-2])[0] if lean < 0 else 0)
    return late + lean / 2 * error > _N_LOG_KEEPS_RISING * steepest
