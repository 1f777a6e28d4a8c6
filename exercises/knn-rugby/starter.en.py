"""Which rugby position?

Replace each ... with your code. Keep the names of the functions and of their parameters.
"""

import csv
import math

try:
    import matplotlib.pyplot as plt
except ImportError:
    print("You will need to install matplotlib for the two plots.")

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
    """Return a list of dictionaries with the keys 'poste', 'taille' and 'masse'."""
    ...


def compter_postes(joueurs):
    """Return the dictionary {position: number of players}."""
    ...


def regrouper(joueurs, familles):
    """Return copies of the players, with each position replaced by its family."""
    ...


def afficher_joueurs(joueurs):
    """Draw mass against height, with one colour per position and a name on each axis."""
    ...


def bornes(joueurs):
    """Return {'taille': (minimum, maximum), 'masse': (minimum, maximum)}."""
    ...


def normaliser(joueur, limites):
    """Return a copy of the player, scaled so that each minimum is 0 and each maximum 1."""
    ...


def distance(a, b):
    """Return the Euclidean distance, by height and mass."""
    ...


def plus_proches_voisins(joueurs, cible, k):
    """Return the k players nearest to cible, nearest first."""
    ...


def afficher_voisins(voisins, cible):
    """Draw a segment from cible to each neighbour with plt.plot."""
    ...


def poste_majoritaire(voisins):
    """Return the commonest position."""
    ...


def predire_poste(joueurs, cible, k):
    """Scale the players and the target, then let the k nearest vote."""
    ...


def effet_de_k(joueurs, cible, valeurs_k):
    """Return the dictionary {k: predicted position}."""
    ...


def validation_croisee(joueurs, k):
    """Return the share of players whose position is found from the others."""
    ...


def meilleur_k(joueurs, valeurs_k):
    """Return the value of k with the best cross-validation."""
    ...


def equilibrer(joueurs):
    """Return a list that keeps, in each position, as many players as the rarest has."""
    ...


# Trials: remove the # signs as you go.
# joueurs = charger_joueurs("datas/rugby.csv")
# afficher_joueurs(regrouper(joueurs, FAMILLES))
# plt.legend()
# plt.show()
# afficher_voisins(plus_proches_voisins(joueurs, NOUVEAU, 9), NOUVEAU)
# plt.show()
# print(effet_de_k(joueurs, NOUVEAU, [1, 3, 9, len(joueurs)]))
# print(meilleur_k(joueurs, [1, 3, 9, 15, 45]))

print("The file ran to its end.")

# Answer in comments, under each question.

# Question 1: why scale before measuring distances?

# Question 2: what is the risk with a very small k, or a very large one? What does equilibrer do?

# Question 3: does the method suit datas/football.csv as well? Why?
