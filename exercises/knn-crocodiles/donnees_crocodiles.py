"""La liste `animaux` : 150 animaux inventés. The list `animaux`: 150 invented animals."""

import csv
from pathlib import Path

with open(Path(__file__).parent / "datas" / "crocodiles.csv", encoding="utf-8") as _fichier:
    animaux = [
        {
            "espece": ligne["espece"],
            "gueule": float(ligne["gueule"]),
            "taille": float(ligne["taille"]),
        }
        for ligne in csv.DictReader(_fichier)
    ]
