def vote_pondere(voisins):
    weights = {}
    for distance, colour in voisins:
        weights[colour] = weights.get(colour, 0) + 1 / distance**2
    return max(weights, key=weights.get)
