couleur_ponderee = "red"
