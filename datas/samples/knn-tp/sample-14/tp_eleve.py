# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    acc = 0
    for c in tab_descripteur:
        acc += (float(enreg_a[c]) - float(enreg_b[c])) ** 2
    return round(math.sqrt(acc), ndigits=3)


def test_euclide():
    assert distance_euclidienne({"a": "1", "b": "1"}, {"a": "4", "b": "5"}, ["a", "b"]) == 5.0
    print("euclide ok")


test_euclide()


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    def couple(ligne):
        return (distance(ligne, nouveau, tab_descripteur), ligne[etiquette])

    return list(map(couple, table))


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    ordre = sorted(range(len(tab_distance)), key=lambda i: tab_distance[i][0])
    return [tab_distance[i][1] for i in ordre[:k]]


# premier essai, ne marche que s'il y a plus de la moitié des voix
def element_majoritaire(k_voisins):
    for v in k_voisins:
        if k_voisins.count(v) > len(k_voisins) / 2:
            return v


# version corrigée
def element_majoritaire(k_voisins):
    return sorted(k_voisins, key=k_voisins.count, reverse=True)[0]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    td = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(td, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    acc = 0
    for c in tab_descripteur:
        acc += abs(float(enreg_a[c]) - float(enreg_b[c]))
    return int(acc)


def trier_puis_extraire_insertion(tab_distance, k):
    kv = sorted(tab_distance[:k], key=clef_tri)
    for c in tab_distance[k:]:
        for i, voisin in enumerate(kv):
            if voisin[0] > c[0]:
                kv = kv[:i] + [c] + kv[i:-1]
                break
    return [voisin[1] for voisin in kv]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    td = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(td, k))


def test_les_deux_methodes():
    for essai in range(20):
        t = [(random.random(), random.choice("ABC")) for i in range(30)]
        assert trier_puis_extraire(t, 4) == trier_puis_extraire_insertion(t, 4)
    print("insertion ok")


test_les_deux_methodes()
# je ne comprends pas pourquoi celui-là ne passe pas
assert distance_euclidienne({"a": "0", "b": "0"}, {"a": "1", "b": "1"}, ["a", "b"]) == math.sqrt(2)
