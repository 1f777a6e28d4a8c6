def trier_puis_extraire(tab_distance, k):
    return [label for _, label in sorted(tab_distance)[:k]]
