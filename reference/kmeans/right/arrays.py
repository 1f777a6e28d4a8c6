"""Arrays throughout. Its k-means spreads its starts out (k-means++), and stops once stable."""

import numpy as np
from matplotlib import pyplot

rng = np.random.default_rng()


def distance_quadratique(pt1, pt2):
    return np.linalg.norm(pt1 - pt2)


def distance_manhattan(pt1, pt2):
    return np.linalg.norm(pt1 - pt2, 1)


def distance_echecs(pt1, pt2):
    return np.linalg.norm(pt1 - pt2, np.inf)


def ecarts(points, centres, distance):
    return np.array([[distance(point, centre) for centre in centres] for point in points])


def kMeans(K, points, N=5, distance=distance_quadratique):
    X = np.array(points, dtype=float)
    centres = rng.choice(X, 1)
    while len(centres) < K:
        poids = ecarts(X, centres, distance).min(axis=1) ** 2
        centres = np.vstack([centres, rng.choice(X, p=poids / poids.sum())])
    for _ in range(N):
        labels = ecarts(X, centres, distance).argmin(axis=1)
        anciens = centres.copy()
        for j in np.unique(labels):
            centres[j] = X[labels == j].mean(axis=0)
        if np.allclose(anciens, centres):
            break
    return [np.flatnonzero(labels == j) for j in range(K)], centres


def generer_donnees(centres, n, ecart_type):
    labels = rng.integers(len(centres), size=n)
    milieux = np.array(centres)[labels]
    return milieux + ecart_type * rng.standard_normal(milieux.shape), labels


def afficher_clusters(points, clusters):
    labels = np.zeros(len(points))
    for j, cluster in enumerate(clusters):
        labels[cluster] = j
    pyplot.scatter(*np.transpose(points), c=labels)


def carte_regions(barycentres, distance, width, lim):
    axe = np.linspace(-lim, lim, width, endpoint=False)
    pixels = np.dstack(np.meshgrid(axe, axe[::-1])).reshape(-1, 2)
    return ecarts(pixels, barycentres, distance).argmin(axis=1).reshape(width, width)


def afficher_cartes(barycentres, width, lim):
    _, cadres = pyplot.subplots(1, 3)
    distances = distance_quadratique, distance_manhattan, distance_echecs
    for cadre, distance in zip(cadres, distances, strict=True):
        cadre.imshow(carte_regions(barycentres, distance, width, lim))


def blocs(points, clusters):
    return [np.array(points)[cluster] for cluster in clusters if len(cluster)]


def inertie(points, clusters):
    return sum(len(bloc) * bloc.var(axis=0).sum() for bloc in blocs(points, clusters))


def silhouette(points, clusters):
    groupes = blocs(points, clusters)
    total = 0.0
    for j, bloc in enumerate(groupes):
        if len(bloc) > 1:
            moyennes = [np.linalg.norm(bloc[:, None] - g, axis=2).mean(axis=1) for g in groupes]
            a = moyennes.pop(j) * len(bloc) / (len(bloc) - 1)
            b = np.min(moyennes, axis=0)
            total += ((b - a) / np.maximum(a, b)).sum()
    return total / len(points)


def davies_bouldin(points, clusters):
    groupes = blocs(points, clusters)
    centres = np.array([bloc.mean(axis=0) for bloc in groupes])
    rayons = np.array([np.linalg.norm(b - b.mean(axis=0), axis=1).mean() for b in groupes])
    separations = np.linalg.norm(centres[:, None] - centres, axis=2)
    np.fill_diagonal(separations, np.inf)
    return ((rayons[:, None] + rayons) / separations).max(axis=1).mean()


def nuage_temoin(points):
    X = np.array(points)
    return X.min(axis=0) + np.ptp(X, axis=0) * rng.random(X.shape)


def statistique_gap(points, clusters, B):
    temoins = [list(nuage_temoin(points)) for _ in range(B)]
    inerties = [inertie(nuage, kMeans(len(clusters), nuage, N=30)[0]) for nuage in temoins]
    return np.log(np.array(inerties) / inertie(points, clusters)).mean()


def choisir_K(points, partitions, methode, B):
    noter = {
        "silhouette": lambda clusters: silhouette(points, clusters),
        "davies_bouldin": lambda clusters: -davies_bouldin(points, clusters),
        "gap": lambda clusters: statistique_gap(points, clusters, B),
    }[methode]
    return list(partitions)[np.argmax([noter(clusters) for clusters in partitions.values()])]
