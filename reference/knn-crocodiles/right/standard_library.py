"""A right solution that leaves the work to the standard library, and splits each species apart."""

import heapq
import math
import random
import statistics
from operator import itemgetter

measurements = itemgetter("gueule", "taille")


def separer(animaux):
    random.shuffle(animaux)
    training, test = [], []
    for species in ("crocodile", "alligator"):
        group = [animal for animal in animaux if animal["espece"] == species]
        training += group[: len(group) * 2 // 3]
        test += group[len(group) * 2 // 3 :]
    return training, test


def distance_euclidienne(a, b):
    return math.dist(measurements(a), measurements(b))


def distance_manhattan(a, b):
    return math.fsum(abs(p - q) for p, q in zip(measurements(a), measurements(b), strict=True))


def calculer_paires(animal, apprentissage, distance):
    distances = (distance(known, animal) for known in apprentissage)
    return list(zip(distances, map(itemgetter("espece"), apprentissage), strict=True))


def k_plus_proches(paires, k):
    return heapq.nsmallest(k, paires, key=itemgetter(0))


def k_plus_proches_lineaire(animal, apprentissage, k, distance):
    pairs = ((distance(animal, known), known["espece"]) for known in apprentissage)
    return heapq.nsmallest(k, pairs)


def espece_majoritaire(voisins):
    return statistics.mode(map(itemgetter(1), voisins))
