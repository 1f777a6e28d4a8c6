# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *

POKEDEX = charger_fichier_entete("./datas/pokemons.csv")
STATS = ["vie", "attaque", "defense", "vitesse"]


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    res = 0
    for stat in tab_descripteur:
        res += abs(float(enreg_a[stat]) - float(enreg_b[stat])) ** 2
    return round(res ** (1 / 2), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    res = []
    for poke in table:
        res.append(tuple([distance(poke, nouveau, tab_descripteur), poke[etiquette]]))
    return res


def trier_puis_extraire(tab_distance, k):
    # j'ajoute le numéro de ligne pour départager
    numerotes = sorted((c[0], numero, c[1]) for numero, c in enumerate(tab_distance))
    return [triplet[2] for triplet in numerotes[:k]]


def element_majoritaire(k_voisins):
    maxi = max(k_voisins.count(v) for v in k_voisins)
    for v in k_voisins:
        if k_voisins.count(v) == maxi:
            return v  # en cas d'égalité c'est le plus proche qui gagne


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    res = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    res = trier_puis_extraire(res, k)
    res = element_majoritaire(res)
    return res


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    res = 0
    for stat in tab_descripteur:
        res += abs(int(enreg_a[stat]) - int(enreg_b[stat]))
    return res


def trier_puis_extraire_insertion(tab_distance, k):
    equipe = []
    for candidat in tab_distance:
        devant = [c for c in equipe if c[0] <= candidat[0]]
        derriere = [c for c in equipe if c[0] > candidat[0]]
        equipe = devant + [candidat] + derriere
        if len(equipe) == k + 1:
            equipe = equipe[:-1]
    return [c[1] for c in equipe]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    res = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    res = trier_puis_extraire_insertion(res, k)
    res = element_majoritaire(res)
    return res


while True:
    choix = input("1 : deviner un type, q : quitter > ")
    if choix == "q":
        break
    creature = {}
    for s in STATS:
        creature[s] = input(s + " ? ")
    print("Je pense au type", etiquetage_knn(POKEDEX, creature, "type", STATS, 7))
