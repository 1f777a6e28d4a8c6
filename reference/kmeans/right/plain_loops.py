"""Loops only. Its k-means ends on an assignment, and restarts an empty cluster from any point."""

import math
from random import gauss, randint, uniform

import matplotlib.pyplot as plt
import numpy as np


def distance_quadratique(pt1, pt2):
    total = 0
    for i in range(len(pt1)):
        total = total + (pt1[i] - pt2[i]) ** 2
    return math.sqrt(total)


def distance_manhattan(pt1, pt2):
    total = 0
    for i in range(len(pt1)):
        total = total + abs(pt1[i] - pt2[i])
    return total


def distance_echecs(pt1, pt2):
    record = 0
    for i in range(len(pt1)):
        if abs(pt1[i] - pt2[i]) > record:
            record = abs(pt1[i] - pt2[i])
    return record


def moyenne(points, cluster):
    total = np.zeros(len(points[0]))
    for i in cluster:
        total = total + points[i]
    return total / len(cluster)


def numero(point, barycentres, distance):
    meilleur, record = 0, math.inf
    for j in range(len(barycentres)):
        d = distance(point, barycentres[j])
        if d <= record:
            meilleur, record = j, d
    return meilleur


def kMeans(K, points, N=5, distance=distance_quadratique):
    clusters = []
    while len(clusters) < K:
        depart = [randint(0, len(points) - 1)]
        if depart not in clusters:
            clusters.append(depart)
    tour = 0
    while tour < N:
        barycentres = []
        for cluster in clusters:
            if cluster == []:
                barycentres.append(points[randint(0, len(points) - 1)])
            else:
                barycentres.append(moyenne(points, cluster))
        clusters = [[] for j in range(K)]
        for i in range(len(points)):
            clusters[numero(points[i], barycentres, distance)].append(i)
        tour = tour + 1
    return clusters, barycentres


def generer_donnees(centres, n, ecart_type):
    points = []
    labels = []
    for _ in range(n):
        label = randint(0, len(centres) - 1)
        points.append(np.array([gauss(x, ecart_type) for x in centres[label]]))
        labels.append(label)
    return points, labels


def afficher_clusters(points, clusters):
    for j in range(len(clusters)):
        for i in clusters[j]:
            plt.plot(points[i][0], points[i][1], "o", color="C" + str(j))
    plt.show()


def carte_regions(barycentres, distance, width, lim):
    carte = [[0] * width for j in range(width)]
    for i in range(width):
        for j in range(width):
            pixel = np.array([2 * lim * i / width - lim, 2 * lim * j / width - lim])
            carte[width - 1 - j][i] = numero(pixel, barycentres, distance)
    return carte


def afficher_cartes(barycentres, width, lim):
    for distance in [distance_quadratique, distance_manhattan, distance_echecs]:
        plt.imshow(carte_regions(barycentres, distance, width, lim))
        plt.show()


def inertie(points, clusters):
    total = 0
    for cluster in clusters:
        for i in cluster:
            total = total + distance_quadratique(points[i], moyenne(points, cluster)) ** 2
    return total


def somme_distances(point, points, cluster):
    total = 0
    for i in cluster:
        total = total + distance_quadratique(point, points[i])
    return total


def silhouette(points, clusters):
    notes = []
    for j in range(len(clusters)):
        for i in clusters[j]:
            if len(clusters[j]) == 1:
                notes.append(0)
                continue
            a = somme_distances(points[i], points, clusters[j]) / (len(clusters[j]) - 1)
            b = math.inf
            for m in range(len(clusters)):
                if m != j and clusters[m] != []:
                    b = min(b, somme_distances(points[i], points, clusters[m]) / len(clusters[m]))
            notes.append((b - a) / max(a, b))
    return sum(notes) / len(notes)


def davies_bouldin(points, clusters):
    centres = []
    rayons = []
    for cluster in clusters:
        if cluster != []:
            centres.append(moyenne(points, cluster))
            rayons.append(somme_distances(centres[-1], points, cluster) / len(cluster))
    total = 0
    for i in range(len(centres)):
        pire = 0
        for j in range(len(centres)):
            if i != j:
                ecart = distance_quadratique(centres[i], centres[j])
                pire = max(pire, (rayons[i] + rayons[j]) / ecart)
        total = total + pire
    return total / len(centres)


def nuage_temoin(points):
    nuage = []
    for _ in points:
        point = []
        for axe in range(len(points[0])):
            valeurs = [p[axe] for p in points]
            point.append(uniform(min(valeurs), max(valeurs)))
        nuage.append(np.array(point))
    return nuage


def statistique_gap(points, clusters, B):
    total = 0
    for _ in range(B):
        nuage = nuage_temoin(points)
        total = total + math.log(inertie(nuage, kMeans(len(clusters), nuage)[0]))
    return total / B - math.log(inertie(points, clusters))


def choisir_K(points, partitions, methode, B):
    meilleur, record = None, -math.inf
    for K in partitions:
        if methode == "gap":
            note = statistique_gap(points, partitions[K], B)
        elif methode == "silhouette":
            note = silhouette(points, partitions[K])
        else:
            note = -davies_bouldin(points, partitions[K])
        if note > record:
            meilleur, record = K, note
    return meilleur
