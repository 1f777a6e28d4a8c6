def k_plus_proches_lineaire(animal, apprentissage, k, distance):
    nearest = []
    for pair in calculer_paires(animal, apprentissage, distance):
        if len(nearest) < k:
            nearest.append(pair)
        elif pair < max(nearest):
            nearest = [*nearest[1:], pair]
    return nearest
