def trier_puis_extraire(tab_distance, k):
    sorted(tab_distance, key=clef_tri)
    return [label for _, label in tab_distance[:k]]
