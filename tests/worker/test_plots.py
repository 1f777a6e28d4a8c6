"""What `holds` is told of a set of axes."""

import pytest

from grader.worker.plots import describe

Figure = pytest.importorskip("matplotlib.figure").Figure


@pytest.mark.parametrize("side", ["left", "center", "right"])
def test_a_title_may_be_on_any_side(side):
    axes = Figure().subplots()
    axes.set_title("Title", loc=side)
    assert describe(axes)["labels"] == ["Title", "", ""]


def test_labels_may_be_shared_with_other_axes_or_with_the_figure():
    figure = Figure()
    upper, lower = figure.subfigures(2)[0].subplots(2, sharex=True)
    figure.suptitle("Title")
    lower.set(xlabel="x", ylabel="y", title="Lower")
    assert describe(upper)["labels"] == ["Title", "x", ""]
    assert describe(lower.twinx())["labels"] == ["Lower", "x", ""]


def test_colours_and_series_are_those_that_show():
    axes = Figure().subplots()
    axes.plot([1], [1], "o", color="black", markerfacecolor="red")
    axes.plot([2], [2], "o", color="black", markerfacecolor="blue")
    axes.scatter([3], [3], facecolors="none", edgecolors="green")
    axes.plot([], [], color="pink", label="Only in the legend")
    axes.scatter([], [], color="grey")
    plot = describe(axes)
    assert (plot["colours"], plot["series"]) == (3, 3)


def test_a_curve_may_be_a_collection_of_strokes():
    from matplotlib.collections import LineCollection

    axes = Figure().subplots()
    axes.add_collection(LineCollection([[(0, 1), (1, 3)], [(1, 3), (2, 2)]]))
    plot = describe(axes)
    assert plot["points"] == [(0, 1), (1, 3), (2, 2)]
    assert plot["segments"] == [((0, 1), (1, 3)), ((1, 3), (2, 2))]
