"""TP : les k plus proches voisins.

Remplace chaque ... par ton code. Garde les noms des fonctions et de leurs paramètres.
"""

import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    """Renvoie la distance à vol d'oiseau entre deux enregistrements, arrondie à 3 décimales.

    Seules les clés citées dans tab_descripteur comptent. Les valeurs arrivent sous forme de
    chaînes, comme '1.5'.
    """
    # À toi d'écrire cette fonction.
    ...


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    """Renvoie une liste de tuples (distance à nouveau, étiquette), dans l'ordre de table.

    distance est la fonction à appeler pour mesurer ; etiquette est le nom de la colonne qui
    contient les étiquettes.
    """
    # À toi d'écrire cette fonction.
    ...


def clef_tri(couple):
    """Fonction fournie : donne la distance d'un couple (distance, étiquette)."""
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    """Renvoie les étiquettes des k couples les plus proches, en commençant par le plus proche.

    À distance égale, l'ordre de tab_distance est conservé. k va de 1 à len(tab_distance).
    """
    # À toi d'écrire cette fonction.
    ...


def element_majoritaire(k_voisins):
    """Renvoie l'étiquette la plus fréquente de la liste k_voisins, qui n'est pas vide.

    Si plusieurs étiquettes sont en tête, n'importe laquelle d'entre elles convient.
    """
    # À toi d'écrire cette fonction.
    ...


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    """Renvoie l'étiquette qu'élisent les k enregistrements de table les plus proches de nouveau.

    La proximité se mesure avec la fonction distance, sur les clés de tab_descripteur.
    """
    # À toi d'écrire cette fonction.
    ...


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    """Renvoie la somme des écarts, en valeur absolue, sur les clés de tab_descripteur.

    Les coordonnées sont entières, données sous la forme '30' ou 30.
    """
    # À toi d'écrire cette fonction.
    ...


def trier_puis_extraire_insertion(tab_distance, k):
    """Renvoie les étiquettes des k couples les plus proches, en commençant par le plus proche.

    Pour k fixé, le coût doit être linéaire : ne trie pas toute la liste et n'appelle pas
    trier_puis_extraire. À distance égale, l'ordre est libre.
    """
    # À toi d'écrire cette fonction.
    ...


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    """Prédit l'étiquette de nouveau, comme etiquetage_knn, mais à un coût linéaire.

    N'appelle ni etiquetage_knn ni trier_puis_extraire.
    """
    # À toi d'écrire cette fonction.
    ...


# Écris tes essais ici.
