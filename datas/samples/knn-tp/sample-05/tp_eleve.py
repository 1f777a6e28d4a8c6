# Sample written by a model: not a real pupil's work.
"""TP kNN, avec des petites fonctions pour ne pas me répéter."""

import math

from utilitaires_knn import *

PRECISION = 3


def ecarts(a: dict, b: dict, colonnes: list) -> list:
    """Les différences colonne par colonne."""
    return [float(a[c]) - float(b[c]) for c in colonnes]


def etiquettes_de(couples: list) -> list:
    return [c[1] for c in couples]


def inserer(liste: list, couple: tuple) -> None:
    """Met couple à sa place dans liste, déjà triée."""
    i = len(liste)
    while i > 0 and couple[0] < liste[i - 1][0]:
        i -= 1
    liste.insert(i, couple)


def clef_tri(couple: tuple) -> float:
    return couple[0]


def distance_euclidienne(enreg_a: dict, enreg_b: dict, tab_descripteur: list) -> float:
    carres = [e * e for e in ecarts(enreg_a, enreg_b, tab_descripteur)]
    return round(math.sqrt(sum(carres)), PRECISION)


def distance_manhattan(enreg_a: dict, enreg_b: dict, tab_descripteur: list) -> float:
    return sum(map(abs, ecarts(enreg_a, enreg_b, tab_descripteur)))


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur) -> list:
    return [(distance(ligne, nouveau, tab_descripteur), ligne[etiquette]) for ligne in table]


def trier_puis_extraire(tab_distance: list, k: int) -> list:
    assert 1 <= k <= len(tab_distance), "k est mal choisi"
    return etiquettes_de(sorted(tab_distance, key=clef_tri)[:k])


def trier_puis_extraire_insertion(tab_distance: list, k: int) -> list:
    assert 1 <= k <= len(tab_distance), "k est mal choisi"
    meilleurs = []
    for couple in tab_distance:
        inserer(meilleurs, couple)
        meilleurs = meilleurs[:k]
    return etiquettes_de(meilleurs)


def element_majoritaire(k_voisins: list) -> str:
    return max(k_voisins, key=k_voisins.count)


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    couples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(couples, k))


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    couples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(couples, k))


assert distance_euclidienne({"x": "0"}, {"x": "2"}, ["x"]) == 2
assert distance_manhattan({"x": 1, "y": 5}, {"x": 4, "y": 1}, ["x", "y"]) == 7
assert element_majoritaire(["a", "b", "b"]) == "b"
assert trier_puis_extraire_insertion([(3, "a"), (1, "b"), (2, "c")], 2) == ["b", "c"]
print("tous les tests passent")


def predictions(table, inconnu, etiquette, colonnes, k_max, distance=distance_euclidienne):
    return {k: etiquetage_knn(table, inconnu, etiquette, colonnes, k, distance) for k in range(1, k_max + 1)}


def etudier(**mesures):
    print("Descripteurs :", *mesures)
    for k, espece in predictions(table_iris, mesures, "espece", list(mesures), 20).items():
        print(f"  avec {k} voisin{'s' if k > 1 else ''} : {espece}")


table_iris = charger_fichier_entete("./datas/iris.csv")
iris_a_etiqueter = dict(longueur_sepale=5.7, longueur_petale=4.8)
etudier(**iris_a_etiqueter)
etudier(**iris_a_etiqueter, largeur_sepale=3.5)
afficher_donnees_point(["largeur_sepale", "longueur_sepale", "longueur_petale"], "espece", table_iris, [3.5, 5.7, 4.8])
nouveau_client = dict(x=30, y=43)
print(predictions(charger_fichier_entete("./datas/nettoyage.csv"), nouveau_client, "nettoyage", ["x", "y"], 10, distance_manhattan))

"""Réponse B
Deux nuages se chevauchent et notre iris est dedans : on peut jouer sur k ou sur les descripteurs.
"""
"""Réponse C
Son sépale est large, ce qui l'éloigne des virginica. La prédiction ne dépend plus de k.
"""

temps_n_log_n = (300, 5e4, 6e5)
temps_lineaire = (200, 2e4, 2e5)
