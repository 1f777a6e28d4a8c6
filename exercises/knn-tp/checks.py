"""What the spec's `given` and `holds` expressions use, after `common/neighbours.py`."""

# ruff: noqa: F821

import re
from itertools import permutations

from hypothesis import strategies as st

from grader.strategies import numbers, records, tables

LABELS = ["Feu", "Eau", "Roche"]
COLUMNS = ["x", "type", "y", "z"]


def measurements(columns):
    return records(columns, numbers(-20, 20, decimals=2))


def addresses(columns):
    """Whole coordinates, as text: `int` and `float` both read them."""
    return records(columns, st.integers(0, 100))


def descriptors():
    return st.lists(st.sampled_from("xyz"), min_size=1, unique=True)


def labelled_tables():
    """A small grid, so that equal distances are common. The label is neither first nor last."""
    drawn = tables("xyz", st.integers(0, 9), {"type": LABELS}, max_size=9)
    return drawn.map(lambda table: [{key: row[key] for key in COLUMNS} for row in table])


def is_prediction(label, table, new, columns, k):
    """Rows that `distance_euclidienne` rounds to the same distance are tied."""
    least = remoteness(new, new, columns)
    pairs = [(remoteness(row, new, columns) - least, row["type"]) for row in table]
    return can_win(label, [(round(gap**0.5, 3), name) for gap, name in pairs], k)


def newest_first(votes):
    return list(dict.fromkeys(votes))[::-1]


def scattered_table(n, rng):
    return [
        {
            "x": str(rng.randrange(10_000)),
            "y": str(rng.randrange(10_000)),
            "type": rng.choice(LABELS[:2]),
        }
        for _ in range(n)
    ]


NEW_IRIS = {"longueur_sepale": 5.7, "longueur_petale": 4.8, "largeur_sepale": 3.5}


def prints_iris_predictions(printed, dimensions):
    columns = list(NEW_IRIS)[:dimensions]
    irises = rows("datas/iris.csv")
    pairs = [(euclid(row, NEW_IRIS, columns), row["espece"][len("Iris-") :]) for row in irises]
    return prints_predictions(printed, pairs, 20)


def prints_client_predictions(printed):
    town = rows("datas/nettoyage.csv")
    pairs = [(manhattan(row, {"x": 30, "y": 43}, "xy"), row["nettoyage"]) for row in town]
    return prints_predictions(printed, pairs, 10)


def prints_predictions(printed, pairs, last_k):
    """Whether a right prediction for each k from 1 is printed, in any layout, among other text."""
    names = sorted({name for _, name in pairs})
    label = re.compile("|".join(names))
    everything, by_wording = [], {}
    for line in printed.lower().splitlines():
        numbers_on_line = set(map(int, re.findall(r"\d{1,9}", line)))
        said = [(name, numbers_on_line) for name in label.findall(line)]
        if 0 < len(said) <= 3 * last_k:  # more than that is a table, printed to look at it
            everything += said
            by_wording.setdefault(re.sub(r"[\d\s]", "", label.sub("", line)), []).extend(said)
    if len(everything) < last_k:
        return False
    # The margin is that of rounding to 3 decimals, which may make two distances equal.
    allowed = [
        {name for name in names if can_win(name, pairs, k, 0.001)} for k in range(1, last_k + 1)
    ]
    # Lines worded alike are read apart from the traces between them. A stride reads one column
    # when several predictions are given for each k.
    return any(
        _is_right_run(said[start : start + stride * last_k : stride], allowed)
        for said in (everything, *by_wording.values())
        for stride in (1, 2, 3)
        for start in range(len(said) - stride * (last_k - 1))
    )


def _is_right_run(run, allowed):
    if not all(name in names for (name, _), names in zip(run, allowed, strict=True)):
        return False
    # Numbers that change from line to line are the values of k, and must be the right ones.
    numbered = len({frozenset(on_line) for _, on_line in run}) > len(run) / 2
    return not numbered or all(k in on_line for k, (_, on_line) in enumerate(run, 1))


def draws_irises(plots, dimensions):
    """Whether some plot has every iris and the new one, with its axes in any order."""
    columns = list(NEW_IRIS)[:dimensions]
    flowers = [*rows("datas/iris.csv"), NEW_IRIS]
    return any(
        {tuple(float(flower[name]) for name in order) for flower in flowers} <= drawn
        for drawn in ({tuple(point) for point in plot["points"]} for plot in plots)
        for order in permutations(columns)
    )
