# Sample written by a model: not a real pupil's work.
import math
from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    total = 0
    i = 0
    while i < len(tab_descripteur):
        nom = tab_descripteur[i]
        total = total + (float(enreg_a[nom]) - float(enreg_b[nom])) ** 2
        i = i + 1
    return round(math.sqrt(total), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    tableau = [None] * len(table)
    i = 0
    while i < len(table):
        tableau[i] = (distance(table[i], nouveau, tab_descripteur), table[i][etiquette])
        i = i + 1
    return tableau


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    tableau = sorted(tab_distance, key=clef_tri)
    reponse = []
    while len(reponse) < k:
        reponse.append(tableau[len(reponse)][1])
    return reponse


def element_majoritaire(k_voisins):
    # une fois triées les étiquettes pareilles se suivent : je cherche la plus longue série
    t = sorted(k_voisins)
    meilleur = t[0]
    longueur_max = 0
    debut = 0
    while debut < len(t):
        fin = debut
        while fin < len(t) and t[fin] == t[debut]:
            fin = fin + 1
        if fin - debut > longueur_max:
            longueur_max = fin - debut
            meilleur = t[debut]
        debut = fin
    return meilleur


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    tableau = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(tableau, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    total = 0
    for nom in tab_descripteur:
        a = int(enreg_a[nom])
        b = int(enreg_b[nom])
        if a > b:
            total = total + a - b
        else:
            total = total + b - a
    return total


def trier_puis_extraire_insertion(tab_distance, k):
    podium = sorted(tab_distance[:k], key=clef_tri)
    i = k
    while i < len(tab_distance):
        # pas la peine d'insérer s'il est plus loin que le dernier
        if tab_distance[i][0] < podium[k - 1][0]:
            j = k - 1
            while j > 0 and podium[j - 1][0] > tab_distance[i][0]:
                podium[j] = podium[j - 1]
                j = j - 1
            podium[j] = tab_distance[i]
        i = i + 1
    return [c[1] for c in podium]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    tableau = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(tableau, k))


table_iris = charger_fichier_entete("./datas/iris.csv")
iris_a_etiqueter = {"longueur_sepale": "5.7", "largeur_sepale": "3.5", "longueur_petale": "4.8", "largeur_petale": "0.2"}

k = 1
while k < 20:
    print("k vaut", k, etiquetage_knn(table_iris, iris_a_etiqueter, "espece", ["longueur_sepale", "longueur_petale"], k))
    k = k + 1

table_nettoyage = charger_fichier_entete("./datas/nettoyage.csv")
nouveau_client = {"x": 30, "y": 43}
k = 1
while k <= 10:
    print("k vaut", k, etiquetage_knn_insertion(table_nettoyage, nouveau_client, "nettoyage", ["x", "y"], k, distance_manhattan))
    k = k + 1

# en secondes
temps_n_log_n = [0.3, 50, 600]
temps_lineaire = [0.2, 20, 200]

# Réponse D : 3 minutes au lieu de 10 pour un million
