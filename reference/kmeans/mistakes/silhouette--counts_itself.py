def silhouette(points, clusters):
    total = 0
    for cluster in clusters:
        autres = [autre for autre in clusters if len(autre) and autre is not cluster]
        for i in cluster:
            if compagnons := [j for j in cluster if j != i]:
                a = distance_moyenne(points[i], points, cluster)
                b = min(distance_moyenne(points[i], points, autre) for autre in autres)
                total += (b - a) / max(a, b)
    return total / len(points)
