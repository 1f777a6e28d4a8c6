"""Quel poste au rugby ?

Remplace chaque ... par ton code. Garde les noms des fonctions et de leurs paramètres.
"""

import csv
import math

try:
    import matplotlib.pyplot as plt
except ImportError:
    print("Il faudra installer matplotlib pour les deux graphiques.")

NOUVEAU = {"taille": 189, "masse": 102}
FAMILLES = {
    "Pilier": "Avants",
    "Talonneur": "Avants",
    "2ème_ligne": "Avants",
    "3ème_ligne": "Avants",
    "Mêlée": "Charnière",
    "Ouverture": "Charnière",
    "Centre": "Arrières",
    "Ailier": "Arrières",
    "Arrière": "Arrières",
}


def charger_joueurs(nom_fichier):
    """Renvoie une liste de dictionnaires de clés 'poste', 'taille' et 'masse'."""
    ...


def compter_postes(joueurs):
    """Renvoie le dictionnaire {poste: nombre de joueurs}."""
    ...


def regrouper(joueurs, familles):
    """Renvoie des copies des joueurs, dont le poste est remplacé par sa famille."""
    ...


def afficher_joueurs(joueurs):
    """Dessine la masse selon la taille, avec une couleur par poste et un nom par axe."""
    ...


def bornes(joueurs):
    """Renvoie {'taille': (mini, maxi), 'masse': (mini, maxi)}."""
    ...


def normaliser(joueur, limites):
    """Renvoie une copie du joueur, où chaque minimum devient 0 et chaque maximum 1."""
    ...


def distance(a, b):
    """Renvoie la distance euclidienne, selon la taille et la masse."""
    ...


def plus_proches_voisins(joueurs, cible, k):
    """Renvoie les k joueurs les plus proches de cible, le plus proche en premier."""
    ...


def afficher_voisins(voisins, cible):
    """Trace avec plt.plot un segment de cible à chaque voisin."""
    ...


def poste_majoritaire(voisins):
    """Renvoie le poste le plus fréquent."""
    ...


def predire_poste(joueurs, cible, k):
    """Normalise les joueurs et la cible, puis fait voter les k plus proches."""
    ...


def effet_de_k(joueurs, cible, valeurs_k):
    """Renvoie le dictionnaire {k: poste prédit}."""
    ...


def validation_croisee(joueurs, k):
    """Renvoie la part des joueurs dont le poste est retrouvé à partir des autres."""
    ...


def meilleur_k(joueurs, valeurs_k):
    """Renvoie la valeur de k dont la validation croisée est la meilleure."""
    ...


def equilibrer(joueurs):
    """Renvoie une liste qui garde, à chaque poste, l'effectif du poste le plus rare."""
    ...


# Des essais : retire les # au fur et à mesure.
# joueurs = charger_joueurs("datas/rugby.csv")
# afficher_joueurs(regrouper(joueurs, FAMILLES))
# plt.legend()
# plt.show()
# afficher_voisins(plus_proches_voisins(joueurs, NOUVEAU, 9), NOUVEAU)
# plt.show()
# print(effet_de_k(joueurs, NOUVEAU, [1, 3, 9, len(joueurs)]))
# print(meilleur_k(joueurs, [1, 3, 9, 15, 45]))

print("Le fichier s'est exécuté jusqu'au bout.")

# Réponds en commentaires, sous chaque question.

# Question 1 : pourquoi normaliser avant de mesurer des distances ?

# Question 2 : que risque-t-on avec un k très petit, puis très grand ? Que change equilibrer ?

# Question 3 : la méthode convient-elle aussi bien à datas/football.csv ? Pourquoi ?
