def trier_puis_extraire_insertion(tab_distance, k):
    return trier_puis_extraire(tab_distance, k)
