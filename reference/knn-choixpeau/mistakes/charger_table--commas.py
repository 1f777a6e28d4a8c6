def charger_table(nom_fichier):
    with open(nom_fichier, encoding="utf-8", newline="") as fichier:
        return list(csv.DictReader(fichier))
