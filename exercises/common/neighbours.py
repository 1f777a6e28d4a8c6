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


# What follows goes out in packs, so it verifies results and never works one out as pupils must.


def remoteness(row, target, columns):
    """Ranks rows as their straight-line distance from the target does."""
    return sum(float(row[c]) * (float(row[c]) - 2 * float(target[c])) for c in columns)


def is_selection(labels, pairs, k):
    """Whether these are the k nearest, nearest first, under some order of equal distances."""
    if not isinstance(labels, list) or len(labels) != k:
        return False
    claimed = zip(sorted(distance for distance, _ in pairs), labels, strict=False)
    return not Counter(claimed) - Counter(pairs)


def is_stable_selection(labels, pairs, k):
    """Whether, moreover, no label overtakes another at the same distance."""
    return is_selection(labels, pairs, k) and all(
        labels[place] == label
        for i, (gap, label) in enumerate(pairs)
        if (place := sum((other, j) < (gap, i) for j, (other, _) in enumerate(pairs))) < k
    )


def is_winner(label, votes):
    return all(votes.count(label) >= votes.count(other) for other in votes)


def wins_tie(label, votes, order):
    """Whether it is a winner, and no other winner comes before it in `order`."""
    return is_winner(label, votes) and not any(
        is_winner(other, votes) for other in order[: order.index(label)]
    )


def can_win(label, pairs, k, tolerance=1e-9):
    """Whether the k nearest elect this label under some tie-break, of distances or of votes.

    Distances within `tolerance` of the k-th count as equal to it.
    """
    edge = sorted(gap for gap, _ in pairs)[k - 1]
    inside = Counter(name for gap, name in pairs if gap < edge - tolerance)
    on_edge = Counter(name for gap, name in pairs if abs(gap - edge) <= tolerance)
    if label not in list(inside + on_edge):
        return False
    # It takes every seat that it can; the others must fill the rest without passing it.
    seats = k - inside.total()
    taken = min(seats, on_edge[label])
    score = inside[label] + taken
    room = sum(min(n, score - inside[other]) for other, n in on_edge.items() if other != label)
    return score >= max(inside.values(), default=0) and room >= seats - taken
