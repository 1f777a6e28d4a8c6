"""What the spec's `given` and `holds` expressions use, after `common/neighbours.py`."""

# ruff: noqa: F821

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


def draws_irises(plots, dimensions):
    """Whether some plot has every iris and the new one, with its axes in any order."""
    columns = list(NEW_IRIS)[:dimensions]
    flowers = [*rows("datas/iris.csv"), NEW_IRIS]
    return any(
        {tuple(float(flower[name]) for name in order) for flower in flowers} <= drawn
        for drawn in ({tuple(point) for point in plot["points"]} for plot in plots)
        for order in permutations(columns)
    )
