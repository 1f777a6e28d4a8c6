def joindre(personnages, caracteristiques):
    maisons = {personnage["Name"]: personnage["House"] for personnage in personnages}
    return [
        {"Name": ligne["Name"], "House": maisons[ligne["Name"]]}
        | {qualite: ligne[qualite] for qualite in QUALITES}
        for ligne in caracteristiques
        if maisons.get(ligne["Name"])
    ]
