def vote_pondere(voisins):
    weights = {}
    for distance, colour in voisins:
        if distance == 0:
            return colour
        weights[colour] = weights.get(colour, 0) + 1 / distance
    return max(weights, key=weights.get)
