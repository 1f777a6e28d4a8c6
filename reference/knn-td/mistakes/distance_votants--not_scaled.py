def distance_votants(a, b):
    return sum(abs(a[n] - b[n]) if n in STATISTIQUES else a[n] != b[n] for n in a)


distance_v1_v2 = 27007
