"""The standard library does the work. Neighbours carry their distance, and votes tie by name."""

import csv
import heapq
import math
import random
import statistics
from collections import Counter
from operator import itemgetter
from pathlib import Path

from matplotlib import pyplot

gabarit = itemgetter("taille", "masse")


def charger_joueurs(nom_fichier):
    _, *lignes = csv.reader(Path(nom_fichier).read_text("utf-8").splitlines(), delimiter=";")
    return [{"masse": int(m), "taille": int(t), "poste": p} for _, p, _, t, m in lignes]


def regrouper(joueurs, familles):
    return [dict(joueur, poste=familles[joueur["poste"]]) for joueur in joueurs]


def afficher_joueurs(joueurs):
    postes = sorted(compter_postes(joueurs))
    _, axes = pyplot.subplots()
    couleurs = [postes.index(joueur["poste"]) for joueur in joueurs]
    axes.scatter(*zip(*map(gabarit, joueurs), strict=True), c=couleurs)
    axes.set(xlabel="cm", ylabel="kg")


def bornes(joueurs):
    tailles, masses = map(sorted, zip(*map(gabarit, joueurs), strict=True))
    return {"masse": (masses[0], masses[-1]), "taille": (tailles[0], tailles[-1])}


def normaliser(joueur, limites):
    return joueur | {m: b - a and (joueur[m] - a) / (b - a) for m, (a, b) in limites.items()}


def distance(a, b):
    return math.dist(gabarit(a), gabarit(b))


def plus_proches_voisins(joueurs, cible, k):
    mesures = [dict(joueur, distance=distance(cible, joueur)) for joueur in joueurs]
    return heapq.nsmallest(k, mesures, key=itemgetter("distance", "poste"))


def afficher_voisins(voisins, cible):
    etoile = [gabarit(joueur) for voisin in voisins for joueur in (cible, voisin)]
    pyplot.plot(*zip(*etoile, strict=True), marker="o")


def compter_postes(joueurs):
    return Counter(map(itemgetter("poste"), joueurs))


def poste_majoritaire(voisins):
    return min(statistics.multimode(voisin["poste"] for voisin in voisins))


def effet_de_k(joueurs, cible, valeurs_k):
    limites = bornes(joueurs)
    table = [normaliser(joueur, limites) for joueur in joueurs]
    classes = plus_proches_voisins(table, normaliser(cible, limites), max(valeurs_k))
    return {k: poste_majoritaire(classes[:k]) for k in valeurs_k}


def predire_poste(joueurs, cible, k):
    return effet_de_k(joueurs, cible, [k])[k]


def validation_croisee(joueurs, k):
    return statistics.fmean(
        predire_poste([j for j in joueurs if j is not cible], cible, k) == cible["poste"]
        for cible in joueurs
    )


def meilleur_k(joueurs, valeurs_k):
    return max((validation_croisee(joueurs, k), k) for k in valeurs_k)[1]


def equilibrer(joueurs):
    groupes = [[j for j in joueurs if j["poste"] == poste] for poste in compter_postes(joueurs)]
    quota = min(map(len, groupes))
    return [joueur for groupe in groupes for joueur in random.sample(groupe, quota)]
