def statistique_gap(points, clusters, B):
    temoins = [nuage_temoin(points) for _ in range(B)]
    inerties = [inertie(temoin, kMeans(len(clusters), temoin)[0]) for temoin in temoins]
    return np.log(np.mean(inerties)) - np.log(inertie(points, clusters))
