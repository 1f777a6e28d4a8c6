def normaliser(joueur, limites):
    copie = dict(joueur)
    for mesure, (mini, maxi) in limites.items():
        copie[mesure] = (joueur[mesure] - mini) / maxi if maxi != mini else 0
    return copie
