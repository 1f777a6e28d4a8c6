def distance_votants(a, b):
    return sum(gap(a, b, name) for name in a if name != "taux")


distance_v1_v2 = 3.07
