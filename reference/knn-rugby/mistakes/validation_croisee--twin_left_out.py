def validation_croisee(joueurs, k):
    reussites = 0
    for joueur in joueurs:
        autres = [autre for autre in joueurs if autre != joueur]
        reussites += predire_poste(autres, joueur, k) == joueur["poste"]
    return reussites / len(joueurs)
