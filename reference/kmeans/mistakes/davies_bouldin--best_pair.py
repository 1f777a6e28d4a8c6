def davies_bouldin(points, clusters):
    resumes = []
    for cluster in filter(len, clusters):
        centre = barycentre(points, cluster)
        resumes.append((centre, distance_moyenne(centre, points, cluster)))
    pires = [
        min((s + t) / distance_quadratique(c, d) for d, t in resumes if d is not c)
        for c, s in resumes
    ]
    return np.mean(pires)
