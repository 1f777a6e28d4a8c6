def distance(a, b):
    return sum((a[qualite] - b[qualite]) ** 2 for qualite in QUALITES)
