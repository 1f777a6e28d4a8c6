"""Captures each Matplotlib figure when it is shown or saved, or is left open at the end."""

from __future__ import annotations

import base64
import io
from contextlib import suppress
from importlib import import_module
from operator import attrgetter
from typing import Any

from grader.worker import devices
from grader.worker.plots import Point, describe, is_partly_unread

MAX_PICTURES = 6
_PICTURE_WIDTH = 560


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

    def _glimpse(self) -> list[Point]:
        """Returns the points that were clicked meanwhile: none."""
        for figure in self._open_figures():
            self._capture(figure, stays_open=True)
        return []

    def _open_figures(self) -> list[Any]:
        """Without making any of them the current one."""
        managers = import_module("matplotlib._pylab_helpers").Gcf.get_all_fig_managers()
        return [manager.canvas.figure for manager in sorted(managers, key=attrgetter("num"))]

    def _capture(self, figure: Any, stays_open: bool = False) -> None:
        drawn = [
            axes for axes in figure.axes if axes.has_data() and axes.get_label() != "<colorbar>"
        ]
        try:
            plots = [describe(axes) for axes in drawn]
            if any(map(is_partly_unread, drawn)):
                self._devices.note(devices.FIGURES)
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
                dpi = _PICTURE_WIDTH / figure.get_figwidth()
                self._save(figure, picture, format="png", dpi=dpi)
                self._pictures.append(base64.b64encode(picture.getvalue()).decode())
