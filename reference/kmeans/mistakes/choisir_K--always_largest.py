def choisir_K(points, partitions, methode, B):
    if methode == "silhouette":
        return max(partitions, key=lambda K: silhouette(points, partitions[K]))
    if methode == "davies_bouldin":
        return max(partitions, key=lambda K: davies_bouldin(points, partitions[K]))
    return max(partitions, key=lambda K: statistique_gap(points, partitions[K], B))
