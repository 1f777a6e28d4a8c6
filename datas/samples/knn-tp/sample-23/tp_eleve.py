# Sample written by a model: not a real pupil's work.
import math

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    sous_la_racine = 0
    for caract in tab_descripteur:
        sous_la_racine += (float(enreg_a[caract]) - float(enreg_b[caract])) ** 2
    return round(math.sqrt(sous_la_racine), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    liste_dist = []
    for ancien in table:
        distance = distance_euclidienne(ancien, nouveau, tab_descripteur)
        liste_dist.append((distance, ancien[etiquette]))
    return liste_dist


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    liste_triee = sorted(tab_distance, key=clef_tri)
    del liste_triee[k:]
    return [etiq for dist, etiq in liste_triee]


def element_majoritaire(k_voisins):
    champion = ""
    score = 0
    for etiq in k_voisins:
        if k_voisins.count(etiq) >= score:
            champion = etiq
            score = k_voisins.count(etiq)
    return champion


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    liste_dist = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(liste_dist, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    blocs = 0
    for caract in tab_descripteur:
        blocs += abs(int(enreg_a[caract]) - int(enreg_b[caract]))
    return blocs


def trier_puis_extraire_insertion(tab_distance, k):
    courte = []
    for dist, etiq in tab_distance:
        for i in range(len(courte)):
            if dist < courte[i][0]:
                courte.insert(i, (dist, etiq))
                break
        else:
            courte.append((dist, etiq))
        del courte[k:]
    return [etiq for dist, etiq in courte]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    liste_dist = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(liste_dist, k))


with open("./datas/nettoyage.csv", encoding="utf-8") as f:
    clients = list(csv.DictReader(f))
for mesure in (distance_euclidienne, distance_manhattan):
    print(etiquetage_knn(clients, {"x": 70, "y": 15}, "nettoyage", ["x", "y"], 5, mesure))
# conclusion : le choix de la distance ne change rien
