# Sample written by a model: not a real pupil's work.
import math
from utilitaires_knn import *

#question 1
def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    calcul = 0
    for mot in tab_descripteur :
        calcul = calcul + (float(enreg_a[mot]) - float(enreg_b[mot]))**2
    resultat = math.sqrt(calcul)
    return (resultat)

#question 2
def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    liste = []
    for dico in table :
        calcul = distance(dico, nouveau, tab_descripteur)
        liste.append((calcul, dico[etiquette]))
    return (liste)

def clef_tri(couple):
    return couple[0]

#question 3
def trier_puis_extraire(tab_distance, k):
    liste = sorted(tab_distance, key=clef_tri)
    liste2 = []
    for i in range (0, k) :
        liste2.append(liste[i][1])
    return (liste2)

#question 4
def element_majoritaire(k_voisins):
    plus_grand = 0
    for mot in k_voisins :
        fois = 0
        for mot2 in k_voisins :
            if mot == mot2 :
                fois = fois + 1
        if fois > plus_grand :
            plus_grand = fois
            resultat = mot
    return (resultat)

#question 5
def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    liste = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    liste2 = trier_puis_extraire(liste, k)
    print (element_majoritaire(liste2))

#question 6
def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    calcul = 0
    for mot in tab_descripteur :
        calcul = calcul + abs(float(enreg_a[mot]) - float(enreg_b[mot]))
    return (calcul)

#question 7
def trier_puis_extraire_insertion(tab_distance, k):
    liste = []
    for couple in tab_distance :
        i = 0
        for couple2 in liste :
            if couple2[0] <= couple[0] :
                i = i + 1
        liste.insert(i, couple)
        if len(liste) > k :
            del liste[-1]
    return ([couple[1] for couple in liste])

#question 8
def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    liste = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    liste2 = trier_puis_extraire_insertion(liste, k)
    return (element_majoritaire(liste2))

poke = charger_fichier_entete('./datas/pokemons.csv')
etiquetage_knn(poke, {'vie': '90', 'attaque': '100'}, 'type', ['vie', 'attaque'], 3)
