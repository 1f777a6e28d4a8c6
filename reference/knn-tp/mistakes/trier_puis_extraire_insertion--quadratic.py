def trier_puis_extraire_insertion(tab_distance, k):
    nearest = []
    for pair in tab_distance:
        nearest.append(pair)
        i = len(nearest) - 1
        while i > 0 and nearest[i - 1][0] > pair[0]:
            nearest[i] = nearest[i - 1]
            i -= 1
        nearest[i] = pair
    return [label for _, label in nearest[:k]]
