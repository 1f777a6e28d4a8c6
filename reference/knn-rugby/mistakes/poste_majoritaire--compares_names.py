def poste_majoritaire(voisins):
    effectifs = compter_postes(voisins)
    return max(effectifs)
