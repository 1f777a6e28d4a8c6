"""Reads what one set of Matplotlib axes holds, as the plain values that `holds` gets."""

from __future__ import annotations

import math
from collections.abc import Iterator
from importlib import import_module
from itertools import cycle, islice, pairwise
from typing import Any

_MAX_POINTS = 5000
_MAX_PIXELS = 30_000
# Drawn by hand, these may stand for points or strokes, or be mere decoration.
_SHAPES = ("Circle", "Ellipse", "FancyArrow", "Arrow", "PatchCollection", "EllipseCollection")

Point = tuple[float, ...]


def describe(axes: Any) -> dict[str, Any]:
    points = list(islice(_points(axes), _MAX_POINTS))
    segments = list(islice(_segments(axes), _MAX_POINTS))
    markers: dict[str, list[Point]] = {}
    for point, colour in points:
        if colour:
            markers.setdefault(colour, []).append(point)
    # Beside other points, a collection of strokes is error bars or guides, and not the data.
    ends = dict.fromkeys(point for stroke in _collected_strokes(axes) for point in stroke)
    return {
        "dimensions": 3 if axes.name == "3d" else 2,
        "points": [point for point, _ in points] or list(islice(ends, _MAX_POINTS)),
        "markers": markers,
        "segments": segments,
        "series": len(_lines(axes)) + len(_collections(axes)),
        "images": len(axes.images),
        "pixels": [
            image.get_array().tolist()
            for image in axes.images
            if image.get_array().size <= _MAX_PIXELS
        ],
        "colours": len(set(_colours(axes))),
        "labels": _labels(axes),
    }


def is_partly_unread(axes: Any) -> bool:
    """Whether it shows something that a person might take for what the check asks."""
    has_shapes = any(type(part).__name__ in _SHAPES for part in (*axes.patches, *axes.collections))
    has_rules = not all(_is_data(line) for line in axes.lines)
    figure = axes.figure
    texts = {text.get_text() for text in figure.texts}
    texts -= {figure.get_suptitle(), figure.get_supxlabel(), figure.get_supylabel()}
    is_captioned = bool(texts) or any(t.get_transform() is axes.transAxes for t in axes.texts)
    return has_shapes or has_rules or (is_captioned and not all(_labels(axes)))


def _labels(axes: Any) -> list[str]:
    """Its own, or else those that it shares with other axes or with the whole figure."""
    along_x = [axes, *axes.get_shared_x_axes().get_siblings(axes)]
    along_y = [axes, *axes.get_shared_y_axes().get_siblings(axes)]
    place = axes.get_position().bounds
    twins = [other for other in along_x + along_y if other.get_position().bounds == place]
    figures = [axes.figure, axes.figure.canvas.figure]  # the first may be a part of the second
    titles = [twin.get_title(side) for twin in twins for side in ("center", "left", "right")]
    candidates = (
        titles + [figure.get_suptitle() for figure in figures],
        [other.get_xlabel() for other in along_x] + [figure.get_supxlabel() for figure in figures],
        [other.get_ylabel() for other in along_y] + [figure.get_supylabel() for figure in figures],
    )
    return [next(filter(None, texts), "") for texts in candidates]


def _lines(axes: Any) -> list[Any]:
    """Less the empty ones, which only make an entry in a legend."""
    return [line for line in axes.lines if len(_columns(line)[0])]


def _collections(axes: Any) -> list[Any]:
    return [c for c in axes.collections if hasattr(c, "_offsets3d") or len(c.get_offsets())]


def _is_data(line: Any) -> bool:
    """The ends of `axhline` and its like are fractions of the frame."""
    return bool(line.get_transform().contains_branch(line.axes.transData))


def _columns(line: Any) -> Any:
    return line.get_data_3d() if hasattr(line, "get_data_3d") else line.get_xydata().T


def _rows(columns: Any) -> Iterator[Point]:
    table = import_module("numpy").asarray(columns, dtype=float)
    return map(tuple, table.T[:_MAX_POINTS].tolist())


def _is_drawn(point: Point) -> bool:
    """NaN makes a gap in a line."""
    return all(map(math.isfinite, point))


def _marker_colours(line: Any) -> tuple[list[Any], list[Any]]:
    if str(line.get_marker()).strip().lower() in ("", "none"):
        return [], []
    return [line.get_markerfacecolor()], [line.get_markeredgecolor()]


def _cloud_colours(cloud: Any) -> tuple[Any, Any]:
    # A 3D cloud's own methods sort its colours by depth, and change once it has been drawn.
    flat = import_module("matplotlib.collections").Collection
    cloud.update_scalarmappable()
    return flat.get_facecolor(cloud).reshape(-1, 4), flat.get_edgecolor(cloud).reshape(-1, 4)


def _points(axes: Any) -> Iterator[tuple[Point, str]]:
    """Each with the colour of its marker, or "" where none shows."""
    for line in filter(_is_data, axes.lines):
        yield from _painted(_columns(line), *_marker_colours(line))
    for cloud in axes.collections:
        if hasattr(cloud, "_offsets3d"):  # Matplotlib has no public way to read these
            yield from _painted(cloud._offsets3d, *_cloud_colours(cloud))
        elif type(cloud).__name__ == "PathCollection":
            yield from _painted(cloud.get_offsets().T, *_cloud_colours(cloud))


def _painted(columns: Any, faces: Any, edges: Any) -> Iterator[tuple[Point, str]]:
    colors = import_module("matplotlib.colors")

    def names(colours: Any) -> Iterator[str]:
        rgba = map(colors.to_rgba, colours[:_MAX_POINTS])
        return cycle([colors.to_hex(colour) if colour[3] else "" for colour in rgba] or [""])

    for point, face, edge in zip(_rows(columns), names(faces), names(edges), strict=False):
        if _is_drawn(point):
            yield point, face or edge  # a hollow marker shows its edge


def _collected_strokes(axes: Any) -> Iterator[Iterator[Point]]:
    for collection in axes.collections:
        if type(collection).__name__ == "LineCollection":
            yield from (_rows(stroke.T) for stroke in collection.get_segments()[:_MAX_POINTS])


def _segments(axes: Any) -> Iterator[tuple[Point, Point]]:
    lines = (_rows(_columns(line)) for line in axes.lines if line.get_linestyle() != "None")
    for stroke in (*lines, *_collected_strokes(axes)):
        yield from (ends for ends in pairwise(stroke) if all(map(_is_drawn, ends)))


def _colours(axes: Any) -> Iterator[tuple[float, ...]]:
    to_rgba = import_module("matplotlib.colors").to_rgba
    for line in _lines(axes):
        faces, edges = _marker_colours(line) if line.get_linestyle() == "None" else ([], [])
        shown = [colour for colour in faces + edges if to_rgba(colour)[3]] or [line.get_color()]
        yield to_rgba(shown[0])[:3]
    for cloud in _collections(axes):
        faces, edges = _cloud_colours(cloud)
        shown = faces if len(faces) else edges
        yield from (to_rgba(colour)[:3] for colour in shown[:_MAX_POINTS])
