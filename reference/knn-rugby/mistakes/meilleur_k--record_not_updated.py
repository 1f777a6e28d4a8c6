def meilleur_k(joueurs, valeurs_k):
    meilleur, record = valeurs_k[0], validation_croisee(joueurs, valeurs_k[0])
    for k in valeurs_k:
        if validation_croisee(joueurs, k) > record:
            meilleur = k
    return meilleur
