def afficher_joueurs(joueurs):
    for poste in compter_postes(joueurs):
        groupe = [joueur for joueur in joueurs if joueur["poste"] == poste]
        plt.scatter([j["masse"] for j in groupe], [j["taille"] for j in groupe], label=poste)
    plt.xlabel("Taille (cm)")
    plt.ylabel("Masse (kg)")
