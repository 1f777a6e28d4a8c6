# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    nombre = 0
    for x in tab_descripteur:
        nombre = nombre + (float(enreg_a[x]) - float(enreg_b[x])) ** 2
    return round(math.sqrt(nombre), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    ma_liste = []
    for x in table:
        ma_liste.append((distance(x, nouveau, tab_descripteur), x[etiquette]))
    return ma_liste


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    ma_liste = sorted(tab_distance, key=clef_tri)
    return [x[1] for x in ma_liste[:k]]


def element_majoritaire(k_voisins):
    premier = k_voisins[0]
    for x in k_voisins[1:]:
        if k_voisins.count(premier) < k_voisins.count(x):
            premier = x
    return premier


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    ma_liste = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(ma_liste, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    nombre = 0
    for x in tab_descripteur:
        nombre = nombre + abs(float(enreg_a[x]) - float(enreg_b[x]))
    return nombre


def trier_puis_extraire_insertion(tab_distance, k):
    ma_liste = sorted(tab_distance[:k], key=clef_tri)
    for x in tab_distance[k:]:
        # il faut le mettre au bon endroit mais ça a sonné
        pass


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    # À toi d'écrire cette fonction.
    ...


iris = charger_fichier_entete("./datas/iris.csv")
inconnu = {"longueur_petale": "1.5", "largeur_petale": "0.3"}
print(etiquetage_knn(iris, inconnu, "espece", ["longueur_petale", "largeur_petale"], 3))
