def kMeans(K, points, N=5, distance=distance_quadratique):
    barycentres = random.sample(points, K)
    for _ in range(N):
        clusters = [[] for _ in range(K)]
        for i, point in enumerate(points):
            meilleur, record = 0, 1000
            for j, centre in enumerate(barycentres):
                if distance(point, centre) < record:
                    meilleur, record = j, distance(point, centre)
            clusters[meilleur].append(i)
        barycentres = [
            barycentre(points, cluster) if cluster else ancien
            for cluster, ancien in zip(clusters, barycentres)
        ]
    return clusters, barycentres
