"""What the spec's `given` and `holds` expressions use."""

from collections import Counter
from itertools import combinations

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


def ranked_pairs():
    distances = st.sampled_from([0.0, 1.0, 1.5, 2.0, 9.0, 10.0, 12.5])
    return st.lists(st.tuples(distances, st.sampled_from(LABELS)), min_size=1, max_size=10)


def distinct_pairs():
    pairs = st.tuples(numbers(0, 30), st.sampled_from(LABELS))
    return st.lists(pairs, min_size=1, max_size=10, unique_by=lambda pair: pair[0])


def ballots():
    return st.lists(st.sampled_from(LABELS), min_size=1, max_size=11)


def tied_ballots():
    leaders = st.lists(st.sampled_from(LABELS), min_size=2, unique=True)
    return st.tuples(leaders, st.integers(1, 3)).flatmap(
        lambda drawn: st.permutations(drawn[0] * drawn[1])
    )


def stable_selection(pairs, k):
    return [label for _, label in sorted(pairs, key=lambda pair: pair[0])[:k]]


def is_selection(labels, pairs, k):
    """Whether these are the k nearest, nearest first, under some order of equal distances."""
    if not isinstance(labels, list) or len(labels) != k:
        return False
    claimed = zip(sorted(distance for distance, _ in pairs), labels, strict=False)
    return not Counter(claimed) - Counter(pairs)


def winners(votes):
    counts = Counter(votes)
    return [label for label, count in counts.items() if count == max(counts.values())]


def first_to_reach_top(votes):
    top = max(Counter(votes).values())
    return next(label for i, label in enumerate(votes) if votes[: i + 1].count(label) == top)


def euclid(a, b, columns):
    return round(sum((float(a[name]) - float(b[name])) ** 2 for name in columns) ** 0.5, 3)


def possible_predictions(table, new, columns, k):
    """Every label that wins under some tie-break, of distances or of votes."""
    pairs = [(euclid(row, new, columns), row["type"]) for row in table]
    edge = sorted(gap for gap, _ in pairs)[k - 1]
    inside = [label for gap, label in pairs if gap < edge]
    on_edge = sorted(label for gap, label in pairs if gap == edge)
    choices = set(combinations(on_edge, k - len(inside)))
    return sorted({label for chosen in choices for label in winners([*inside, *chosen])})


def scattered_table(n, rng):
    return [
        {
            "x": str(rng.randrange(10_000)),
            "y": str(rng.randrange(10_000)),
            "type": rng.choice(LABELS[:2]),
        }
        for _ in range(n)
    ]
