"""k-means: the reference solution."""

import random

import matplotlib.pyplot as plt
import numpy as np


def distance_quadratique(pt1, pt2):
    return np.sqrt(np.sum((pt1 - pt2) ** 2))


def distance_manhattan(pt1, pt2):
    return np.sum(abs(pt1 - pt2))


def distance_echecs(pt1, pt2):
    return np.max(abs(pt1 - pt2))


def barycentre(points, cluster):
    return sum(points[i] for i in cluster) / len(cluster)


def plus_proche(point, barycentres, distance):
    return min(range(len(barycentres)), key=lambda j: distance(point, barycentres[j]))


def kMeans(K, points, N=5, distance=distance_quadratique):
    barycentres = random.sample(points, K)
    for _ in range(N):
        clusters = [[] for _ in range(K)]
        for i, point in enumerate(points):
            clusters[plus_proche(point, barycentres, distance)].append(i)
        for j, cluster in enumerate(clusters):
            if cluster:
                barycentres[j] = barycentre(points, cluster)
    return clusters, barycentres


def generer_donnees(centres, n, ecart_type):
    labels = [random.randrange(len(centres)) for _ in range(n)]
    return [np.random.normal(centres[label], ecart_type) for label in labels], labels


def afficher_clusters(points, clusters):
    for cluster in clusters:
        plt.scatter([points[i][0] for i in cluster], [points[i][1] for i in cluster])


def carte_regions(barycentres, distance, width, lim):
    graduations = [(i / width - 0.5) * 2 * lim for i in range(width)]
    return [
        [plus_proche(np.array([x, y]), barycentres, distance) for x in graduations]
        for y in reversed(graduations)
    ]


def afficher_cartes(barycentres, width, lim):
    for distance in (distance_quadratique, distance_manhattan, distance_echecs):
        _, axes = plt.subplots(subplot_kw={"title": distance.__name__})
        axes.imshow(carte_regions(barycentres, distance, width, lim))


def inertie(points, clusters):
    total = 0
    for cluster in filter(len, clusters):
        centre = barycentre(points, cluster)
        total += sum(distance_quadratique(points[i], centre) ** 2 for i in cluster)
    return total


def distance_moyenne(point, points, indices):
    return np.mean([distance_quadratique(point, points[i]) for i in indices])


def silhouette(points, clusters):
    total = 0
    for cluster in clusters:
        autres = [autre for autre in clusters if len(autre) and autre is not cluster]
        for i in cluster:
            if compagnons := [j for j in cluster if j != i]:
                a = distance_moyenne(points[i], points, compagnons)
                b = min(distance_moyenne(points[i], points, autre) for autre in autres)
                total += (b - a) / max(a, b)
    return total / len(points)


def davies_bouldin(points, clusters):
    resumes = []
    for cluster in filter(len, clusters):
        centre = barycentre(points, cluster)
        resumes.append((centre, distance_moyenne(centre, points, cluster)))
    pires = [
        max((s + t) / distance_quadratique(c, d) for d, t in resumes if d is not c)
        for c, s in resumes
    ]
    return np.mean(pires)


def nuage_temoin(points):
    bas, haut = np.min(points, axis=0), np.max(points, axis=0)
    return [np.random.uniform(bas, haut) for _ in points]


def statistique_gap(points, clusters, B):
    logarithmes = []
    for _ in range(B):
        temoin = nuage_temoin(points)
        ses_clusters, _ = kMeans(len(clusters), temoin)
        logarithmes.append(np.log(inertie(temoin, ses_clusters)))
    return np.mean(logarithmes) - np.log(inertie(points, clusters))


def choisir_K(points, partitions, methode, B):
    if methode == "silhouette":
        return max(partitions, key=lambda K: silhouette(points, partitions[K]))
    if methode == "davies_bouldin":
        return min(partitions, key=lambda K: davies_bouldin(points, partitions[K]))
    return max(partitions, key=lambda K: statistique_gap(points, partitions[K], B))
