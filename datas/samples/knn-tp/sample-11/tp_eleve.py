# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    """Distance en ligne droite"""
    cumul = 0  # on part de zéro
    for colonne in tab_descripteur:  # pour chaque colonne
        x1 = float(enreg_a[colonne])  # float car ce sont des str
        x2 = float(enreg_b[colonne])
        cumul += (x2 - x1) ** 2
    racine = math.sqrt(cumul)
    return float(f"{racine:.3f}")  # 3 chiffres


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    """Toutes les distances"""
    couples = []  # liste vide
    for ligne in table:
        couples.append((distance(nouveau, ligne, tab_descripteur), ligne[etiquette]))
    return couples


def trier_puis_extraire(tab_distance, k):
    """Tri par insertion du chapitre sur les tris"""
    t = tab_distance[:]  # copie pour ne pas abîmer l'original
    for i in range(1, len(t)):
        j = i
        while j > 0 and t[j][0] < t[j - 1][0]:
            t[j], t[j - 1] = t[j - 1], t[j]  # échange
            j -= 1
    return [t[i][1] for i in range(k)]


def compter(valeur, liste):
    n = 0
    for x in liste:
        if x == valeur:
            n += 1
    return n


def element_majoritaire(k_voisins):
    """Le vote"""
    elu, voix = None, 0
    for candidat in k_voisins:
        if compter(candidat, k_voisins) > voix:
            elu, voix = candidat, compter(candidat, k_voisins)
    return elu


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    couples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)  # 1) mesurer
    votants = trier_puis_extraire(couples, k)  # 2) trier
    return element_majoritaire(votants)  # 3) voter


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    cumul = 0
    for colonne in tab_descripteur:
        difference = float(enreg_a[colonne]) - float(enreg_b[colonne])
        if difference < 0:  # valeur absolue
            difference = -difference
        cumul += difference
    return cumul


def trier_puis_extraire_insertion(tab_distance, k):
    """Pareil mais t reste petit"""
    t = []
    for couple in tab_distance:
        t.append(couple)
        j = len(t) - 1
        while j > 0 and t[j][0] < t[j - 1][0]:
            t[j], t[j - 1] = t[j - 1], t[j]
            j -= 1
        t = t[:k]  # on jette celui en trop
    return [t[i][1] for i in range(k)]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    couples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    votants = trier_puis_extraire_insertion(couples, k)
    return element_majoritaire(votants)


# Réponse A : ça importe tout le fichier utilitaires_knn

table_iris = charger_fichier_entete("datas/iris.csv")
iris_a_etiqueter = {"longueur_sepale": "5.7", "largeur_sepale": "3.5", "longueur_petale": "4.8"}
for colonnes in [["longueur_sepale", "longueur_petale"], ["longueur_sepale", "longueur_petale", "largeur_sepale"]]:
    reponses = []
    for k in range(20):
        reponses.append(etiquetage_knn(table_iris, iris_a_etiqueter, "espece", colonnes, k + 1))
    print(len(colonnes), "descripteurs :", reponses)

table_nettoyage = charger_fichier_entete("datas/nettoyage.csv")
nouveau_client = {"x": "30", "y": "43"}
for k in range(10):
    print(etiquetage_knn(table_nettoyage, nouveau_client, "nettoyage", ["x", "y"], k + 1, distance=distance_manhattan), end=" ")

temps_n_log_n = [100 * 3, 10000 * 5, 100000 * 6]
temps_lineaire = [2 * 100, 2 * 10000, 2 * 100000]

import time


def mesure_temps(fonction_etiquetage, k):
    """Mesure le temps"""
    temps_precedent = None
    for taille in [100, 1000, 10000, 100000]:
        table = [
            {"x": random.randint(0, 100), "y": random.randint(0, 100), "nettoyage": nom}
            for nom in random.choices(["jules", "paul"], k=taille)
        ]
        debut = time.perf_counter()
        fonction_etiquetage(table, {"x": 30, "y": 43}, "nettoyage", ["x", "y"], k)
        temps = time.perf_counter() - debut
        ratio = round(temps / temps_precedent, 1) if temps_precedent else None
        print(f"n = {taille:>6}   t = {temps:.5f} s   ratio = {ratio}")
        temps_precedent = temps


# Réponse E : plus c'est grand plus c'est long
