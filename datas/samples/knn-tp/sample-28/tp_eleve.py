# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *

# J'ai manqué la deuxième séance, je me suis arrêtée au vote.


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    valeurs = []
    for d in tab_descripteur:
        va = float(enreg_a[d])
        vb = float(enreg_b[d])
        valeurs.append((va - vb) ** 2)
    return round(math.sqrt(sum(valeurs)), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    valeurs = []
    for p in table:
        dist = distance(p, nouveau, tab_descripteur)
        valeurs.append((dist, p[etiquette]))
    return valeurs


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    valeurs = sorted(tab_distance, key=clef_tri)
    types = []
    for i in range(k):
        dist, t = valeurs[i]
        types.append(t)
    return types


def element_majoritaire(k_voisins):
    dico = {}
    for t in k_voisins:
        dico[t] = 0
    for t in k_voisins:
        dico[t] += 1
    # for t in dico:
    #     if dico[t] > ???
    print(dico)


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    # À toi d'écrire cette fonction.
    ...


pok = charger_fichier_entete("./datas/pokemons.csv")
for p in pok:
    print(p["nom"], p["type"])

test = table_distance_nouveau(pok, pok[3], distance_euclidienne, "type", ["vie", "defense"])
print(trier_puis_extraire(test, 6))
element_majoritaire(trier_puis_extraire(test, 6))
