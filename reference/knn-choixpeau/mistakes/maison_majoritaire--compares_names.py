def maison_majoritaire(voisins):
    voix = Counter(voisin["House"] for voisin in voisins)
    return max(voix)
