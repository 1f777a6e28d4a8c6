"""Rewrite the statement's two figures, beside this file."""

from pathlib import Path

import matplotlib.pyplot as plt

DISCS = [(1, 1), (2, 1), (3, 1), (1, 2), (3, 3), (1, 4), (3, 4)]
DIAMONDS = [(4, 1), (5, 1), (4, 2), (6, 2), (7, 2), (7, 3), (4, 4)]
FRUITS = [(1, 2), (2, 1), (2, 5), (2, 6), (4, 2), (5, 6), (6, 1), (6, 5)]


def grid(width, height, unknown, name):
    """Squared paper, with a cross on the point to classify."""
    _, axes = plt.subplots(figsize=(0.55 * width, 0.55 * height))
    axes.set(xlim=(0, width), ylim=(0, height), aspect="equal", axisbelow=True)
    axes.set(xticks=range(width + 1), yticks=range(height + 1))
    axes.grid(color="#d0d0d0")
    axes.scatter(*unknown, marker="X", s=110, color="#d55e00")
    label(axes, name, unknown)
    return axes


def label(axes, text, point):
    axes.annotate(text, point, xytext=(6, 6), textcoords="offset points", fontsize=12)


def save(name):
    # No date and no random ids, so that the same drawing gives the same file.
    with plt.rc_context({"svg.hashsalt": name, "svg.fonttype": "none"}):
        plt.savefig(Path(__file__).with_name(name), bbox_inches="tight", metadata={"Date": None})


def main():
    axes = grid(8, 6, (4, 5), "A")
    axes.scatter(*zip(*DISCS, strict=True), s=70, color="black", label="C1")
    diamonds = zip(*DIAMONDS, strict=True)
    axes.scatter(*diamonds, s=70, marker="D", color="white", edgecolors="black", label="C2")
    axes.legend(loc="upper right", framealpha=1)
    save("quadrillage.svg")

    axes = grid(7, 7, (1, 4), "U")
    axes.scatter(*zip(*FRUITS, strict=True), s=70, color="white", edgecolors="black")
    axes.set(xlabel="L", ylabel="H")
    for number, point in enumerate(FRUITS, 1):
        label(axes, number, point)
    save("fruits.svg")


if __name__ == "__main__":
    main()
