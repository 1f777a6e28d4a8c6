def predire_poste(joueurs, cible, k):
    limites = bornes(joueurs)
    normalises = [normaliser(joueur, limites) for joueur in joueurs]
    return poste_majoritaire(plus_proches_voisins(normalises, cible, k))
