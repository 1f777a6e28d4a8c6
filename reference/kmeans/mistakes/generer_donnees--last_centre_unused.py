def generer_donnees(centres, n, ecart_type):
    labels = [np.random.randint(max(1, len(centres) - 1)) for _ in range(n)]
    return [np.random.normal(centres[label], ecart_type) for label in labels], labels
