def charger_joueurs(nom_fichier):
    with open(nom_fichier, encoding="utf-8", newline="") as fichier:
        return [
            {"poste": j["Poste"], "taille": int(j["Taille (cm)"]), "masse": int(j["Masse (kg)"])}
            for j in csv.DictReader(fichier)
        ]
