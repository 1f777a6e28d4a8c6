def regrouper(joueurs, familles):
    for joueur in joueurs:
        joueur["poste"] = familles[joueur["poste"]]
    return joueurs
