"""What the nearest-neighbour exercises share: inputs rich in ties, and laws that allow for them.

A pair is (distance, label).
"""

from collections import Counter

from hypothesis import strategies as st

from grader.strategies import numbers


def ranked_pairs(labels):
    """Few distances, so that equal ones are common."""
    distances = st.sampled_from([0.0, 1.0, 1.5, 2.0, 9.0, 10.0, 12.5])
    return st.lists(st.tuples(distances, st.sampled_from(labels)), min_size=1, max_size=10)


def distinct_pairs(labels):
    pairs = st.tuples(
        numbers(0, 30) | st.sampled_from([1500.0, 2e6, 3e12]), st.sampled_from(labels)
    )
    return st.lists(pairs, min_size=1, max_size=10, unique_by=lambda pair: pair[0])


def ballots(labels):
    return st.lists(st.sampled_from(labels), min_size=1, max_size=11)


def tied_ballots(labels):
    leaders = st.lists(st.sampled_from(labels), min_size=2, unique=True)
    return st.tuples(leaders, st.integers(1, 3)).flatmap(
        lambda drawn: st.permutations(drawn[0] * drawn[1])
    )


def euclid(a, b, columns):
    return sum((float(a[name]) - float(b[name])) ** 2 for name in columns) ** 0.5


def manhattan(a, b, columns):
    return sum(abs(float(a[name]) - float(b[name])) for name in columns)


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


def possible_winners(pairs, k, tolerance=1e-9):
    """Every label that the k nearest elect under some tie-break, of distances or of votes.

    Distances within `tolerance` of the k-th count as equal to it.
    """
    edge = sorted(gap for gap, _ in pairs)[k - 1]
    inside = Counter(label for gap, label in pairs if gap < edge - tolerance)
    on_edge = Counter(label for gap, label in pairs if abs(gap - edge) <= tolerance)
    seats = k - inside.total()

    def can_win(label):
        # It takes every seat that it can; the others must fill the rest without passing it.
        taken = min(seats, on_edge[label])
        score = inside[label] + taken
        room = sum(min(n, score - inside[other]) for other, n in on_edge.items() if other != label)
        return score >= max(inside.values(), default=0) and room >= seats - taken

    return sorted(filter(can_win, inside + on_edge))
