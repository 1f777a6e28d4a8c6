# Sample written by a model: not a real pupil's work.
import math as m

import matplotlib.pyplot as plt
from utilitaires_knn import charger_fichier_entete


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    d2 = sum([(float(enreg_a[x]) - float(enreg_b[x])) ** 2 for x in tab_descripteur])
    return round(m.sqrt(d2), 3)

def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    d1 = sum([abs(float(enreg_a[x]) - float(enreg_b[x])) for x in tab_descripteur])
    return round(d1, 3)

def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    tab = []
    for e in table:
        tab.append((distance(e, nouveau, tab_descripteur), e[etiquette]))
    return tab

clef_tri = lambda couple: couple[0]

def trier_puis_extraire(tab_distance, k):
    tab = tab_distance.copy()
    tab.sort(key=clef_tri)
    return [e[1] for e in tab[0:k]]

def trier_puis_extraire_insertion(tab_distance, k):
    # petit tableau de k cases : le retrier ne dépend pas de n
    petit = sorted(tab_distance[:k], key=clef_tri)
    for e in tab_distance[k:]:
        if e[0] < petit[-1][0]:
            petit[-1] = e
            petit.sort(key=clef_tri)
    return [e[1] for e in petit]

def element_majoritaire(k_voisins):
    dico = {}
    for e in k_voisins:
        try:
            dico[e] += 1
        except KeyError:
            dico[e] = 1
    exaequo = [e for e in dico if dico[e] == max(dico.values())]
    return min(exaequo)  # ordre alphabétique

def predire(methode, table, nouveau, etiquette, colonnes, k, distance):
    return element_majoritaire(methode(table_distance_nouveau(table, nouveau, distance, etiquette, colonnes), k))

def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    return predire(trier_puis_extraire, table, nouveau, etiquette, tab_descripteur, k, distance)

def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    return predire(trier_puis_extraire_insertion, table, nouveau, etiquette, tab_descripteur, k, distance)


# carte de la ville
immeubles = charger_fichier_entete('./datas/nettoyage.csv')
for x in range(0, 101, 5):
    for y in range(0, 101, 5):
        qui = etiquetage_knn_insertion(immeubles, {'x': x, 'y': y}, 'nettoyage', ['x', 'y'], 3, distance_manhattan)
        plt.scatter(x, y, color='red' if qui == 'paul' else 'blue')
plt.title('k = 3')
plt.show()
