"""A right solution that turns each individual into coordinates, and computes its answers."""

import math
from collections import Counter

from donnees_td import V1, V2


def nearest(points, new):
    return sorted((math.dist(point, new), label) for point, label in points)


def majority(points, new, k):
    return Counter(label for _, label in nearest(points, new)[:k]).most_common(1)[0][0]


def vote_pondere(voisins):
    def weight(colour):
        return sum(1 / (d**2 + 1e-9) for d, other in voisins if other == colour)

    return max(sorted({colour for _, colour in voisins}), key=weight)


INSTANCES = (
    ((3, 5, 4, 6, 1), 1),
    ((4, 6, 10, 3, 2), 2),
    ((8, 3, 4, 2, 6), 3),
    ((2, 1, 4, 3, 6), 3),
    ((2, 5, 1, 4, 8), 2),
)
classe_k1 = majority(INSTANCES, (3, 12, 4, 7, 8), 1)
classe_k3 = majority(INSTANCES, (3, 12, 4, 7, 8), 3)

PLANE = ((1, 6), (2, 6), (3, 1), (4, 2), (6, 0), (7, 5), (7, 3), (10, 3))
voisins_de_p = {name for _, name in nearest(zip(PLANE, "ABCDEFGH", strict=True), (5, 5))[:2]}

classes_de_a = (2, 1, 1)

FRUITS = {
    (2, 6): "red",
    (5, 6): "yellow",
    (2, 5): "orange",
    (6, 5): "purple",
    (1, 2): "red",
    (4, 2): "blue",
    (2, 1): "violet",
    (6, 1): "green",
}
couleurs_des_points = [FRUITS[point] for point in sorted(FRUITS)]
couleur_k1 = majority(FRUITS.items(), (1, 4), 1)
couleur_k3 = majority(FRUITS.items(), (1, 4), 3)
couleur_ponderee = vote_pondere(nearest(FRUITS.items(), (1, 4))[:3])


def alien_coordinates(alien):
    return [
        *(alien["couleur"] == colour for colour in ("jaune", "vert", "rouge")),
        ["petite", "moyenne", "grande"].index(alien["taille"]),
        ["léger", "moyen", "lourd"].index(alien["poids"]),
        alien["yeux_par_paire"] == "oui",
    ]


def distance_aliens(a, b):
    return round(math.dist(alien_coordinates(a), alien_coordinates(b)), 2)


def voter_coordinates(voter):
    return [
        voter["sexe"] == "F",
        (voter["age"] - 50) / 30,
        voter["proprietaire"] == "OUI",
        math.log(voter["salaire"]),
        voter["taux"] / 100,
        {"CONTRE": 0, "NSP": 0.5, "POUR": 1}[voter["nucleaire"]],
    ]


def distance_votants(a, b):
    return math.dist(voter_coordinates(a), voter_coordinates(b))


distance_v1_v2 = distance_votants(V1, V2)
