# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    # formule du cours de maths
    d = 0
    for i in tab_descripteur:
        d = d + (float(enreg_a[i]) - float(enreg_b[i])) ** 2
    return round(math.sqrt(d), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    l = []
    for i in table:
        l.append(distance)
    # je vois pas comment mettre l'etiquette avec


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    # À toi d'écrire cette fonction.
    ...


def element_majoritaire(k_voisins):
    # faut compter
    pass


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    # À toi d'écrire cette fonction.
    ...


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    # comme la premiere sans le carré
    d = 0
    for i in tab_descripteur:
        d = d + abs(float(enreg_a[i]) - float(enreg_b[i]))
    return d


def trier_puis_extraire_insertion(tab_distance, k):
    return "pas compris"


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    # À toi d'écrire cette fonction.
    ...


a = {"x": "2", "y": "3"}
b = {"x": "5", "y": "7"}
print(distance_euclidienne(a, b, ["x", "y"]))
print(distance_manhattan(a, b, ["x", "y"]))
print(table_distance_nouveau(tabl, a, distance_euclidienne, "nettoyage", ["x", "y"]))
