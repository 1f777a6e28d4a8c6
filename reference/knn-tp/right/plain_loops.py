"""A right solution made of indices and loops, with no built-in sort.

A tied vote goes to the farthest label; the linear selection prefers the later of equal distances.
It reads the second question on running times as the original handout words it: n log n again.
"""

import time

import utilitaires_knn as tools


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    total = 0
    for i in range(len(tab_descripteur)):
        name = tab_descripteur[i]
        total = total + (float(enreg_b[name]) - float(enreg_a[name])) ** 2
    return round(total**0.5, 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    pairs = [None] * len(table)
    for i in range(len(table)):
        pairs[i] = (distance(table[i], nouveau, tab_descripteur), table[i][etiquette])
    return pairs


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    taken = [False] * len(tab_distance)
    labels = []
    while len(labels) < k:
        best = None
        for i in range(len(tab_distance)):
            if not taken[i] and (best is None or tab_distance[i][0] < tab_distance[best][0]):
                best = i
        taken[best] = True
        labels.append(tab_distance[best][1])
    return labels


def element_majoritaire(k_voisins):
    winner = None
    top = 0
    for candidate in k_voisins:
        count = 0
        for label in k_voisins:
            if label == candidate:
                count = count + 1
        if count >= top:
            winner = candidate
            top = count
    return winner


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    labels = trier_puis_extraire(pairs, k)
    return element_majoritaire(labels)


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    total = 0
    for name in tab_descripteur:
        gap = int(enreg_a[name]) - int(enreg_b[name])
        if gap < 0:
            gap = -gap
        total = total + gap
    return total


def trier_puis_extraire_insertion(tab_distance, k):
    kept = []
    for pair in tab_distance:
        kept.append(pair)
        i = len(kept) - 1
        while i > 0 and kept[i - 1][0] >= kept[i][0]:
            kept[i - 1], kept[i] = kept[i], kept[i - 1]
            i = i - 1
        if len(kept) > k:
            kept.pop()
    labels = []
    for pair in kept:
        labels.append(pair[1])
    return labels


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    labels = trier_puis_extraire_insertion(pairs, k)
    return element_majoritaire(labels)


def mesure_temps(fonction_etiquetage, k):
    """Print how long fonction_etiquetage takes, with k neighbours, on ever larger towns."""
    for size in [100, 1000, 10000]:
        tools.generer_fichier_aleatoire(size, 100, "town.csv")
        town = tools.charger_fichier_entete("town.csv")
        start = time.time()
        fonction_etiquetage(town, town[0], "nettoyage", ["x", "y"], k)
        print(size, time.time() - start)


def influence_k(nb_clients, cote_ville):
    tools.generer_fichier_aleatoire(nb_clients, cote_ville, "town.csv")
    town = tools.charger_fichier_entete("town.csv")
    for k in range(1, 11):
        predicted = []
        for x in range(cote_ville + 1):
            for y in range(cote_ville + 1):
                building = {"x": x, "y": y}
                firm = etiquetage_knn(town, building, "nettoyage", "xy", k, distance_manhattan)
                predicted.append({"x": x, "y": y, "nettoyage": firm})
        tools.afficher_donnees(["x", "y"], "nettoyage", predicted)


table_iris = tools.charger_fichier_entete("datas/iris.csv", ",")
iris_a_etiqueter = flower = {"longueur_sepale": 5.7, "largeur_sepale": 3.5, "longueur_petale": 4.8}
two = ["longueur_petale", "longueur_sepale"]
three = ["longueur_sepale", "largeur_sepale", "longueur_petale"]
tools.afficher_donnees_point(two, "espece", table_iris, [4.8, 5.7])
tools.afficher_donnees_point(three, "espece", table_iris, [5.7, 3.5, 4.8])
count = 1
while count <= 20:
    print(count, "neighbours:", etiquetage_knn(table_iris, flower, "espece", two, count), end=" / ")
    print(etiquetage_knn(table_iris, flower, "espece", three, count))
    count = count + 1

buildings = tools.charger_fichier_entete("datas/nettoyage.csv")
nouveau_client = client = {"x": 30, "y": 43}
for count in range(1, 11):
    print(etiquetage_knn_insertion(buildings, client, "nettoyage", "xy", count, distance_manhattan))

temps_n_log_n = [300.0, 5e4, 6e5]
temps_lineaire = [600, 100000, 1200000]
