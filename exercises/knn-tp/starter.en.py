"""Practical: the k nearest neighbours.

Replace each ... with your code. Keep the names of the functions and of their parameters.
"""

import math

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


# Write your own trials here.
