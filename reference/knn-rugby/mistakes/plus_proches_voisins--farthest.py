def plus_proches_voisins(joueurs, cible, k):
    return sorted(joueurs, key=lambda joueur: distance(joueur, cible), reverse=True)[:k]
