def kMeans(K, points, N=5, distance=distance_quadratique):
    barycentres = random.sample(points, K)
    for _ in range(20):
        clusters = [[] for _ in range(K)]
        for i, point in enumerate(points):
            clusters[plus_proche(point, barycentres, distance)].append(i)
        for j, cluster in enumerate(clusters):
            if cluster:
                barycentres[j] = barycentre(points, cluster)
    return clusters, barycentres
