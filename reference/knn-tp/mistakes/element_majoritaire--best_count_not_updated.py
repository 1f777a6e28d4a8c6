def element_majoritaire(k_voisins):
    winner = k_voisins[0]
    top = 0
    for label in k_voisins:
        if k_voisins.count(label) > top:
            winner = label
    return winner
