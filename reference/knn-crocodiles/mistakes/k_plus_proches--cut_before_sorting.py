def k_plus_proches(paires, k):
    return sorted(paires[:k])
