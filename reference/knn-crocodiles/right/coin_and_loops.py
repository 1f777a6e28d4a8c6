"""A right solution in plain loops: a coin for each animal, and pairs as lists."""

from random import randint


def separer(animaux):
    training, test = [], []
    for animal in animaux:
        if randint(1, 100) <= 66:
            training.append(animal)
        else:
            test.append(animal)
    return [training, test]


def distance_euclidienne(a, b):
    total = 0
    for name in ["gueule", "taille"]:
        total = total + (b[name] - a[name]) * (b[name] - a[name])
    return round(total**0.5, 3)


def distance_manhattan(a, b):
    total = 0
    for name in ["gueule", "taille"]:
        total = total + max(a[name], b[name]) - min(a[name], b[name])
    return total


def calculer_paires(animal, apprentissage, distance):
    pairs = []
    for i in range(len(apprentissage)):
        pairs.append([distance(apprentissage[i], animal), apprentissage[i]["espece"]])
    return pairs


def k_plus_proches(paires, k):
    for place in range(k):
        for i in range(place + 1, len(paires)):
            if paires[i][0] <= paires[place][0]:
                paires[place], paires[i] = paires[i], paires[place]
    return paires[:k]


def k_plus_proches_lineaire(animal, apprentissage, k, distance):
    kept = []
    for pair in calculer_paires(animal, apprentissage, distance):
        kept = k_plus_proches([*kept, pair], min(k, len(kept) + 1))
    return kept


def espece_majoritaire(voisins):
    crocodiles = 0
    for pair in voisins:
        if pair[1] == "crocodile":
            crocodiles = crocodiles + 1
    if 2 * crocodiles > len(voisins):
        return "crocodile"
    return "alligator"
