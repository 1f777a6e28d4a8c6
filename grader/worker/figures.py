"""Captures each Matplotlib figure when it is shown or saved, or is left open at the end."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import cycle, islice, pairwise
from operator import attrgetter
from typing import Any

from grader.worker import devices

MAX_PICTURES = 6
_PICTURE_WIDTH = 560
_MAX_POINTS = 5000
_MAX_PIXELS = 30_000

_Point = tuple[float, ...]


def _columns(line: Any) -> Any:
    return line.get_data_3d() if hasattr(line, "get_data_3d") else line.get_xydata().T


def _is_drawn_over(earlier: list[dict[str, Any]], later: list[dict[str, Any]]) -> bool:
    """Whether a figure has only gained things, as opposed to being cleared for another drawing."""
    return len(earlier) <= len(later) and all(
        set(old["points"]) <= set(new["points"])
        and old["pixels"] == new["pixels"][: len(old["pixels"])]
        for old, new in zip(earlier, later, strict=False)
    )


class FigureRecorder:
    def __init__(self, pictures: bool, met: devices.Devices) -> None:
        self._devices = met
        self._most_pictures = MAX_PICTURES if pictures else 0
        self._pyplot: Any = import_module("matplotlib.pyplot")
        self._numpy: Any = import_module("numpy")
        # A 3D cloud's own methods sort its colours by depth, and change once it has been drawn.
        self._flat: Any = import_module("matplotlib.collections").Collection
        self._save = self._pyplot.Figure.savefig
        self._pyplot.Figure.savefig = lambda figure, *_, **__: self._capture(figure)
        self._pyplot.Figure.show = lambda figure, *_, **__: self._capture(figure, stays_open=True)
        self._pyplot.Figure.ginput = lambda *_, **__: self._glimpse()
        self._pyplot.Figure.waitforbuttonpress = self._pyplot.Figure.ginput
        backend, switch = self._pyplot.get_backend(), self._pyplot.switch_backend
        # Plain functions, because pyplot sets attributes on them.
        vars(self._pyplot).update(
            show=lambda *_, block=None, **__: self._show(block),
            pause=lambda *_, **__: self._glimpse(),
            switch_backend=lambda _: switch(backend),
        )
        self.reset()

    @property
    def has_open_figures(self) -> bool:
        return bool(self._pyplot.get_fignums())

    def reset(self, close: bool = True) -> None:
        if close:
            self._pyplot.close("all")
        self._plots: list[dict[str, Any]] = []
        self._pictures: list[str] = []
        self._last: tuple[Any, Any] = None, None
        self._unfinished: dict[Any, list[dict[str, Any]]] = {}  # by figure, as it was last seen

    def results(self) -> tuple[list[dict[str, Any]], list[str]]:
        """What each set of axes holds, and the first figures as PNG in base 64."""
        self._show(block=True)
        closed_since = (plot for plots in self._unfinished.values() for plot in plots)
        return [*self._plots, *closed_since], self._pictures

    def _show(self, block: bool | None) -> None:
        """Unless it blocks, the code goes on with its windows open."""
        blocks = not self._pyplot.isinteractive() if block is None else block
        if not blocks:
            self._glimpse()
            return
        for figure in self._open_figures():
            self._capture(figure)
        self._pyplot.close("all")

    def _glimpse(self) -> list[_Point]:
        """Returns the points that were clicked meanwhile: none."""
        for figure in self._open_figures():
            self._capture(figure, stays_open=True)
        return []

    def _open_figures(self) -> list[Any]:
        """Without making any of them the current one."""
        managers = import_module("matplotlib._pylab_helpers").Gcf.get_all_fig_managers()
        return [manager.canvas.figure for manager in sorted(managers, key=attrgetter("num"))]

    def _capture(self, figure: Any, stays_open: bool = False) -> None:
        drawn = [axes for axes in figure.axes if axes.has_data()]
        try:
            plots = [self._describe(axes) for axes in drawn if axes.get_label() != "<colorbar>"]
        except Exception:  # a kind of plot that is not foreseen here: no fault of the code's
            self._devices.note(devices.FIGURES)
            return
        if not plots or self._last == (figure, repr(plots)):  # saved, then shown
            return
        earlier = self._unfinished.pop(figure, [])
        if not _is_drawn_over(earlier, plots):
            self._plots += earlier
        if stays_open:
            self._unfinished[figure] = plots
            return
        self._last = figure, repr(plots)
        self._plots += plots
        if len(self._pictures) < self._most_pictures:
            picture = io.BytesIO()
            with suppress(Exception):  # a label that cannot be typeset; no mark hangs on a picture
                self._save(
                    figure, picture, format="png", dpi=_PICTURE_WIDTH / figure.get_figwidth()
                )
                self._pictures.append(base64.b64encode(picture.getvalue()).decode())

    def _describe(self, axes: Any) -> dict[str, Any]:
        points = list(islice(self._points(axes), _MAX_POINTS))
        markers: dict[str, list[_Point]] = {}
        for point, colour in points:
            if colour:
                markers.setdefault(colour, []).append(point)
        return {
            "dimensions": 3 if axes.name == "3d" else 2,
            "points": [point for point, _ in points],
            "markers": markers,
            "segments": list(islice(self._segments(axes), _MAX_POINTS)),
            "series": len(axes.lines) + len(axes.collections),
            "images": len(axes.images),
            "pixels": [
                image.get_array().tolist()
                for image in axes.images
                if image.get_array().size <= _MAX_PIXELS
            ],
            "colours": len(set(self._colours(axes))),
            "labels": [
                axes.get_title() or axes.figure.get_suptitle(),
                axes.get_xlabel() or axes.figure.get_supxlabel(),
                axes.get_ylabel() or axes.figure.get_supylabel(),
            ],
        }

    def _points(self, axes: Any) -> Iterator[tuple[_Point, str]]:
        """Each with the colour of its marker, or "" where none shows."""
        for line in axes.lines:
            marked = str(line.get_marker()).strip().lower() not in ("", "none")
            faces, edges = [line.get_markerfacecolor()], [line.get_markeredgecolor()]
            yield from self._painted(_columns(line), faces * marked, edges * marked)
        for cloud in axes.collections:
            if hasattr(cloud, "_offsets3d"):  # Matplotlib has no public way to read these
                columns = cloud._offsets3d
            elif type(cloud).__name__ == "PathCollection":
                columns = cloud.get_offsets().T
            else:
                continue
            cloud.update_scalarmappable()
            faces, edges = self._flat.get_facecolor(cloud), self._flat.get_edgecolor(cloud)
            yield from self._painted(columns, faces, edges)

    def _painted(self, columns: Any, faces: Any, edges: Any) -> Iterator[tuple[_Point, str]]:
        colors = import_module("matplotlib.colors")

        def names(colours: Any) -> Iterator[str]:
            rgba = map(colors.to_rgba, colours[:_MAX_POINTS])
            return cycle([colors.to_hex(colour) if colour[3] else "" for colour in rgba] or [""])

        for point, face, edge in zip(self._rows(columns), names(faces), names(edges), strict=False):
            yield point, face or edge  # a hollow marker shows its edge

    def _segments(self, axes: Any) -> Iterator[tuple[_Point, _Point]]:
        for line in axes.lines:
            if line.get_linestyle() != "None":
                yield from pairwise(self._rows(_columns(line)))

    def _rows(self, columns: Any) -> Iterator[_Point]:
        return map(tuple, self._numpy.asarray(columns, dtype=float).T[:_MAX_POINTS].tolist())

    def _colours(self, axes: Any) -> Iterator[tuple[float, ...]]:
        to_rgb = import_module("matplotlib.colors").to_rgb
        for line in axes.lines:
            yield to_rgb(line.get_color())
        for cloud in axes.collections:
            cloud.update_scalarmappable()
            yield from map(to_rgb, self._flat.get_facecolor(cloud).reshape(-1, 4)[:_MAX_POINTS])
