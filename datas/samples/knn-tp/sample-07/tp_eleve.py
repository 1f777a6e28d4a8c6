# Sample written by a model: not a real pupil's work.
import math
import time

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    point_a = [float(enreg_a[d]) for d in tab_descripteur]
    point_b = [float(enreg_b[d]) for d in tab_descripteur]
    return round(math.dist(point_a, point_b), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    distances = [distance(e, nouveau, tab_descripteur) for e in table]
    noms = [e[etiquette] for e in table]
    return list(zip(distances, noms))


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    premiers = sorted(tab_distance, key=clef_tri)[:k]
    return [p[1] for p in premiers]


def element_majoritaire(k_voisins):
    bilan = [(k_voisins.count(nom), nom) for nom in set(k_voisins)]
    return max(bilan)[1]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    mesures = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(mesures, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    return sum([abs(float(enreg_a[d]) - float(enreg_b[d])) for d in tab_descripteur])


def trier_puis_extraire_insertion(tab_distance, k):
    premiers = sorted(tab_distance[:k])
    for n in range(k, len(tab_distance)):
        premiers.append(tab_distance[n])
        for j in range(k, 0, -1):
            if premiers[j] >= premiers[j - 1]:
                break
            premiers[j], premiers[j - 1] = premiers[j - 1], premiers[j]
        premiers.pop(-1)
    return [p[1] for p in premiers]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    mesures = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(mesures, k))


def chrono(fonction, taille):
    generer_fichier_aleatoire(taille, 100, "hasard.csv")
    ville = charger_fichier_entete("hasard.csv")
    depart = time.perf_counter()
    fonction(ville, {"x": 50, "y": 50}, "nettoyage", ["x", "y"], 5, distance_manhattan)
    return time.perf_counter() - depart


# attention ça met quelques secondes
tailles = [100, 1000, 10000, 100000, 500000]
plt.plot(tailles, [chrono(etiquetage_knn, n) for n in tailles], label="tri")
plt.plot(tailles, [chrono(etiquetage_knn_insertion, n) for n in tailles], label="insertion")
plt.legend()
plt.show()
