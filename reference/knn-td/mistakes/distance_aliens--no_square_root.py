def distance_aliens(a, b):
    sizes = ["petite", "moyenne", "grande"]
    others = sum(a[name] != b[name] for name in ("couleur", "poids", "yeux_par_paire"))
    return (sizes.index(a["taille"]) - sizes.index(b["taille"])) ** 2 + others
