"""The standard library does the work, and ties go by alphabetical order."""

import csv
import heapq
import math
import statistics
from operator import itemgetter
from pathlib import Path

notes = itemgetter("Courage", "Ambition", "Intelligence", "Good")


def charger_table(nom_fichier):
    return [*csv.DictReader(Path(nom_fichier).read_text("utf-8").splitlines(), delimiter=";")]


def joindre(personnages, caracteristiques):
    par_nom = {
        ligne["Name"]: {cle: float(texte) for cle, texte in ligne.items() if cle != "Name"}
        for ligne in caracteristiques
    }
    connus = (p for p in personnages if p["House"] and p["Name"] in par_nom)
    return sorted((p | par_nom[p["Name"]] for p in connus), key=itemgetter("Name"))


def distance(a, b):
    return math.dist(notes(a), notes(b))


def plus_proches_voisins(table, profil, k):
    return heapq.nsmallest(k, table, key=lambda p: (distance(profil, p), p["Name"]))


def maison_majoritaire(voisins):
    return min(statistics.multimode(map(itemgetter("House"), voisins)))


def choixpeau(table, profil, k=5):
    return maison_majoritaire(plus_proches_voisins(table, profil, k))
