def trier_puis_extraire_insertion(tab_distance, k):
    return [label for _, label in sorted(tab_distance, key=clef_tri)[:k]]
