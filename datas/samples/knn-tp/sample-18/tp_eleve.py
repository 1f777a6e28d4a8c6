# Sample written by a model: not a real pupil's work.
from math import sqrt
from utilitaires_knn import *


def valeur(enreg, nom):
    # les csv donnent du texte
    return float(enreg[nom])


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    r = 0
    for nom in tab_descripteur:
        r += (valeur(enreg_a, nom) - valeur(enreg_b, nom)) ** 2
    return round(sqrt(r), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    r = []
    for i, ligne in enumerate(table):
        r.insert(i, (distance(ligne, nouveau, tab_descripteur), ligne[etiquette]))
    return r


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    tous = [c[1] for c in sorted(tab_distance, key=clef_tri)]
    return tous[:k]


def element_majoritaire(k_voisins):
    differents = sorted(set(k_voisins))
    return max(differents, key=k_voisins.count)


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    dist = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(dist, k))


def distance_manathan(enreg_a, enreg_b, tab_descripteur):
    r = 0
    for nom in tab_descripteur:
        r += abs(valeur(enreg_a, nom) - valeur(enreg_b, nom))
    return r


def trier_puis_extraire_insertion(tab_distance, k):
    r = sorted(tab_distance[:k])
    for c in tab_distance[k:]:
        r.append(c)
        for i in reversed(range(k)):
            if r[i][0] > r[i + 1][0]:
                temp = r[i]
                r[i] = r[i + 1]
                r[i + 1] = temp
        r.pop()
    return [c[1] for c in r]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    dist = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(dist, k))


quartier = charger_fichier_entete("./datas/nettoyage.csv")
for k in range(1, 11):
    print(k, "->", etiquetage_knn(quartier, {"x": 12, "y": 80}, "nettoyage", ["x", "y"], k, distance_manathan))
