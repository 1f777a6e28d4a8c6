def equilibrer(joueurs):
    effectifs = compter_postes(joueurs)
    gardes = []
    for poste in effectifs:
        gardes += [j for j in joueurs if j["poste"] == poste][:1]
    return gardes
