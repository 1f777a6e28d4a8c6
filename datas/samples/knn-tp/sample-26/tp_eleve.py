# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    hypotenuse2 = 0
    for attribut in tab_descripteur:
        cote = float(enreg_a[attribut]) - float(enreg_b[attribut])
        hypotenuse2 = hypotenuse2 + cote ** 2
    return round(math.sqrt(hypotenuse2), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    comparaisons = []
    for connu in table:
        comparaisons.append((distance(connu, nouveau, tab_descripteur), connu[etiquette]))
    return comparaisons


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    classement = sorted(tab_distance, key=clef_tri)
    return [famille for (ecart, famille) in classement[0:k]]


def element_majoritaire(k_voisins):
    bulletins = {}
    for famille in k_voisins:
        bulletins[famille] = bulletins.get(famille, 0) + 1
    # on prend celui qui a le max de bulletins
    return max(bulletins)


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    comparaisons = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    familles = trier_puis_extraire(comparaisons, k)
    return element_majoritaire(familles)


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    chemin = 0
    for attribut in tab_descripteur:
        chemin = chemin + abs(float(enreg_a[attribut]) - float(enreg_b[attribut]))
    return chemin


def trier_puis_extraire_insertion(tab_distance, k):
    classement = sorted(tab_distance[0:k], key=clef_tri)
    for arrivant in tab_distance[k:]:
        place = k
        while place > 0 and arrivant[0] < classement[place - 1][0]:
            place = place - 1
        classement.insert(place, arrivant)
        classement.pop()
    return [famille for (ecart, famille) in classement]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    comparaisons = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    familles = trier_puis_extraire_insertion(comparaisons, k)
    return element_majoritaire(familles)


def verifier(obtenu, attendu):
    print("OK" if obtenu == attendu else "RATÉ : " + str(obtenu))


verifier(element_majoritaire(["paul", "jules", "paul"]), "paul")
verifier(element_majoritaire(["Eau", "Roche", "Roche"]), "Roche")
verifier(trier_puis_extraire([(2, "a"), (1, "b")], 1), ["b"])
