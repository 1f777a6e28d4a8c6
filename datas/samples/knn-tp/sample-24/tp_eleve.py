# Sample written by a model: not a real pupil's work.
from math import sqrt

from utilitaires_knn import *

############ DISTANCES ############

def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    return sqrt(sum([(float(enreg_a[i]) - float(enreg_b[i]))**2 for i in tab_descripteur]))

def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    return sum([abs(float(enreg_a[i]) - float(enreg_b[i])) for i in tab_descripteur])

def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    return [(distance(i, nouveau, tab_descripteur), i[etiquette]) for i in table]

############ TRIS ############

def clef_tri(couple):
    return couple[0]

def trier_puis_extraire(tab_distance, k):
    return [i[1] for i in sorted(tab_distance, key=clef_tri)][:k]

def trier_puis_extraire_insertion(tab_distance, k):
    best = sorted(tab_distance[:k], key=clef_tri)
    for i in tab_distance[k:]:
        if i[0] >= best[-1][0]:
            continue
        best.pop()
        pos = 0
        while pos < len(best) and best[pos][0] < i[0]:
            pos += 1
        best.insert(pos, i)
    return [i[1] for i in best]

############ KNN ############

def element_majoritaire(k_voisins):
    nb = {i: k_voisins.count(i) for i in k_voisins}
    return max(nb, key=nb.get)

def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    tab = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    vois = trier_puis_extraire(tab, k)
    return element_majoritaire(vois)

def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    # copié collé de celle du dessus
    tab = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    vois = trier_puis_extraire(tab, k)
    return element_majoritaire(vois)

############ TESTS ############

normaliser_fichier("./datas/pokemons.csv", "pokemons_norm.csv", ["attaque", "vitesse"])
data = charger_fichier_entete("pokemons_norm.csv")
moi = {"attaque": "0.8", "vitesse": "0.3"}
for k in [1, 3, 9]:
    print(etiquetage_knn(data, moi, "type", ["attaque", "vitesse"], k), end=" ")
    print(etiquetage_knn_insertion(data, moi, "type", ["attaque", "vitesse"], k))
