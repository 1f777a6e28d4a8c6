"""Reference solution of the crocodiles-and-alligators exercise."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Animal = Mapping[str, Any]
Pair = tuple[float, str]
Distance = Callable[[Animal, Animal], float]


def separer(animaux: Sequence[Animal]) -> tuple[list[Animal], list[Animal]]:
    """Return a random 66% of the animals, then the others."""
    shuffled = random.sample(animaux, len(animaux))
    cut = round(0.66 * len(shuffled))
    return shuffled[:cut], shuffled[cut:]


def distance_euclidienne(a: Animal, b: Animal) -> float:
    """Return the straight-line distance over jaw and length."""
    return math.sqrt((a["gueule"] - b["gueule"]) ** 2 + (a["taille"] - b["taille"]) ** 2)


def distance_manhattan(a: Animal, b: Animal) -> float:
    """Return the sum of the absolute gaps in jaw and length."""
    return abs(a["gueule"] - b["gueule"]) + abs(a["taille"] - b["taille"])


def calculer_paires(
    animal: Animal, apprentissage: Sequence[Animal], distance: Distance
) -> list[Pair]:
    """Return one (distance to `animal`, species) pair per training animal."""
    return [(distance(animal, known), known["espece"]) for known in apprentissage]


def k_plus_proches(paires: Sequence[Pair], k: int) -> list[Pair]:
    """Return the k nearest pairs, nearest first."""
    return sorted(paires)[:k]


def k_plus_proches_lineaire(
    animal: Animal, apprentissage: Sequence[Animal], k: int, distance: Distance
) -> list[Pair]:
    """Return the k nearest pairs, never holding more than k + 1."""
    nearest: list[Pair] = []
    for known in apprentissage:
        nearest.append((distance(animal, known), known["espece"]))
        if len(nearest) > k:
            nearest.remove(max(nearest))
    return nearest


def espece_majoritaire(voisins: Sequence[Pair]) -> str:
    """Return the commonest species."""
    votes = Counter(species for _, species in voisins)
    return max(votes, key=votes.__getitem__)
