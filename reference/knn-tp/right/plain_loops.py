"""A right solution made of indices and loops, with no import and no built-in sort.

A tied vote goes to the farthest label; the linear selection prefers the later of equal distances.
"""


def distance_euclidienne(enreg_a, enreg_b, tab_descripteur):
    total = 0
    for i in range(len(tab_descripteur)):
        name = tab_descripteur[i]
        total = total + (float(enreg_b[name]) - float(enreg_a[name])) ** 2
    return round(total**0.5, 3)


def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    pairs = [None] * len(table)
    for i in range(len(table)):
        pairs[i] = (distance(table[i], nouveau, tab_descripteur), table[i][etiquette])
    return pairs


def clef_tri(couple):
    return couple[0]


def trier_puis_extraire(tab_distance, k):
    taken = [False] * len(tab_distance)
    labels = []
    while len(labels) < k:
        best = None
        for i in range(len(tab_distance)):
            if not taken[i] and (best is None or tab_distance[i][0] < tab_distance[best][0]):
                best = i
        taken[best] = True
        labels.append(tab_distance[best][1])
    return labels


def element_majoritaire(k_voisins):
    winner = None
    top = 0
    for candidate in k_voisins:
        count = 0
        for label in k_voisins:
            if label == candidate:
                count = count + 1
        if count >= top:
            winner = candidate
            top = count
    return winner


def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    labels = trier_puis_extraire(pairs, k)
    return element_majoritaire(labels)


def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    total = 0
    for name in tab_descripteur:
        gap = int(enreg_a[name]) - int(enreg_b[name])
        if gap < 0:
            gap = -gap
        total = total + gap
    return total


def trier_puis_extraire_insertion(tab_distance, k):
    kept = []
    for pair in tab_distance:
        kept.append(pair)
        i = len(kept) - 1
        while i > 0 and kept[i - 1][0] >= kept[i][0]:
            kept[i - 1], kept[i] = kept[i], kept[i - 1]
            i = i - 1
        if len(kept) > k:
            kept.pop()
    labels = []
    for pair in kept:
        labels.append(pair[1])
    return labels


def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    pairs = table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)
    labels = trier_puis_extraire_insertion(pairs, k)
    return element_majoritaire(labels)
