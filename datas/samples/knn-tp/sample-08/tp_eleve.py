# Sample written by a model: not a real pupil's work.
from math import *
from utilitaires_knn import *

# ---------- PARTIE 1 ----------

def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
	carrés = []
	for critère in tab_descripteur:
		différence = float(enreg_a[critère]) - float(enreg_b[critère])
		carrés.append(pow(différence, 2))
	return round(sqrt(sum(carrés)), 3)

def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
	résultat = list()
	for individu in table:
		éloignement = distance(individu, nouveau, tab_descripteur)
		catégorie = individu[etiquette]
		résultat.append((éloignement, catégorie))
	return résultat

def clef_tri(couple):
	return couple[0]

def trier_puis_extraire(tab_distance, k):
	résultat = []
	for éloignement, catégorie in sorted(tab_distance, key=clef_tri):
		if len(résultat) < k:
			résultat.append(catégorie)
	return résultat

def element_majoritaire(k_voisins):
	catégories = []
	effectifs = []
	for v in k_voisins:
		if v not in catégories:
			catégories.append(v)
			effectifs.append(0)
		effectifs[catégories.index(v)] += 1
	return catégories[effectifs.index(max(effectifs))]

def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
	étape1 = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
	étape2 = trier_puis_extraire(étape1, k)
	return element_majoritaire(étape2)

table_iris = charger_fichier_entete("./datas/iris.csv")
afficher_donnees(["longueur_petale", "largeur_petale"], "espece", table_iris, "pétales.png")

# ---------- PARTIE 2 ----------

def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
	trajet = 0
	for critère in tab_descripteur:
		trajet += fabs(float(enreg_a[critère]) - float(enreg_b[critère]))
	return trajet

def trier_puis_extraire_insertion(tab_distance, k):
	# au départ k faux voisins infiniment loin, ils se font tous éjecter
	sélection = [(inf, "")] * k
	for couple in tab_distance:
		for place in range(k):
			if couple[0] < sélection[place][0]:
				sélection.insert(place, couple)
				sélection.pop()
				break
	return [catégorie for éloignement, catégorie in sélection]

def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
	étape1 = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
	étape2 = trier_puis_extraire_insertion(étape1, k)
	return element_majoritaire(étape2)

print("Terminé ✔")
