def generer_donnees(centres, n, ecart_type):
    labels = [random.randrange(len(centres)) for _ in range(n)]
    points = [centres[label].copy() for label in labels]
    for point in points:
        point[0] += random.gauss(0, ecart_type)
        point[1] += random.gauss(0, ecart_type)
    return points, labels
