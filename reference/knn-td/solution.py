"""Reference solution of the k-nearest-neighbours worksheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from donnees_td import ATTRIBUTS_ALIEN, STATISTIQUES

Record = Mapping[str, Any]

# Answer 1: the squared distances from X6 to X1 ... X5 are 99, 125, 135, 142 and 68.
# The nearest is X5 (class 2); then come X1 (class 1) and X2 (class 2).
classe_k1 = 2
classe_k3 = 2

# Squared distances: 4 for F and 8 for G; B and D follow with 10.
voisins_de_p = ["F", "G"]

# Nearest first: (4, 4) in C2, (3, 4) and (3, 3) in C1, (4, 2) in C2, (1, 4) in C1.
classes_de_a = ("C2", "C1", "C1")

couleurs_des_points = ["red", "violet", "orange", "red", "blue", "yellow", "green", "purple"]
couleur_k1 = "orange"
couleur_k3 = "red"
couleur_ponderee = "orange"
# Answer 4: orange weighs 1/2, red 1/4 + 1/5 = 0.45. The two reds have the majority, but they are
# farther away, so the weighted vote agrees with the single nearest neighbour.


def vote_pondere(voisins: Sequence[tuple[float, str]]) -> str:
    """Return the colour with the largest total of 1/d²; a neighbour at distance 0 wins at once."""
    weights: defaultdict[str, float] = defaultdict(float)
    for distance, colour in voisins:
        if distance == 0:
            return colour
        weights[colour] += distance**-2
    return max(weights, key=weights.__getitem__)


# Answer 5: Hamming's distance treats all attributes alike. Ranks would also tell that a small
# alien is nearer to a medium one than to a tall one.
def distance_aliens(a: Record, b: Record) -> int:
    """Return how many attributes differ, the label aside."""
    return sum(a[name] != b[name] for name in ATTRIBUTS_ALIEN)


def gap(a: Record, b: Record, name: str) -> float:
    """Return a number's gap in standard deviations, and 0 or 1 for a category."""
    if name in STATISTIQUES:
        return abs(a[name] - b[name]) / STATISTIQUES[name]["ecart_type"]
    return a[name] != b[name]


def distance_votants(a: Record, b: Record) -> float:
    """Return the sum of the six gaps."""
    return sum(gap(a, b, name) for name in a)


# Answer 6: 1 + 5/30 + 0 + 27000/30000 + 0 + 1
distance_v1_v2 = 3.07
