def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    pairs = table_distance_nouveau(table, nouveau, distance_euclidienne, etiquette, tab_descripteur)
    return element_majoritaire(trier_puis_extraire_insertion(pairs, k))
