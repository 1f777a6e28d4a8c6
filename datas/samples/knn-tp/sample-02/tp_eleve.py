# Sample written by a model: not a real pupil's work.
from collections import Counter
from math import sqrt

from utilitaires_knn import *


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    """Pythagore, en dimension quelconque."""
    return round(sqrt(sum((float(enreg_a[c]) - float(enreg_b[c])) ** 2 for c in tab_descripteur)), 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    """Un couple par ligne."""
    return [(distance(nouveau, e, tab_descripteur), e[etiquette]) for e in table]


def trier_puis_extraire(tab_distance, k):
    """Le tri de Python est stable donc rien à faire pour les égalités."""
    return [nom for _, nom in sorted(tab_distance, key=lambda c: c[0])][:k]


def element_majoritaire(k_voisins):
    """Counter fait tout le travail."""
    return Counter(k_voisins).most_common(1)[0][0]


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    return element_majoritaire(trier_puis_extraire(
        table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur), k))


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    return sum(abs(int(enreg_a[c]) - int(enreg_b[c])) for c in tab_descripteur)


def trier_puis_extraire_insertion(tab_distance, k):
    """top ne dépasse jamais k + 1 cases."""
    top = []
    for d, nom in tab_distance:
        rang = sum(1 for autre, _ in top if autre <= d)
        top = (top[:rang] + [(d, nom)] + top[rang:])[:k]
    return [nom for _, nom in top]


def etiquetage_knn_insertion(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    return element_majoritaire(trier_puis_extraire_insertion(
        table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur), k))


def taux_de_reussite(table, colonnes, k):
    """Bonus : un iris sur cinq sert de test."""
    test = table[::5]
    reste = [e for i, e in enumerate(table) if i % 5]
    return sum(etiquetage_knn(reste, e, "espece", colonnes, k) == e["espece"] for e in test) / len(test)


if __name__ == "__main__":
    iris = charger_fichier_entete("./datas/iris.csv")
    for k in (1, 3, 5, 7):
        print(f"k={k} : {taux_de_reussite(iris, ['longueur_petale', 'largeur_petale'], k):.0%}")


table_iris = charger_fichier_entete("./datas/iris.csv")
temps_n_log_n = [n * p // 10 for n, p in ((10**3, 3), (10**5, 5), (10**6, 6))]
temps_lineaire = [n // 5 for n in (10**3, 10**5, 10**6)]
# Réponse D : le rapport des deux vaut log(n) / 2, il grandit sans limite mais très lentement.

if __name__ == "__main__":
    iris_a_etiqueter = {"longueur_sepale": 5.7, "longueur_petale": 4.8, "largeur_sepale": 3.5}
    print(" k | 2 descripteurs  | 3 descripteurs")
    for k in range(1, 21):
        p2, p3 = (etiquetage_knn(table_iris, iris_a_etiqueter, "espece", list(iris_a_etiqueter)[:n], k) for n in (2, 3))
        print(f"{k:2} | {p2:15} | {p3}")
    # Réponse B : ça change avec k, donc ce n'est pas fiable pour cette fleur.
    # Réponse C : la colonne de droite ne bouge plus. (pas de matplotlib chez moi)
    nouveau_client = {"x": 30, "y": 43}
    ville = charger_fichier_entete("./datas/nettoyage.csv")
    print([etiquetage_knn(ville, nouveau_client, "nettoyage", "xy", k, distance_manhattan) for k in range(1, 11)])
