# Sample written by a model: not a real pupil's work.
import math
from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
  tot = 0
  for col in tab_descripteur:
    tot += (float(enreg_a[col]) - float(enreg_b[col])) ** 2
  return round(math.sqrt(tot), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
  lst = []
  for lig in table:
    tup = (distance(lig, nouveau, tab_descripteur), lig[etiquette])
    lst.append(tup)
  return lst


def clef_tri(couple):
  return couple[0]


def trier_puis_extraire(tab_distance, k):
  lst = []
  for tup in sorted(tab_distance)[:k]:
    lst.append(tup[1])
  return lst


def element_majoritaire(k_voisins):
  cpt = {}
  for v in k_voisins:
    cpt[v] = cpt[v] + 1 if v in cpt else 1
  cles = list(cpt.keys())
  vals = list(cpt.values())
  return cles[vals.index(max(vals))]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
  lst = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
  return element_majoritaire(trier_puis_extraire(lst, k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
  tot = 0
  for col in tab_descripteur:
    tot += float(enreg_a[col]) - float(enreg_b[col])
  return abs(tot)  # une distance est positive


def trier_puis_extraire_insertion(tab_distance, k):
  lst = []
  for tup in tab_distance:
    lst = [tup] + lst
    i = 0
    while i + 1 < len(lst) and lst[i][0] > lst[i + 1][0]:
      lst[i], lst[i + 1] = lst[i + 1], lst[i]
      i += 1
    lst = lst[:k]
  return [tup[1] for tup in lst]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
  lst = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
  return element_majoritaire(trier_puis_extraire_insertion(lst, k))


assert distance_manhattan({"x": 0, "y": 0}, {"x": 3, "y": 4}, ["x", "y"]) == 7
print("ça marche !!")
