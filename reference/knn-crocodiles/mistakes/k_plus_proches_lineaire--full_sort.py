def k_plus_proches_lineaire(animal, apprentissage, k, distance):
    return sorted(calculer_paires(animal, apprentissage, distance))[:k]
