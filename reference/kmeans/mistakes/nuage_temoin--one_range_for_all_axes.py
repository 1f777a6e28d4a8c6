def nuage_temoin(points):
    bas, haut = np.min(points), np.max(points)
    return [np.random.uniform(bas, haut, 2) for _ in points]
