"""Worksheet: k nearest neighbours by hand.

Replace each ... with your answer. Write your reasons as comments, under the "Answer" lines.
"""

import math

from donnees_td import ALIENS, ATTRIBUTS_ALIEN, STATISTIQUES, V1, V2

# Exercise 1: two class numbers.
classe_k1 = ...
classe_k3 = ...

# Answer 1:
#


# Exercise 2: a list of two letters, such as ["A", "B"].
voisins_de_p = ...


# Exercise 3: three classes, such as ("C1", "C1", "C1").
classes_de_a = ...


# Exercise 4: the list of the colours of points 1 to 8, then three colours.
couleurs_des_points = ...
couleur_k1 = ...
couleur_k3 = ...
couleur_ponderee = ...

# Answer 4:
#


def vote_pondere(voisins):
    """Return the colour with the largest total of weights 1/d².

    voisins is a list of (distance, colour) pairs. A neighbour at distance 0 wins.
    """
    ...


# Exercise 5
def distance_aliens(a, b):
    """Return your distance between two aliens, leaving 'belliqueux' aside."""
    ...


# Answer 5:
#


# Exercise 6
def distance_votants(a, b):
    """Return your distance between two voters, on their six attributes."""
    ...


distance_v1_v2 = ...

# Answer 6:
#
