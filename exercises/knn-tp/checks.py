"""What the spec's `given` and `holds` expressions use, after `common/neighbours.py`."""

# ruff: noqa: F821

from hypothesis import strategies as st

from grader.strategies import numbers, records, tables

LABELS = ["Feu", "Eau", "Roche"]


def measurements(columns):
    return records(columns, numbers(-20, 20, decimals=2))


def addresses(columns):
    """Whole coordinates, as text: `int` and `float` both read them."""
    return records(columns, st.integers(0, 100))


def descriptors():
    return st.lists(st.sampled_from("xyz"), min_size=1, unique=True)


def labelled_tables():
    """A small grid, so that equal distances are common."""
    return tables(["x", "y"], st.integers(0, 9), {"type": LABELS}, max_size=9)


def possible_predictions(table, new, columns, k):
    """Distances are rounded as `distance_euclidienne` does."""
    return possible_winners(
        [(round(euclid(row, new, columns), 3), row["type"]) for row in table], k
    )


def scattered_table(n, rng):
    return [
        {
            "x": str(rng.randrange(10_000)),
            "y": str(rng.randrange(10_000)),
            "type": rng.choice(LABELS[:2]),
        }
        for _ in range(n)
    ]
