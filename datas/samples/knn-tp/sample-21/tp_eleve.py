# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    """entrée : deux dictionnaires et une liste ; sortie : un flottant"""
    addition = 0
    for info in tab_descripteur:
        addition += (float(enreg_a.get(info)) - float(enreg_b.get(info))) ** 2
    return round(addition ** 0.5, 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    """sortie : une liste de tuples"""
    tableau = []
    for n in range(len(table)):
        mesure = distance(nouveau, table[n], tab_descripteur)
        tableau.append((mesure, table[n][etiquette]))
    return tableau


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    """sortie : une liste de k chaînes"""
    tableau = sorted(tab_distance, key=clef_tri)
    return [tableau[n][1] for n in range(k)]


def element_majoritaire(k_voisins):
    """sortie : une chaîne"""
    apparitions = [k_voisins.count(v) for v in k_voisins]
    return k_voisins[apparitions.index(max(apparitions))]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    tableau = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(tableau, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    addition = 0
    for info in tab_descripteur:
        addition += abs(int(enreg_a.get(info)) - int(enreg_b.get(info)))
    return addition


def tri_insertion(t):
    """repris de mon TP sur les tris"""
    for n in range(1, len(t)):
        carte = t[n]
        trou = n
        while trou > 0 and t[trou - 1][0] > carte[0]:
            t[trou] = t[trou - 1]
            trou -= 1
        t[trou] = carte


def trier_puis_extraire_insertion(tab_distance, k):
    tableau = list(tab_distance)
    tri_insertion(tableau)
    return [tableau[n][1] for n in range(k)]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    tableau = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(tableau, k))


# Remarque : chez moi la version insertion est plus lente que l'autre, bizarre.
