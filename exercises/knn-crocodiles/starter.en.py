"""Crocodile or alligator?

Replace each ... with your code. Keep the names of the functions and of their parameters.
"""

import math
import random

from donnees_crocodiles import animaux


def separer(animaux):
    """Return two lists, (training, test): 66% and 34% of the animals, drawn at random."""
    ...


def distance_euclidienne(a, b):
    """Return the straight-line distance between two animals, on 'gueule' and 'taille'."""
    ...


def distance_manhattan(a, b):
    """Return the sum of the absolute gaps in 'gueule' and in 'taille'."""
    ...


def calculer_paires(animal, apprentissage, distance):
    """Return one (distance to animal, species) pair for each animal in apprentissage."""
    ...


def k_plus_proches(paires, k):
    """Return the k pairs with the smallest distances, nearest first."""
    ...


def k_plus_proches_lineaire(animal, apprentissage, k, distance):
    """Return the pairs of the k nearest neighbours of animal, at a linear cost for a fixed k."""
    ...


def espece_majoritaire(voisins):
    """Return the commonest species in a list of (distance, species) pairs."""
    ...


# Write your own trials here.
print(len(animaux), "animals, such as:", animaux[0])
