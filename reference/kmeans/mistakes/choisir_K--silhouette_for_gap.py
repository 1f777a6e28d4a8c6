def choisir_K(points, partitions, methode, B):
    if methode == "davies_bouldin":
        return min(partitions, key=lambda K: davies_bouldin(points, partitions[K]))
    return max(partitions, key=lambda K: silhouette(points, partitions[K]))
