"""Project: the sorting hat.

Replace each ... with your code. Keep the names of the functions and of their parameters.
"""

import csv
import math

QUALITES = ["Courage", "Ambition", "Intelligence", "Good"]


def charger_table(nom_fichier):
    """Return the file's rows: a list of dictionaries of strings."""
    ...


def joindre(personnages, caracteristiques):
    """Return the characters who have a house and marks, with the marks as numbers."""
    ...


def distance(a, b):
    """Return the Euclidean distance, by the four traits."""
    ...


def plus_proches_voisins(table, profil, k):
    """Return the k characters nearest to profil, nearest first."""
    ...


def maison_majoritaire(voisins):
    """Return the commonest house."""
    ...


def choixpeau(table, profil, k):
    """Return the house that the k nearest neighbours of profil choose."""
    ...


if __name__ == "__main__":
    # Write your dialogue here: ask for a profile, then announce the neighbours and the house.
    print("Welcome to the sorting hat!")
