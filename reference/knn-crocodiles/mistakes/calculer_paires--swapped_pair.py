def calculer_paires(animal, apprentissage, distance):
    return [(known["espece"], distance(animal, known)) for known in apprentissage]
