def meilleur_k(joueurs, valeurs_k):
    return max(validation_croisee(joueurs, k) for k in valeurs_k)
