voisins_de_p = ["F", "D"]
