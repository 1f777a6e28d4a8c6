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

# Réponse A :
# Dans datas il y a iris.csv, nettoyage.csv et pokemons.csv. L'import sert à utiliser toutes les
# fonctions de utilitaires_knn.py sans écrire le nom du module devant.

table_iris = charger_fichier_entete('./datas/iris.csv')
iris_a_etiqueter = {'longueur_sepale': '5.7', 'largeur_sepale': '3.5',
                    'longueur_petale': '4.8', 'largeur_petale': '0.2'}

deux = ['longueur_sepale', 'longueur_petale']
afficher_donnees_point(deux, 'espece', table_iris, [5.7, 4.8], 'iris-2d.png')
for k in range(1, 21):
    print('k =', k, ':', etiquetage_knn(table_iris, iris_a_etiqueter, 'espece', deux, k))

# Réponse B :
# Les setosa sont à part mais les deux autres se touchent, et la croix est pile à la frontière.
# On trouve virginica puis versicolor quand k grandit. Il faudrait un descripteur de plus.

trois = ['longueur_sepale', 'longueur_petale', 'largeur_sepale']
afficher_donnees_point(trois, 'espece', table_iris, [5.7, 4.8, 3.5], 'iris-3d.png')
for k in range(1, 21):
    print('k =', k, ':', etiquetage_knn(table_iris, iris_a_etiqueter, 'espece', trois, k))

# Réponse C :
# Maintenant c'est versicolor pour tous les k, donc on a plus confiance.

table_nettoyage = charger_fichier_entete('./datas/nettoyage.csv')
nouveau_client = {'x': 30, 'y': 43}
for k in range(1, 11):
    prediction = etiquetage_knn(table_nettoyage, nouveau_client, 'nettoyage', ['x', 'y'], k, distance_manhattan)
    print('k =', k, ':', prediction)

temps_n_log_n = [300, 50000, 600000]
temps_lineaire = [200, 20000, 200000]

# Réponse D :
# Au début le linéaire est plus lent, mais pour un million il met 200 s au lieu de 600 s.

import time


def mesure_temps(fonction_etiquetage, k):
    """Chronomètre fonction_etiquetage avec k voisins sur des tables de plus en plus grandes.
    Affiche la taille, le temps et le rapport avec le temps d'avant. Ne renvoie rien."""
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
# Le ratio vaut à peu près 10 quand la taille est multipliée par 10 : c'est linéaire.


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
# Avec k = 1 il y a plein de petites zones. Avec k = 10 il reste deux ou trois grandes zones.
