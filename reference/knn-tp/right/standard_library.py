"""A right solution that leaves the work to the standard library.

A tied vote goes to the nearest label; the linear selection breaks ties alphabetically.
"""

import csv
import heapq
import math
import random
import timeit
from collections import Counter
from functools import partial
from itertools import product
from operator import itemgetter

import matplotlib.pyplot as plt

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


def random_town(size, side):
    firms = random.choices(["jules", "paul"], k=size)
    return [{"x": random.randint(0, side), "y": random.randint(0, side), "f": f} for f in firms]


def mesure_temps(fonction_etiquetage, k):
    """Print the time of one prediction with k neighbours, for tables of 10**2 to 10**5 rows."""
    for power in range(2, 6):
        town = random_town(10**power, 100)
        prediction = partial(fonction_etiquetage, town, town[0], "f", "xy", k)
        print(len(town), timeit.timeit(prediction, number=1))


def influence_k(nb_clients, cote_ville):
    town = random_town(nb_clients, cote_ville)
    places = list(product(range(cote_ville + 1), repeat=2))
    for k, axes in enumerate(plt.subplots(2, 5)[1].flat, 1):
        firms = [etiquetage_knn(town, {"x": x, "y": y}, "f", "xy", k) for x, y in places]
        axes.scatter(*zip(*places, strict=True), c=[len(firm) for firm in firms])
    plt.show()


def read(name):
    with open(f"datas/{name}.csv", encoding="utf-8") as file:
        return list(csv.DictReader(file))


table_iris = read("iris")
iris_a_etiqueter = flower = {"longueur_sepale": 5.7, "longueur_petale": 4.8, "largeur_sepale": 3.5}
for size, projection in ((2, None), (3, "3d")):
    names = list(flower)[:size]
    axes = plt.figure().add_subplot(projection=projection)
    axes.scatter(*zip(*(coordinates(row, names) for row in table_iris), strict=True))
    axes.scatter(*coordinates(flower, names), marker="x")
    print({k: etiquetage_knn(table_iris, flower, "espece", names, k) for k in range(1, 21)})
plt.show()

nouveau_client = {"x": 30, "y": 43}
firm_for = partial(etiquetage_knn, read("nettoyage"), nouveau_client, "nettoyage", "xy")
print([firm_for(k, distance_manhattan).upper() for k in range(1, 11)])

temps_n_log_n = tuple(n * math.log10(n) / 10 for n in (1e3, 1e5, 1e6))
temps_lineaire = tuple(2 * n / 10 for n in (1e3, 1e5, 1e6))
