def predire_poste(joueurs, cible, k):
    return poste_majoritaire(plus_proches_voisins(joueurs, cible, k))
