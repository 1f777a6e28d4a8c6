# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    termes = [(float(enreg_a[nom]) - float(enreg_b[nom])) ** 2 for nom in tab_descripteur]
    longueur = math.sqrt(sum(termes))
    return round(longueur, 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    return [(distance(donnee, nouveau, tab_descripteur), donnee[etiquette]) for donnee in table]


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    dans_l_ordre = sorted(tab_distance, key=clef_tri)
    return [dans_l_ordre[rang][1] for rang in range(k)]


def element_majoritaire(k_voisins):
    compteur = {}
    for classe in k_voisins:
        if classe in compteur
            compteur[classe] += 1
        else:
            compteur[classe] = 1
    return max(compteur, key=lambda classe: compteur[classe])


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    paires = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    classes = trier_puis_extraire(paires, k)
    return element_majoritaire(classes)


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    termes = [abs(int(enreg_a[nom]) - int(enreg_b[nom])) for nom in tab_descripteur]
    return sum(termes)


def trier_puis_extraire_insertion(tab_distance, k):
    retenus = []
    for paire in tab_distance:
        rang = len(retenus)
        while rang >= 1 and paire < retenus[rang - 1]:
            rang -= 1
        retenus.insert(rang, paire)
        retenus = retenus[:k]
    return [paire[1] for paire in retenus]


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    paires = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    classes = trier_puis_extraire_insertion(paires, k)
    return element_majoritaire(classes)


# modifié sur le téléphone, pas pu relancer
print(element_majoritaire(["Feu", "Eau", "Feu"]))
