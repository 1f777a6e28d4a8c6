def charger_joueurs(nom_fichier):
    with open(nom_fichier, encoding="utf-8", newline="") as fichier:
        return [
            {"poste": j["Poste"], "taille": j["Taille (cm)"], "masse": j["Masse (kg)"]}
            for j in csv.DictReader(fichier, delimiter=";")
        ]
