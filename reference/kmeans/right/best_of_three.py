"""Its k-means keeps the best of three runs, and ends each on one more assignment."""

from random import shuffle

import numpy as np


def distance_quadratique(pt1, pt2):
    return np.dot(pt1 - pt2, pt1 - pt2) ** 0.5


def repartir(points, centres, distance):
    numeros = []
    for point in points:
        mesures = [distance(centre, point) for centre in centres]
        numeros.append(mesures.index(min(mesures)))
    return [[i for i, n in enumerate(numeros) if n == j] for j in range(len(centres))]


def un_essai(K, points, N, distance):
    centres = list(points)
    shuffle(centres)
    del centres[K:]
    clusters = repartir(points, centres, distance)
    for _ in range(N):
        for j in range(K):
            if len(clusters[j]) > 0:
                centres[j] = sum(points[i] for i in clusters[j]) / len(clusters[j])
        avant, clusters = clusters, repartir(points, centres, distance)
        if avant == clusters:
            break
    cout = sum(distance(points[i], centres[j]) ** 2 for j in range(K) for i in clusters[j])
    return cout, clusters, centres


def kMeans(K, points, N=5, distance=distance_quadratique):
    essais = [un_essai(K, points, N, distance) for _ in range(3)]
    return min(essais, key=lambda essai: essai[0])[1:]
