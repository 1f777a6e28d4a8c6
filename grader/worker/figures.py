"""Captures each Matplotlib figure when it is shown or saved, or is left open at the end."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

MAX_PICTURES = 6
_PICTURE_WIDTH = 560
_MAX_POINTS = 5000
_MAX_PIXELS = 30_000


class Camera:
    def __init__(self, pictures: bool) -> None:
        self._most_pictures = MAX_PICTURES if pictures else 0
        self._pyplot: Any = import_module("matplotlib.pyplot")
        self._numpy: Any = import_module("numpy")
        self._save = self._pyplot.Figure.savefig
        self._pyplot.Figure.savefig = lambda figure, *_, **__: self._capture(figure)
        self._pyplot.Figure.show = self._pyplot.Figure.savefig
        # Plain functions, because pyplot sets attributes on them.
        vars(self._pyplot).update(dict.fromkeys(("show", "pause"), lambda *_, **__: self._show()))
        self.rewind()

    def rewind(self) -> None:
        self._pyplot.close("all")
        self._plots: list[dict[str, Any]] = []
        self._pictures: list[str] = []
        self._last: tuple[Any, Any] = None, None

    def develop(self) -> tuple[list[dict[str, Any]], list[str]]:
        """What each set of axes holds, and the first figures as PNG in base 64."""
        self._show()
        return self._plots, self._pictures

    def _show(self) -> None:
        for number in self._pyplot.get_fignums():
            self._capture(self._pyplot.figure(number))
        self._pyplot.close("all")

    def _capture(self, figure: Any) -> None:
        drawn = [axes for axes in figure.axes if axes.has_data()]
        plots = [self._describe(axes) for axes in drawn if axes.get_label() != "<colorbar>"]
        if not plots or self._last == (figure, repr(plots)):  # saved, then shown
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
        in_3d = axes.name == "3d"
        series = [line.get_data_3d() if in_3d else line.get_xydata().T for line in axes.lines]
        for cloud in axes.collections:
            if hasattr(cloud, "_offsets3d"):  # Matplotlib has no public way to read these
                series.append(cloud._offsets3d)
            elif type(cloud).__name__ == "PathCollection":
                series.append(cloud.get_offsets().T)
        rows = (self._numpy.asarray(columns, dtype=float).T.tolist() for columns in series)
        return {
            "dimensions": 3 if in_3d else 2,
            "points": [tuple(point) for points in rows for point in points][:_MAX_POINTS],
            "series": len(axes.lines) + len(axes.collections),
            "images": len(axes.images),
            "pixels": [
                image.get_array().tolist()
                for image in axes.images
                if image.get_array().size <= _MAX_PIXELS
            ],
            "colours": len(set(self._colours(axes))),
            "labels": [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()],
        }

    def _colours(self, axes: Any) -> Iterator[tuple[float, ...]]:
        to_rgb = import_module("matplotlib.colors").to_rgb
        for line in axes.lines:
            yield to_rgb(line.get_color())
        for cloud in axes.collections:
            cloud.update_scalarmappable()
            yield from map(to_rgb, cloud.get_facecolor()[:_MAX_POINTS])
