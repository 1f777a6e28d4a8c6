"""The sorting hat: the reference solution."""

import csv
import math
from collections import Counter

QUALITES = ["Courage", "Ambition", "Intelligence", "Good"]


def charger_table(nom_fichier):
    with open(nom_fichier, encoding="utf-8", newline="") as fichier:
        return list(csv.DictReader(fichier, delimiter=";"))


def joindre(personnages, caracteristiques):
    maisons = {personnage["Name"]: personnage["House"] for personnage in personnages}
    return [
        {"Name": ligne["Name"], "House": maisons[ligne["Name"]]}
        | {qualite: int(ligne[qualite]) for qualite in QUALITES}
        for ligne in caracteristiques
        if maisons.get(ligne["Name"])
    ]


def distance(a, b):
    return math.sqrt(sum((a[qualite] - b[qualite]) ** 2 for qualite in QUALITES))


def plus_proches_voisins(table, profil, k):
    return sorted(table, key=lambda personnage: distance(personnage, profil))[:k]


def maison_majoritaire(voisins):
    voix = Counter(voisin["House"] for voisin in voisins)
    return max(voix, key=voix.get)


def choixpeau(table, profil, k):
    return maison_majoritaire(plus_proches_voisins(table, profil, k))
