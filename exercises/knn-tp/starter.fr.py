"""TP : les k plus proches voisins.

Remplace chaque ... par ton code. Garde les noms des fonctions et de leurs paramètres.
"""

import math
import random
import time

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    """Renvoie la distance à vol d'oiseau entre deux enregistrements, arrondie à 3 décimales.

    Seules les clés citées dans tab_descripteur comptent. Les valeurs arrivent sous forme de
    chaînes, comme '1.5'.
    """
    # À toi d'écrire cette fonction.
    ...


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    """Renvoie une liste de tuples (distance à nouveau, étiquette), dans l'ordre de table.

    distance est la fonction à appeler pour mesurer ; etiquette est le nom de la colonne qui
    contient les étiquettes.
    """
    # À toi d'écrire cette fonction.
    ...


def clef_tri(couple):
    """Fonction fournie : donne la distance d'un couple (distance, étiquette)."""
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    """Renvoie les étiquettes des k couples les plus proches, en commençant par le plus proche.

    À distance égale, l'ordre de tab_distance est conservé. k va de 1 à len(tab_distance).
    """
    # À toi d'écrire cette fonction.
    ...


def element_majoritaire(k_voisins):
    """Renvoie l'étiquette la plus fréquente de la liste k_voisins, qui n'est pas vide.

    Si plusieurs étiquettes sont en tête, n'importe laquelle d'entre elles convient.
    """
    # À toi d'écrire cette fonction.
    ...


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    """Renvoie l'étiquette qu'élisent les k enregistrements de table les plus proches de nouveau.

    La proximité se mesure avec la fonction distance, sur les clés de tab_descripteur.
    """
    # À toi d'écrire cette fonction.
    ...


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    """Renvoie la somme des écarts, en valeur absolue, sur les clés de tab_descripteur.

    Les coordonnées sont entières, données sous la forme '30' ou 30.
    """
    # À toi d'écrire cette fonction.
    ...


def trier_puis_extraire_insertion(tab_distance, k):
    """Renvoie les étiquettes des k couples les plus proches, en commençant par le plus proche.

    Pour k fixé, le coût doit être linéaire : ne trie pas toute la liste et n'appelle pas
    trier_puis_extraire. À distance égale, l'ordre est libre.
    """
    # À toi d'écrire cette fonction.
    ...


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    """Prédit l'étiquette de nouveau, comme etiquetage_knn, mais à un coût linéaire.

    N'appelle ni etiquetage_knn ni trier_puis_extraire.
    """
    # À toi d'écrire cette fonction.
    ...


# Réponse A :
#

# 10. Charge les iris.
table_iris = ...
iris_a_etiqueter = {
    "longueur_sepale": "5.7",
    "largeur_sepale": "3.5",
    "longueur_petale": "4.8",
    "largeur_petale": "0.2",
}

# 11 et 12. Écris ici les graphiques, puis les prédictions pour k de 1 à 20.


# Réponse B :
#

# Réponse C :
#

table_nettoyage = charger_fichier_entete("./datas/nettoyage.csv")
nouveau_client = {"x": 30, "y": 43}

# 13. Affiche ici les prédictions pour nouveau_client, pour k de 1 à 10.


# 14. Deux listes de trois durées, en millisecondes.
temps_n_log_n = ...
temps_lineaire = ...

# Réponse D :
#


def mesure_temps(fonction_etiquetage, k):
    # 15. Fonction fournie : remplace ce commentaire par une docstring.
    temps_precedent = None
    for taille in [100, 1000, 10000, 100000]:
        table = [
            {"x": random.randint(0, 100), "y": random.randint(0, 100), "nettoyage": nom}
            for nom in random.choices(["jules", "paul"], k=taille)
        ]
        debut = time.perf_counter()
        fonction_etiquetage(table, {"x": 30, "y": 43}, "nettoyage", ["x", "y"], k)
        temps = time.perf_counter() - debut
        ratio = round(temps / temps_precedent, 1) if temps_precedent else None
        print(f"n = {taille:>6}   t = {temps:.5f} s   ratio = {ratio}")
        temps_precedent = temps


# Réponse E :
#


def influence_k(nb_clients, cote_ville):
    """Fonction fournie : tire une ville au hasard et trace ses prédictions, pour k de 1 à 10."""
    generer_fichier_aleatoire(nb_clients, cote_ville, "ville.csv")
    clients = charger_fichier_entete("ville.csv")
    rues = range(cote_ville + 1)

    def predire(x, y, k):
        immeuble = {"x": x, "y": y}
        return etiquetage_knn(clients, immeuble, "nettoyage", ["x", "y"], k, distance_manhattan)

    cartes = {}
    for k in range(1, min(10, nb_clients) + 1):
        cartes[k] = [[predire(x, y, k) for x in rues] for y in rues]
    afficher_cartes(cartes, clients, "influence_k.png")


# Réponse F :
#

# Écris tes essais ici.
