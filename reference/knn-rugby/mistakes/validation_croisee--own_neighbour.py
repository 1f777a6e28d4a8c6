def validation_croisee(joueurs, k):
    reussites = 0
    for i, joueur in enumerate(joueurs):
        if predire_poste(joueurs, joueur, k) == joueur["poste"]:
            reussites += 1
    return reussites / len(joueurs)
