def statistique_gap(points, clusters, B):
    logarithmes = []
    for _ in range(B):
        temoin = nuage_temoin(points)
        ses_clusters, _ = kMeans(len(clusters), temoin)
        logarithmes.append(np.log(inertie(temoin, ses_clusters)))
    return np.log(inertie(points, clusters)) - np.mean(logarithmes)
