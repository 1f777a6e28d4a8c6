"""TD : les k plus proches voisins, à la main.

Remplace chaque ... par ta réponse. Rédige en commentaires, sous les lignes « Réponse ».
"""

import math

from donnees_td import ALIENS, ATTRIBUTS_ALIEN, STATISTIQUES, V1, V2

# Exercice 1 : deux numéros de classe.
classe_k1 = ...
classe_k3 = ...

# Réponse 1 :
#


# Exercice 2 : une liste de deux lettres, comme ["A", "B"].
voisins_de_p = ...


# Exercice 3 : trois classes, comme ("C1", "C1", "C1").
classes_de_a = ...


# Exercice 4 : la liste des couleurs des points 1 à 8, puis trois couleurs.
couleurs_des_points = ...
couleur_k1 = ...
couleur_k3 = ...
couleur_ponderee = ...

# Réponse 4 :
#


def vote_pondere(voisins):
    """Renvoie la couleur qui a le plus grand total de poids 1/d².

    voisins est une liste de couples (distance, couleur). Un voisin à distance 0 l'emporte.
    """
    ...


# Exercice 5
def distance_aliens(a, b):
    """Renvoie ta distance entre deux extraterrestres, sans tenir compte de 'belliqueux'."""
    ...


# Réponse 5 :
#


# Exercice 6
def distance_votants(a, b):
    """Renvoie ta distance entre deux votants, sur leurs six attributs."""
    ...


distance_v1_v2 = ...

# Réponse 6 :
#
