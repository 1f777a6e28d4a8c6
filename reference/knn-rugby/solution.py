"""Which position for a rugby player? The reference solution."""

import csv
import math
from collections import Counter

import matplotlib.pyplot as plt

MESURES = ("taille", "masse")


def charger_joueurs(nom_fichier):
    with open(nom_fichier, encoding="utf-8", newline="") as fichier:
        return [
            {"poste": j["Poste"], "taille": int(j["Taille (cm)"]), "masse": int(j["Masse (kg)"])}
            for j in csv.DictReader(fichier, delimiter=";")
        ]


def regrouper(joueurs, familles):
    return [joueur | {"poste": familles[joueur["poste"]]} for joueur in joueurs]


def afficher_joueurs(joueurs):
    for poste in compter_postes(joueurs):
        groupe = [joueur for joueur in joueurs if joueur["poste"] == poste]
        plt.scatter([j["taille"] for j in groupe], [j["masse"] for j in groupe], label=poste)
    plt.xlabel("Taille (cm)")
    plt.ylabel("Masse (kg)")


def bornes(joueurs):
    return {m: (min(j[m] for j in joueurs), max(j[m] for j in joueurs)) for m in MESURES}


def normaliser(joueur, limites):
    copie = dict(joueur)
    for mesure, (mini, maxi) in limites.items():
        copie[mesure] = (joueur[mesure] - mini) / (maxi - mini) if maxi != mini else 0
    return copie


def distance(a, b):
    return math.sqrt((a["taille"] - b["taille"]) ** 2 + (a["masse"] - b["masse"]) ** 2)


def plus_proches_voisins(joueurs, cible, k):
    return sorted(joueurs, key=lambda joueur: distance(joueur, cible))[:k]


def afficher_voisins(voisins, cible):
    for voisin in voisins:
        plt.plot([cible["taille"], voisin["taille"]], [cible["masse"], voisin["masse"]], "o-")


def compter_postes(joueurs):
    return dict(Counter(joueur["poste"] for joueur in joueurs))


def poste_majoritaire(voisins):
    effectifs = compter_postes(voisins)
    return max(effectifs, key=effectifs.get)


def predire_poste(joueurs, cible, k):
    limites = bornes(joueurs)
    normalises = [normaliser(joueur, limites) for joueur in joueurs]
    return poste_majoritaire(plus_proches_voisins(normalises, normaliser(cible, limites), k))


def effet_de_k(joueurs, cible, valeurs_k):
    return {k: predire_poste(joueurs, cible, k) for k in valeurs_k}


def validation_croisee(joueurs, k):
    reussites = 0
    for i, joueur in enumerate(joueurs):
        if predire_poste(joueurs[:i] + joueurs[i + 1 :], joueur, k) == joueur["poste"]:
            reussites += 1
    return reussites / len(joueurs)


def meilleur_k(joueurs, valeurs_k):
    return max(valeurs_k, key=lambda k: validation_croisee(joueurs, k))


def equilibrer(joueurs):
    effectifs = compter_postes(joueurs)
    gardes = []
    for poste in effectifs:
        gardes += [j for j in joueurs if j["poste"] == poste][: min(effectifs.values())]
    return gardes
