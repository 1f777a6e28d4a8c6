def generer_donnees(centres, n, ecart_type):
    bruit = np.random.normal(0, ecart_type, 2)
    labels = [random.randrange(len(centres)) for _ in range(n)]
    return [centres[label] + bruit for label in labels], labels
