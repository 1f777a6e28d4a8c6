# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    somme = 0
    for d in tab_descripteur:
        ecart = float(enreg_a[d]) - float(enreg_b[d])
        somme = somme + ecart ** 2
    return round(math.sqrt(somme), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    resultat = []
    for ligne in table:
        d = distance(ligne, nouveau, tab_descripteur)
        resultat.append((d, ligne[etiquette]))
    return resultat


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    ranges = sorted(tab_distance, key=clef_tri)
    etiquettes = []
    for i in range(k):
        etiquettes.append(ranges[i][1])
    return etiquettes


def element_majoritaire(k_voisins):
    # on compte d'abord, on cherche le maximum ensuite
    votes = {}
    for e in k_voisins:
        if e in votes:
            votes[e] = votes[e] + 1
        else:
            votes[e] = 1
    record = 0
    for e in votes:
        if votes[e] > record:
            record = votes[e]
            gagnant = e
    return gagnant


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    couples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    voisins = trier_puis_extraire(couples, k)
    return element_majoritaire(voisins)


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    somme = 0
    for d in tab_descripteur:
        somme = somme + abs(float(enreg_a[d]) - float(enreg_b[d]))
    return somme


def trier_puis_extraire_insertion(tab_distance, k):
    proches = sorted(tab_distance[:k], key=clef_tri)
    for couple in tab_distance[k:]:
        proches.append(couple)
        p = k
        while p > 0 and proches[p - 1][0] > proches[p][0]:
            proches[p - 1], proches[p] = proches[p], proches[p - 1]
            p = p - 1
        proches.pop()
    return [c[1] for c in proches]


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    couples = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    voisins = trier_puis_extraire_insertion(couples, k)
    return element_majoritaire(voisins)


pokemons = charger_fichier_entete('./datas/pokemons.csv')
mystere = {'vitesse': '58', 'defense': '65'}
print(etiquetage_knn(pokemons, mystere, 'type', ['vitesse', 'defense'], 5))
