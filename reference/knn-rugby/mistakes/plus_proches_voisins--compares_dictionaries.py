def plus_proches_voisins(joueurs, cible, k):
    couples = sorted((distance(joueur, cible), joueur) for joueur in joueurs)
    return [joueur for _, joueur in couples[:k]]
