def trier_puis_extraire_insertion(tab_distance, k):
    nearest = []
    for pair in tab_distance:
        place = len(nearest)
        while place > 1 and nearest[place - 1][0] > pair[0]:
            place -= 1
        nearest.insert(place, pair)
        del nearest[k:]
    return [label for _, label in nearest]
