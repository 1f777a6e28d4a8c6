"""A right solution that leaves the work to the standard library.

A tied vote goes to the nearest label; the linear selection breaks ties alphabetically.
"""

import heapq
import math
from collections import Counter
from operator import itemgetter

clef_tri = itemgetter(0)


def coordinates(record, descriptors):
    return [float(record[name]) for name in descriptors]


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    a, b = coordinates(enreg_a, tab_descripteur), coordinates(enreg_b, tab_descripteur)
    return round(math.dist(a, b), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    distances = (distance(nouveau, row, tab_descripteur) for row in table)
    return list(zip(distances, map(itemgetter(etiquette), table), strict=True))


def trier_puis_extraire(tab_distance, k):
    return list(map(itemgetter(1), sorted(tab_distance, key=clef_tri)))[:k]


def element_majoritaire(k_voisins):
    [(label, _)] = Counter(k_voisins).most_common(1)
    return label


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(pairs, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    a, b = coordinates(enreg_a, tab_descripteur), coordinates(enreg_b, tab_descripteur)
    return round(math.fsum(abs(p - q) for p, q in zip(a, b, strict=True)), 3)


def trier_puis_extraire_insertion(tab_distance, k):
    return [label for _, label in heapq.nsmallest(k, tab_distance)]


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(pairs, k))
