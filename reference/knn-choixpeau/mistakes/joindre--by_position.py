def joindre(personnages, caracteristiques):
    return [
        personnage | {qualite: int(ligne[qualite]) for qualite in QUALITES}
        for personnage, ligne in zip(personnages, caracteristiques)
    ]
