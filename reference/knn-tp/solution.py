"""Reference solution of the k-nearest-neighbours practical."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Record = Mapping[str, Any]
Pair = tuple[float, str]
Distance = Callable[[Record, Record, Sequence[str]], float]


def distance_euclidienne(enreg_a: Record, enreg_b: Record, tab_descripteur: Sequence[str]) -> float:
    """Return the straight-line distance over the given descriptors, to 3 decimals."""
    gaps = [float(enreg_a[name]) - float(enreg_b[name]) for name in tab_descripteur]
    return round(math.sqrt(sum(gap * gap for gap in gaps)), 3)


def table_distance_nouveau(
    table: Sequence[Record],
    nouveau: Record,
    distance: Distance,
    etiquette: str,
    tab_descripteur: Sequence[str],
) -> list[Pair]:
    """Return one (distance to `nouveau`, label) pair per record, in table order."""
    return [(distance(row, nouveau, tab_descripteur), row[etiquette]) for row in table]


def clef_tri(couple: Pair) -> float:
    """Return the distance of a pair, so that labels play no part in sorting."""
    return couple[0]


def trier_puis_extraire(tab_distance: Sequence[Pair], k: int) -> list[str]:
    """Return the labels of the k nearest, nearest first; equal distances keep their order."""
    return [label for _, label in sorted(tab_distance, key=clef_tri)[:k]]


def element_majoritaire(k_voisins: Sequence[str]) -> str:
    """Return the commonest label; on a tie, the first to reach the top count."""
    votes = dict.fromkeys(k_voisins, 0)
    leader = k_voisins[0]
    for label in k_voisins:
        votes[label] += 1
        if votes[label] > votes[leader]:
            leader = label
    return leader


def etiquetage_knn(
    table: Sequence[Record],
    nouveau: Record,
    etiquette: str,
    tab_descripteur: Sequence[str],
    k: int,
    distance: Distance = distance_euclidienne,
) -> str:
    """Predict the label of `nouveau` by a vote of its k nearest neighbours."""
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(pairs, k))


def distance_manhattan(enreg_a: Record, enreg_b: Record, tab_descripteur: Sequence[str]) -> float:
    """Return the sum of the absolute gaps over the given descriptors."""
    return sum(abs(float(enreg_a[name]) - float(enreg_b[name])) for name in tab_descripteur)


def trier_puis_extraire_insertion(tab_distance: Sequence[Pair], k: int) -> list[str]:
    """Return what `trier_puis_extraire` does, ties included, in linear time for a fixed k."""
    nearest: list[Pair] = []
    for pair in tab_distance:
        place = len(nearest)
        while place > 0 and nearest[place - 1][0] > pair[0]:
            place -= 1
        nearest.insert(place, pair)
        del nearest[k:]
    return [label for _, label in nearest]


def etiquetage_knn_insertion(
    table: Sequence[Record],
    nouveau: Record,
    etiquette: str,
    tab_descripteur: Sequence[str],
    k: int,
    distance: Distance = distance_euclidienne,
) -> str:
    """Predict what `etiquetage_knn` does, in linear time for a fixed k."""
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(pairs, k))
