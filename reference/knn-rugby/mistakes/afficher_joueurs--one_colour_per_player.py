def afficher_joueurs(joueurs):
    for joueur in joueurs:
        plt.scatter(joueur["taille"], joueur["masse"], label=joueur["poste"])
    plt.xlabel("Taille (cm)")
    plt.ylabel("Masse (kg)")
