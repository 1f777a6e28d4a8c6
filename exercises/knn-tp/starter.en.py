"""Practical: the k nearest neighbours.

Replace each ... with your code. Keep the names of the functions and of their parameters.
"""

import math
import random
import time

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    """Return the straight-line distance between two records, rounded to 3 decimals.

    Only the keys listed in tab_descripteur count. The values arrive as strings, such as '1.5'.
    """
    # Write this function.
    ...


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    """Return a list of (distance to nouveau, label) tuples, in the order of table.

    distance is the function to call for measuring; etiquette is the name of the column that
    holds the labels.
    """
    # Write this function.
    ...


def clef_tri(couple):
    """Provided: gives the distance of a (distance, label) pair."""
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    """Return the labels of the k nearest pairs, nearest first.

    Equal distances keep the order of tab_distance. k is between 1 and len(tab_distance).
    """
    # Write this function.
    ...


def element_majoritaire(k_voisins):
    """Return the commonest label in the list k_voisins, which is not empty.

    If several labels share the lead, any one of them will do.
    """
    # Write this function.
    ...


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    """Return the label elected by the k records of table that are nearest to nouveau.

    Nearness is measured by the function distance, on the keys in tab_descripteur.
    """
    # Write this function.
    ...


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    """Return the sum of the absolute gaps on the keys in tab_descripteur.

    The coordinates are whole numbers, given as '30' or as 30.
    """
    # Write this function.
    ...


def trier_puis_extraire_insertion(tab_distance, k):
    """Return the labels of the k nearest pairs, nearest first.

    For a fixed k the cost must be linear: do not sort the whole list and do not call
    trier_puis_extraire. Equal distances may come in any order.
    """
    # Write this function.
    ...


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    """Predict the label of nouveau, as etiquetage_knn does, but at a linear cost.

    Call neither etiquetage_knn nor trier_puis_extraire.
    """
    # Write this function.
    ...


# Answer A:
#

# 10. Load the irises.
table_iris = ...
iris_a_etiqueter = {
    "longueur_sepale": "5.7",
    "largeur_sepale": "3.5",
    "longueur_petale": "4.8",
    "largeur_petale": "0.2",
}

# 11 and 12. Write the plots here, then the predictions for k from 1 to 20.


# Answer B:
#

# Answer C:
#

table_nettoyage = charger_fichier_entete("./datas/nettoyage.csv")
nouveau_client = {"x": 30, "y": 43}

# 13. Print the predictions for nouveau_client here, for k from 1 to 10.


# 14. Two lists of three durations, in milliseconds.
temps_n_log_n = ...
temps_lineaire = ...

# Answer D:
#


def mesure_temps(fonction_etiquetage, k):
    # 15. Provided: replace this comment with a docstring.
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


# Answer E:
#


def influence_k(nb_clients, cote_ville):
    """Provided: draws a random town and maps its predictions, for k from 1 to 10."""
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


# Answer F:
#

# Write your own trials here.
