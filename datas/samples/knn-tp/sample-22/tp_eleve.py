# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *

table = charger_fichier_entete("./datas/iris.csv")
print(len(table), "iris chargés")
print(table[0])


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    n = 0
    for d in tab_descripteur:
        xa, xb = float(enreg_a[d]), float(enreg_b[d])
        n += (xb - xa) ** 2
    return round(math.sqrt(n), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    final = []
    for iris in table:
        final.append((distance(iris, nouveau, tab_descripteur), iris[etiquette]))
    return final


def trier_puis_extraire(tab_distance, k):
    # pas besoin de clef, python trie déjà sur le premier nombre
    trie = sorted(tab_distance)
    return [trie[i][1] for i in range(k)]


def element_majoritaire(k_voisins):
    points = dict.fromkeys(k_voisins, 0)
    for v in k_voisins:
        points[v] += 1
    return sorted(points, key=points.get)[-1]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    final = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(final, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    n = 0
    for d in tab_descripteur:
        xa, xb = float(enreg_a[d]), float(enreg_b[d])
        n += abs(xb - xa)
    return n


def trier_puis_extraire_insertion(tab_distance, k):
    trie = sorted(tab_distance[:k])
    for c in tab_distance[k:]:
        i = k
        while i > 0 and trie[i - 1] > c:
            i -= 1
        trie.insert(i, c)
        trie.pop(k)
    return [trie[i][1] for i in range(k)]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    final = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(final, k))


k = int(input("Combien de voisins ? "))
print(etiquetage_knn(table, {"largeur_petale": "1.7"}, "espece", ["largeur_petale"], k))
