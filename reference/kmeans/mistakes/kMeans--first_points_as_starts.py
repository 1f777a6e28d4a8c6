def kMeans(K, points, N=5, distance=distance_quadratique):
    barycentres = points[:K]
    for _ in range(N):
        clusters = [[] for _ in range(K)]
        for i, point in enumerate(points):
            clusters[plus_proche(point, barycentres, distance)].append(i)
        barycentres = [
            barycentre(points, cluster) if cluster else ancien
            for cluster, ancien in zip(clusters, barycentres)
        ]
    return clusters, barycentres
