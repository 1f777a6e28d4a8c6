# Sample written by a model: not a real pupil's work.
import math
from utilitaires_knn import *

def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    d = 0
    for t in tab_descripteur:
        d = d + (float(enreg_b[t]) - float(enreg_a[t]))**2
    d = round(math.sqrt(d), 3)
    return d

def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    rep = []
    for t in table:
        d = distance(t, nouveau, tab_descripteur)
        e = t[etiquette]
        rep.append((d, e))
    return rep

def clef_tri(couple):
    return couple[0]

def trier_puis_extraire(tab_distance, k):
    tri = sorted(tab_distance, key = clef_tri)
    rep = []
    for t in tri[:k]:
        rep.append(t[1])
    return rep

def element_majoritaire(k_voisins):
    rep = k_voisins[0]
    for t in k_voisins:
        if k_voisins.count(t) > k_voisins.count(rep):
            rep = t
    return rep

def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    t = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(t, k))

def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    d = 0
    for t in tab_descripteur:
        d = d + abs(float(enreg_b[t]) - float(enreg_a[t]))
    return d

def trier_puis_extraire_insertion(tab_distance, k):
    rep = sorted(tab_distance[:k], key = clef_tri)
    for t in tab_distance[k:]:
        rep.append(t)
        j = k
        while j > 0 and rep[j-1][0] > t[0]:
            rep[j] = rep[j-1]
        j = j - 1
        rep[j+1] = t
        rep.pop()
    return [t[1] for t in rep]

def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    t = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(t, k))

rues = charger_fichier_entete('./datas/nettoyage.csv')
print(etiquetage_knn(rues, {'x': 30, 'y': 43}, 'nettoyage', ['x', 'y'], 3, distance_manhattan))
# celui la est super long, je crois que l'ordi rame
print(etiquetage_knn_insertion(rues, {'x': 30, 'y': 43}, 'nettoyage', ['x', 'y'], 3, distance_manhattan))
