"""Données des exercices 5 et 6. Data for exercises 5 and 6."""

ATTRIBUTS_ALIEN = ["couleur", "taille", "poids", "yeux_par_paire"]

ALIENS = [
    dict(zip([*ATTRIBUTS_ALIEN, "belliqueux"], ligne, strict=True))
    for ligne in [
        ("jaune", "moyenne", "léger", "non", "non"),
        ("jaune", "grande", "moyen", "oui", "oui"),
        ("vert", "petite", "moyen", "oui", "oui"),
        ("jaune", "petite", "moyen", "non", "non"),
        ("rouge", "moyenne", "lourd", "non", "non"),
        ("vert", "grande", "lourd", "non", "oui"),
        ("vert", "moyenne", "lourd", "non", "oui"),
        ("jaune", "petite", "léger", "oui", "oui"),
    ]
]

V1 = {
    "sexe": "F",
    "age": 43,
    "proprietaire": "NON",
    "salaire": 55000,
    "taux": 14,
    "nucleaire": "CONTRE",
}
V2 = {
    "sexe": "M",
    "age": 38,
    "proprietaire": "NON",
    "salaire": 28000,
    "taux": 14,
    "nucleaire": "POUR",
}

STATISTIQUES = {
    "age": {"min": 18, "max": 102, "moyenne": 50, "ecart_type": 30},
    "salaire": {"min": 412, "max": 350000, "moyenne": 32000, "ecart_type": 30000},
}
