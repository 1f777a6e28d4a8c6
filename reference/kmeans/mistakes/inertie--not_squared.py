def inertie(points, clusters):
    total = 0
    for cluster in filter(len, clusters):
        centre = barycentre(points, cluster)
        total += sum(distance_quadratique(points[i], centre) for i in cluster)
    return total
