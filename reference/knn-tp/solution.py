"""Reference solution of the k-nearest-neighbours practical."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from utilitaires_knn import (
    afficher_cartes,
    afficher_donnees_point,
    charger_fichier_entete,
    generer_fichier_aleatoire,
)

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
    top = max(Counter(k_voisins).values())
    votes: Counter[str] = Counter()
    for label in k_voisins:
        votes[label] += 1
        if votes[label] == top:
            break
    return label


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


def mesure_temps(fonction_etiquetage, k):
    """Time one prediction with k neighbours on random tables of 100 to 100,000 records.

    `fonction_etiquetage` takes the parameters of `etiquetage_knn`. Each size is printed with its
    time in seconds and that time's ratio to the one before. Nothing is returned.
    """
    temps_precedent = None
    for taille in [100, 1000, 10000, 100000]:
        table = [
            {"x": random.randint(0, 100), "y": random.randint(0, 100), "nettoyage": nom}
            for nom in random.choices(["jules", "paul"], k=taille)
        ]
        debut = time.perf_counter()
        fonction_etiquetage(table, {"x": 30, "y": 43}, "nettoyage", ["x", "y"], k)
        temps = time.perf_counter() - debut
        ratio = round(temps / temps_precedent, 1) if temps_precedent else None
        print(f"n = {taille:>6}   t = {temps:.5f} s   ratio = {ratio}")
        temps_precedent = temps


def influence_k(nb_clients, cote_ville):
    """Draw a random town and map its predictions, for k from 1 to 10."""
    generer_fichier_aleatoire(nb_clients, cote_ville, "ville.csv")
    clients = charger_fichier_entete("ville.csv")
    rues = range(cote_ville + 1)

    def predire(x, y, k):
        immeuble = {"x": x, "y": y}
        return etiquetage_knn(clients, immeuble, "nettoyage", ["x", "y"], k, distance_manhattan)

    cartes = {}
    for k in range(1, min(10, nb_clients) + 1):
        cartes[k] = [[predire(x, y, k) for x in rues] for y in rues]
    afficher_cartes(cartes, clients, "influence_k.png")


# Answer A: it makes the module's tools, such as charger_fichier_entete, usable by their own names.

table_iris = charger_fichier_entete("./datas/iris.csv")
iris_a_etiqueter = {
    "longueur_sepale": "5.7",
    "largeur_sepale": "3.5",
    "longueur_petale": "4.8",
    "largeur_petale": "0.2",
}
PLANE = ["longueur_sepale", "longueur_petale"]
for descripteurs in (PLANE, [*PLANE, "largeur_sepale"]):
    point = list(map(float, map(iris_a_etiqueter.get, descripteurs)))
    afficher_donnees_point(descripteurs, "espece", table_iris, point, f"iris-{len(point)}d.png")
    for k in range(1, 21):
        print("k =", k, etiquetage_knn(table_iris, iris_a_etiqueter, "espece", descripteurs, k))

# Answer B: setosa stands apart, but versicolor and virginica touch, and the new iris lies where
# they do. So the prediction depends on k: mostly virginica, then versicolor from k = 19.

# Answer C: the sepal's width moves the new iris away from the virginicas; every k says versicolor.

table_nettoyage = charger_fichier_entete("./datas/nettoyage.csv")
nouveau_client = {"x": "30", "y": "43"}
for k in range(1, 11):
    prediction = etiquetage_knn(
        table_nettoyage, nouveau_client, "nettoyage", ["x", "y"], k, distance_manhattan
    )
    print("k =", k, prediction)

temps_n_log_n = [300, 50_000, 600_000]
temps_lineaire = [200, 20_000, 200_000]

# Answer D: twice as slow on ten records, the linear algorithm is three times as fast on a million,
# and the gap keeps growing.

# Answer E: ten times as many records take about ten times as long, as a linear cost predicts.

# Answer F: with k = 1 each customer has a patch of its own. A larger k smooths the borders, and
# isolated customers stop counting.
