# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    somme = 0
    for cle in tab_descripteur:
        somme += (float(enreg_a[cle]) - float(enreg_b[cle])) ** 2
    return math.sqrt(somme)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    longueurs = []
    for fleur in table:
        longueurs.append((distance(fleur, nouveau, tab_descripteur), fleur[etiquette]))
    return longueurs


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    croissant = sorted(tab_distance, key=clef_tri)
    return [espece for longueur, espece in croissant[:k]]


def element_majoritaire(k_voisins):
    nombre = {}
    for espece in k_voisins:
        nombre[espece] = k_voisins.count(espece)
    for espece, n in nombre.items():
        if n == max(nombre.values()):
            return espece


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    longueurs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    especes = trier_puis_extraire(longueurs, k)
    return element_majoritaire(especes)


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    somme = 0
    for cle in tab_descripteur:
        somme += abs(float(enreg_a[cle]) - float(enreg_b[cle]))
    return somme


def trier_puis_extraire_insertion(tab_distance, k):
    debut = sorted(tab_distance[:k], key=clef_tri)
    for suivant in tab_distance[k:]:
        n = 0
        while n < k and debut[n][0] <= suivant[0]:
            n += 1
        debut.insert(n, suivant)
        debut.pop()
    return [espece for longueur, espece in debut]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    longueurs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    especes = trier_puis_extraire_insertion(longueurs, k)
    return element_majoritaire(especes)


fleurs = charger_fichier_entete("./datas/iris.csv")
print(distance_euclidienne(fleurs[0], fleurs[1], ["longueur_sepale", "largeur_sepale"]))
