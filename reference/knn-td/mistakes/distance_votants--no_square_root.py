def distance_votants(a, b):
    return sum(gap(a, b, name) ** 2 for name in a)


distance_v1_v2 = 2.84
