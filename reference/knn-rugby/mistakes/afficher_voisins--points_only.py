def afficher_voisins(voisins, cible):
    for voisin in voisins:
        plt.plot([cible["taille"], voisin["taille"]], [cible["masse"], voisin["masse"]], "o")
