def compter_postes(joueurs):
    return {joueur["poste"]: 1 for joueur in joueurs}
