def statistique_gap(points, clusters, B):
    temoin = nuage_temoin(points)
    ses_clusters, _ = kMeans(len(clusters), temoin)
    return np.log(inertie(temoin, ses_clusters)) - np.log(inertie(points, clusters))
