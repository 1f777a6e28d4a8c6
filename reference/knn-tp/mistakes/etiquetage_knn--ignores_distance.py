def etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne):
    pairs = table_distance_nouveau(table, nouveau, distance_euclidienne, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire(pairs, k))
