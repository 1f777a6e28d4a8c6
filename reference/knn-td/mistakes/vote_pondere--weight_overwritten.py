def vote_pondere(voisins):
    weights = {}
    for distance, colour in voisins:
        if distance == 0:
            return colour
        weights[colour] = 1 / distance**2
    return max(weights, key=weights.get)
