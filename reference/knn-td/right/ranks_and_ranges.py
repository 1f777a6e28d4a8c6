"""A right solution with plain loops: ranks for what is ordered, gaps divided by their range."""

classe_k1 = "2"
classe_k3 = "2"
voisins_de_p = "G et F"
classes_de_a = ["c2", "c1", "c1"]
couleurs_des_points = ("rouge", "violet", "orange", "rouge", "bleu", "jaune", "vert", "pourpre")
couleur_k1 = "Orange"
couleur_k3 = "rouge"
couleur_ponderee = "orange"


def vote_pondere(voisins):
    totals = {}
    for d, colour in voisins:
        weight = 1 / (d * d) if d > 0 else float("inf")
        totals[colour] = totals.get(colour, 0) + weight
    best = None
    for colour in totals:
        if best is None or totals[colour] >= totals[best]:
            best = colour
    return best


def distance_aliens(a, b):
    ranks = {"petite": 0, "moyenne": 1, "grande": 2, "léger": 0, "moyen": 1, "lourd": 2}
    total = 0
    for name in ["taille", "poids"]:
        total = total + abs(ranks[a[name]] - ranks[b[name]]) / 2
    for name in ["couleur", "yeux_par_paire"]:
        if a[name] != b[name]:
            total = total + 1
    return total


def distance_votants(a, b):
    total = abs(a["age"] - b["age"]) / (102 - 18)
    total = total + abs(a["salaire"] - b["salaire"]) / (350000 - 412)
    total = total + abs(a["taux"] - b["taux"]) / 45
    for name in ["sexe", "proprietaire", "nucleaire"]:
        if a[name] != b[name]:
            total = total + 1
    return total / 6


distance_v1_v2 = 0.36
