def generer_donnees(centres, n, ecart_type):
    labels = [random.randrange(len(centres)) for _ in range(n)]
    return [centres[label] + random.gauss(0, ecart_type) for label in labels], labels
