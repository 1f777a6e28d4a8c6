def plus_proches_voisins(table, profil, k):
    couples = sorted((distance(personnage, profil), personnage) for personnage in table)
    return [personnage for _, personnage in couples[:k]]
