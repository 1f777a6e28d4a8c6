"""What the spec's `given` and `holds` expressions use."""

from collections import Counter
from itertools import permutations
from random import Random

from hypothesis import strategies as st

COLOURS = ["red", "orange", "blue"]

# Every value of each attribute; ordered ones go from the lowest to the highest.
ALIEN = {
    "couleur": ["jaune", "vert", "rouge"],
    "taille": ["petite", "moyenne", "grande"],
    "poids": ["léger", "moyen", "lourd"],
    "yeux_par_paire": ["non", "oui"],
}
VOTER = {
    "sexe": ["F", "M"],
    "age": [18, 30, 43, 60, 75, 102],
    "proprietaire": ["NON", "OUI"],
    "salaire": [412, 15000, 28000, 55000, 150000, 350000],
    "taux": [0, 14, 30, 41, 45],
    "nucleaire": ["CONTRE", "NSP", "POUR"],
}


def voting_pairs(distances):
    pairs = st.tuples(st.sampled_from(distances), st.sampled_from(COLOURS))
    return st.lists(pairs, min_size=1, max_size=7)


def close_votes():
    """A near neighbour against several farther ones: the power of d decides."""
    drawn = st.tuples(
        st.permutations(COLOURS),
        st.sampled_from([0.5, 1.0, 2.0]),
        st.sampled_from([1.25, 1.5, 2.0]),
        st.integers(2, 5),
    )
    return drawn.flatmap(lambda vote: st.permutations(_duel(*vote)))


def _duel(colours, near, ratio, crowd):
    return [(near, colours[0])] + [(near * ratio, colours[1])] * crowd


def votes_with_twin():
    """Some neighbour is at distance 0, and others are very near."""
    return st.tuples(st.sampled_from(COLOURS), voting_pairs([0.0, 0.1, 0.5, 1.0, 2.0])).flatmap(
        lambda drawn: st.permutations([(0.0, drawn[0]), *drawn[1]])
    )


def has_clear_winner(pairs):
    """With a margin, which leaves room for weights such as 1 / (d² + 0.001)."""
    weights = Counter()
    for distance, colour in pairs:
        weights[colour] += 1 / distance**2
    second, first = sorted([0, *weights.values()])[-2:]
    return second < 0.99 * first


def individuals(domain, **fixed):
    choices = domain | {name: [value] for name, value in fixed.items()}
    values = st.tuples(*map(st.sampled_from, choices.values()))
    return values.map(lambda row: dict(zip(choices, row, strict=True)))


def one_change(domain, a):
    """`a`, with another value for a single attribute."""
    others = [a | {name: v} for name, values in domain.items() for v in values if v != a[name]]
    return st.sampled_from(others)


def every_change(domain, **fixed):
    """Two individuals for each two values of an attribute: random draws miss some of these."""
    rng, pairs = Random(0), []
    for name, values in domain.items():
        for first, second in permutations(values, 2):
            others = {key: rng.choice(choices) for key, choices in domain.items()} | fixed
            pairs.append((others | {name: first}, others | {name: second}))
    return st.sampled_from(pairs)


def all_changed(domain, a):
    return individuals({name: [v for v in domain[name] if v != a[name]] for name in domain})


def onwards(domain, a, b):
    """A third individual that differs from `a` only where `b` does.

    That is where a detour through `b` can be shorter, as it is with squares and no root.
    """
    return individuals({n: [a[n]] if a[n] == b[n] else domain[n] for n in domain})


def extreme(a, attribute):
    """`a`, with the attribute at the other end of its range."""
    return a | {attribute: VOTER[attribute][-1]}


def rounding_slack(*distances):
    """Rounding, to two decimals or more, may make a detour look shorter by this much."""
    for decimals in range(2, 9):
        if all(round(distance, decimals) == distance for distance in distances):
            return 1.5 * 10**-decimals
    return 1e-8
