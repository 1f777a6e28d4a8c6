def validation_croisee(joueurs, k):
    reussites = 0
    for i, joueur in enumerate(joueurs):
        if predire_poste(joueurs[:i] + joueurs[i + 1 :], joueur, k) == joueur["poste"]:
            reussites += 1
    return 100 * reussites / len(joueurs)
