def distance_votants(a, b):
    avis = (a["nucleaire"] == "POUR") != (b["nucleaire"] == "POUR")
    return avis + sum(gap(a, b, name) for name in a if name != "nucleaire")
