"""Crocodile ou alligator ?

Remplace chaque ... par ton code. Garde les noms des fonctions et de leurs paramètres.
"""

import math
import random

from donnees_crocodiles import animaux


def separer(animaux):
    """Renvoie deux listes, (apprentissage, test) : 66 % et 34 % des animaux, tirés au hasard."""
    ...


def distance_euclidienne(a, b):
    """Renvoie la distance à vol d'oiseau entre deux animaux, selon 'gueule' et 'taille'."""
    ...


def distance_manhattan(a, b):
    """Renvoie la somme des écarts de 'gueule' et de 'taille', en valeur absolue."""
    ...


def calculer_paires(animal, apprentissage, distance):
    """Renvoie une paire (distance à animal, espèce) pour chaque animal d'apprentissage."""
    ...


def k_plus_proches(paires, k):
    """Renvoie les k paires de plus petite distance, en commençant par la plus proche."""
    ...


def k_plus_proches_lineaire(animal, apprentissage, k, distance):
    """Renvoie les paires des k plus proches voisins d'animal, à un coût linéaire pour k fixé."""
    ...


def espece_majoritaire(voisins):
    """Renvoie l'espèce la plus fréquente dans une liste de paires (distance, espèce)."""
    ...


# Écris tes essais ici.
print(len(animaux), "animaux, par exemple :", animaux[0])
