def etiquetage_knn_insertion(
    table, nouveau, etiquette, tab_descripteur, k, distance=distance_euclidienne
):
    return etiquetage_knn(table, nouveau, etiquette, tab_descripteur, k, distance)
