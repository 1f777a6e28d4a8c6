def generer_donnees(centres, n, ecart_type):
    labels = [i % len(centres) for i in range(n)]
    return [np.random.normal(centres[label], ecart_type) for label in labels], labels
