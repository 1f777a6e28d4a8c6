# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    s = 0
    for axe in tab_descripteur:
        delta = float(enreg_a[axe]) - float(enreg_b[axe])
        s += delta * delta
    return round(math.sqrt(s), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    return [
        (distance(point, nouveau, tab_descripteur), point[etiquette])
        for point in table
    ]


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    return [couple[1] for couple in sorted(tab_distance, key=clef_tri)[:k]]


def element_majoritaire(k_voisins):
    frequences = {}
    for nom in k_voisins:
        frequences.setdefault(nom, 0)
        frequences[nom] += 1
    return max(frequences.items(), key=lambda f: f[1])[0]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    eloignements = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(eloignements, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    s = 0
    for axe in tab_descripteur:
        s += abs(float(enreg_a[axe]) - float(enreg_b[axe]))
    return s


def trier_puis_extraire_insertion(tab_distance, k):
    # une seule boucle donc c'est linéaire
    noms = []
    for couple in sorted(tab_distance, key=clef_tri):
        noms.insert(len(noms), couple[1])
        if len(noms) == k:
            return noms


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    eloignements = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(eloignements, k))


essai = [(4.0, "paul"), (1.0, "jules"), (9.0, "paul"), (2.0, "jules")]
assert trier_puis_extraire_insertion(essai, 3) == trier_puis_extraire(essai, 3)
afficher_donnees(["x", "y"], "nettoyage", charger_fichier_entete("./datas/nettoyage.csv"))
