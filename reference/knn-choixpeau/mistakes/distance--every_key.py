def distance(a, b):
    return math.sqrt(sum((a[qualite] - b[qualite]) ** 2 for qualite in a))
