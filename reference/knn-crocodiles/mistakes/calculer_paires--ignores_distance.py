def calculer_paires(animal, apprentissage, distance):
    return [(distance_euclidienne(animal, known), known["espece"]) for known in apprentissage]
