def espece_majoritaire(voisins):
    return max(voisins, key=voisins.count)[1]
