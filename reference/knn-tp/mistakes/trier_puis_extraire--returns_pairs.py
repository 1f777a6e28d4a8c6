def trier_puis_extraire(tab_distance, k):
    return sorted(tab_distance, key=clef_tri)[:k]
