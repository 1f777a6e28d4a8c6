# Sample written by a model: not a real pupil's work.
import math
import statistics

from utilitaires_knn import *


def distance_euclidienne(a, b, descripteurs):
    sommeCarres = 0
    for desc in descripteurs:
        sommeCarres += (float(a[desc]) - float(b[desc])) ** 2
    # print(sommeCarres)
    return round(math.sqrt(sommeCarres), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    listeCouples = []
    for uneLigne in table:
        listeCouples.append((distance(uneLigne, nouveau, tab_descripteur), uneLigne[etiquette]))
    return listeCouples


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    reste = list(tab_distance)
    plusProches = []
    for tour in range(k):
        mini = min(reste, key=clef_tri)
        reste.remove(mini)
        plusProches.append(mini[1])
    return plusProches


def element_majoritaire(k_voisins):
    print("voisins :", k_voisins)
    return statistics.mode(k_voisins)


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    listeCouples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    maReponse = element_majoritaire(trier_puis_extraire(listeCouples, k))
    print("=>", maReponse)
    return maReponse


def distance_manhattan(a, b, descripteurs):
    if len(descripteurs) == 0:
        return 0
    premier = descripteurs[0]
    return abs(int(a[premier]) - int(b[premier])) + distance_manhattan(a, b, descripteurs[1:])


def trier_puis_extraire_insertion(tab_distance, k):
    lesDistances = []
    lesNoms = []
    for dist, nom in tab_distance:
        ici = len(lesDistances)
        while ici != 0 and lesDistances[ici - 1] >= dist:
            ici -= 1
        if ici < k:
            lesDistances.insert(ici, dist)
            lesNoms.insert(ici, nom)
        if len(lesNoms) > k:
            lesDistances.pop()
            lesNoms.pop()
    return lesNoms


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    listeCouples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(listeCouples, k))


# le fichier est sur ma clé USB
mesIris = charger_fichier_entete("E:/NSI/tp_knn/datas/iris.csv")
etiquetage_knn(mesIris, mesIris[70], "espece", ["longueur_petale", "largeur_petale"], 5)
