# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *

print("=== Qui va nettoyer ton immeuble ? ===")
abscisse = int(input("x de l'immeuble : "))
ordonnee = int(input("y de l'immeuble : "))
ville = charger_fichier_entete("./datas/nettoyage.csv")


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    total = 0.0
    for cle in tab_descripteur:
        total += math.pow(float(enreg_b[cle]) - float(enreg_a[cle]), 2)
    return round(total ** 0.5, 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    liste = []
    for element in table:
        couple = distance(nouveau, element, tab_descripteur), element[etiquette]
        liste += [couple]
    return liste


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    copie = list(tab_distance)
    copie.sort(key=clef_tri)
    return [nom for (dist, nom) in copie[:k]]


def element_majoritaire(k_voisins):
    scores = {}
    for nom in k_voisins:
        scores[nom] = scores.get(nom, 0) + 1
    return max(scores, key=scores.get)


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    liste = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(liste, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    total = 0.0
    for cle in tab_descripteur:
        total += math.fabs(float(enreg_b[cle]) - float(enreg_a[cle]))
    return round(total, 3)


def trier_puis_extraire_insertion(tab_distance, k):
    gardes = []
    for couple in tab_distance:
        position = 0
        # on peut comparer directement les tuples
        while position < len(gardes) and gardes[position] < couple:
            position += 1
        gardes.insert(position, couple)
        if len(gardes) > k:
            gardes.pop()
    return [nom for (dist, nom) in gardes]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    liste = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(liste, k))


client = {"x": abscisse, "y": ordonnee}
print("Ce sera", etiquetage_knn(ville, client, "nettoyage", ["x", "y"], 5, distance_manhattan))
input("Appuie sur Entrée pour quitter")
