def plus_proches_voisins(table, profil, k):
    return sorted(table, key=lambda personnage: distance(personnage, profil), reverse=True)[:k]
