"""The laws that go out in packs accept exactly what a direct computation gives."""

import runpy
from collections import Counter
from itertools import permutations, product
from random import Random
from types import SimpleNamespace

import pytest
from support import ROOT

LABELS = "abc"


@pytest.fixture(scope="module")
def laws():
    names = {}
    for path in ("common/neighbours.py", "knn-tp/checks.py", "knn-crocodiles/checks.py"):
        names |= runpy.run_path(str(ROOT / "exercises" / path), names)
    return SimpleNamespace(**names)


def cases():
    """Small lists of pairs, rich in ties; k; and every right choice of the k nearest."""
    rng = Random(0)
    for _ in range(60):
        pairs = [(rng.randrange(3), rng.choice(LABELS)) for _ in range(rng.randint(1, 5))]
        k = rng.randint(1, min(4, len(pairs)))
        orders = (sorted(order, key=lambda pair: pair[0]) for order in permutations(pairs))
        yield pairs, k, {tuple(order[:k]) for order in orders}


def leaders(votes):
    counts = Counter(votes)
    return [label for label in counts if counts[label] == max(counts.values())]


def test_only_the_stable_selection_is_stable(laws):
    for pairs, k, _ in cases():
        tried = map(list, product(LABELS, repeat=k))
        stable = [label for _, label in sorted(pairs, key=lambda pair: pair[0])[:k]]
        assert [t for t in tried if laws.is_stable_selection(t, pairs, k)] == [stable]


def test_any_nearest_pairs_will_do_and_no_others(laws):
    for pairs, k, right in cases():
        tried = set(product(pairs, repeat=k)) | {tuple(pairs[: k - 1] or pairs * 2)}
        assert {t for t in tried if laws.are_nearest(t, pairs, k)} == right
        herd = [{"taille": 5 - gap, "espece": label} for gap, label in pairs]
        found = {t for t in tried if laws.are_nearest_in_length(t, {"taille": 5}, herd, k)}
        assert found == {order for choice in right for order in permutations(choice)}


def test_a_label_can_win_if_some_tie_break_elects_it(laws):
    for pairs, k, right in cases():
        elected = {w for choice in right for w in leaders([label for _, label in choice])}
        assert {label for label in [*LABELS, None] if laws.can_win(label, pairs, k)} == elected


def test_the_first_to_reach_the_top_count_is_recognised(laws):
    for votes in map(list, product(LABELS, repeat=5)):
        top = max(Counter(votes).values())
        first = next(v for i, v in enumerate(votes) if votes[: i + 1].count(v) == top)
        order = laws.newest_first(votes[::-1])
        assert [label for label in "abcd" if laws.wins_tie(label, votes, order)] == [first]
        assert {label for label in "abcd" if laws.is_winner(label, votes)} == set(leaders(votes))


def test_remoteness_ranks_as_the_distance_does(laws):
    target, *rows = ({"x": str(x), "y": y} for x, y in product([1, -3, 0, 4, 9], repeat=2))
    for row in rows:
        beyond = laws.remoteness(row, target, "xy") - laws.remoteness(target, target, "xy")
        assert beyond == pytest.approx(laws.euclid(row, target, "xy") ** 2)
