"""Projet : le Choixpeau.

Remplace chaque ... par ton code. Garde les noms des fonctions et de leurs paramètres.
"""

import csv
import math

QUALITES = ["Courage", "Ambition", "Intelligence", "Good"]


def charger_table(nom_fichier):
    """Renvoie les lignes du fichier : une liste de dictionnaires de chaînes."""
    ...


def joindre(personnages, caracteristiques):
    """Renvoie les personnages qui ont une maison et des notes, converties en nombres."""
    ...


def distance(a, b):
    """Renvoie la distance euclidienne, selon les quatre qualités."""
    ...


def plus_proches_voisins(table, profil, k):
    """Renvoie les k personnages les plus proches de profil, le plus proche en premier."""
    ...


def maison_majoritaire(voisins):
    """Renvoie la maison la plus fréquente."""
    ...


def choixpeau(table, profil, k):
    """Renvoie la maison que choisissent les k plus proches voisins de profil."""
    ...


if __name__ == "__main__":
    # Écris ici ton dialogue : demande un profil, puis annonce les voisins et la maison.
    print("Bienvenue sous le Choixpeau !")
