# Sample written by a model: not a real pupil's work.
import doctest
import math
from operator import itemgetter

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    """
    >>> distance_euclidienne({'u': '0', 'v': '0'}, {'u': '1', 'v': '1'}, ['u', 'v'])
    1.414
    """
    cotes = [float(enreg_a[champ]) - float(enreg_b[champ]) for champ in tab_descripteur]
    return round(math.hypot(*cotes), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    sortie = []
    for fiche in table:
        sortie.append((distance(fiche, nouveau, tab_descripteur), fiche[etiquette]))
    return sortie


def trier_puis_extraire(tab_distance, k):
    """
    >>> trier_puis_extraire([(2, 'z'), (2, 'a'), (1, 'm')], 2)
    ['m', 'z']
    """
    return list(map(itemgetter(1), sorted(tab_distance, key=itemgetter(0))[:k]))


def element_majoritaire(k_voisins):
    """
    >>> element_majoritaire(['Eau', 'Feu', 'Feu'])
    'Feu'
    """
    urne = {nom: 0 for nom in k_voisins}
    for nom in k_voisins:
        urne[nom] += 1
    classement = sorted(urne.items(), key=itemgetter(1))
    return classement[-1][0]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    tout = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(tout, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    pas = 0
    for champ in tab_descripteur:
        u, v = int(enreg_a[champ]), int(enreg_b[champ])
        pas += max(u, v) - min(u, v)
    return pas


def trier_puis_extraire_insertion(tab_distance, k):
    from bisect import insort  # trouvé dans la doc de Python

    elus = []
    for couple in tab_distance:
        insort(elus, couple)
        del elus[k:]
    return [nom for d, nom in elus]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    tout = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(tout, k))


doctest.testmod(verbose=True)
