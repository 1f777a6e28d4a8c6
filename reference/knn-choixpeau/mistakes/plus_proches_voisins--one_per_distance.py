def plus_proches_voisins(table, profil, k):
    par_distance = {distance(personnage, profil): personnage for personnage in table}
    return [par_distance[d] for d in sorted(par_distance)[:k]]
