"""What the spec's `given` and `holds` expressions use, with `common/neighbours.py`."""

from collections import Counter
from itertools import pairwise

from hypothesis import strategies as st

from grader.strategies import numbers

SPECIES = ["crocodile", "alligator"]


def animal(species, jaw, length):
    return {"espece": species, "gueule": jaw, "taille": length}


def animals(lengths=None):
    lengths = numbers(2, 6, decimals=2) if lengths is None else lengths
    return st.builds(animal, st.sampled_from(SPECIES), numbers(0.1, 0.5, decimals=2), lengths)


def unlabelled(labelled):
    return labelled.map(lambda known: {name: known[name] for name in ("gueule", "taille")})


def alike_animals():
    """Few lengths, so that equal distances are common."""
    return animals(st.sampled_from([2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0]))


def herds():
    return st.lists(alike_animals(), min_size=1, max_size=9)


def large_herd(n, rng):
    lengths = rng.sample(range(10 * n), n)
    return [animal(rng.choice(SPECIES), 0.3, 2 + length / 8) for length in lengths]


def is_partition(parts, whole):
    """Whether the two parts hold each animal as many times as the whole does."""
    training, test = parts

    def census(group):
        return Counter(frozenset(member.items()) for member in group)

    return census(training) + census(test) == census(whole)


def is_flat(frequencies):
    """Whether these shares of 400 draws differ by chance alone: 0.175 is 7 standard deviations."""
    mean = sum(frequencies) / len(frequencies)
    return 0 < mean < 1 and all(abs(frequency - mean) < 0.175 for frequency in frequencies)


def are_nearest(chosen, pairs, k):
    """Whether these are the k nearest pairs, nearest first, under some order of equal distances."""
    claimed, distances = Counter(map(tuple, chosen)), [distance for distance, _ in chosen]
    return (
        len(chosen) == k
        and claimed <= Counter(pairs)
        and all(near <= far for near, far in pairwise(distances))
        and all(distances[-1] <= distance for distance, _ in Counter(pairs) - claimed)
    )


def are_nearest_in_length(chosen, new, training, k):
    """In any order: each pair stands for an animal of its own, and no nearer one is left out."""
    unmatched, edge = Counter(map(tuple, chosen)), max(distance for distance, _ in chosen)
    for known in training:
        gap = abs(new["taille"] - known["taille"])
        if unmatched[gap, known["espece"]]:
            unmatched[gap, known["espece"]] -= 1
        elif gap < edge:
            return False
    return len(chosen) == k and not unmatched.total()
