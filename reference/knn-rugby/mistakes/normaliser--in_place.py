def normaliser(joueur, limites):
    copie = joueur
    for mesure, (mini, maxi) in limites.items():
        copie[mesure] = (joueur[mesure] - mini) / (maxi - mini) if maxi != mini else 0
    return copie
