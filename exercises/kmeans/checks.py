"""What the spec's `given` and `holds` expressions use."""

# ruff: noqa: F821

import math
from itertools import pairwise, permutations
from random import Random
from statistics import correlation, fmean, pstdev

import numpy as np
from hypothesis import strategies as st

SLACK = 1e-6
CORNERS = [(0.8, 0.8), (0.8, -0.8), (-0.8, -0.8), (-0.8, 0.8)]


def drawn(build, *arguments):
    """Hypothesis favours degenerate data; the odds quoted in the spec are for ordinary data."""
    return st.integers(0, 10**9).map(lambda seed: build(Random(seed), *arguments))


def scatter(rng, fewest, most, dimensions=2):
    """Points that share no coordinate."""
    count = rng.randint(fewest, most)
    axes = [rng.sample(range(-150, 151), count) for _ in range(dimensions)]
    return [np.array(point) / 10 for point in zip(*axes, strict=True)]


def far_apart(rng):
    """Farther than the 100 or 1000 that a search for the nearest may start from."""
    return [np.round(1000 * point) for point in scatter(rng, 5, 8)]


def with_twins(rng):
    """Three places with several points each: starts often coincide, which empties a cluster."""
    points = [place.copy() for place in scatter(rng, 3, 3) for _ in range(rng.randint(2, 3))]
    return rng.sample(points, len(points))


def clouds(rng, count, size):
    """Tight clouds at the corners of a square, shuffled together."""
    corners = rng.sample(CORNERS[:count] * size, count * size)
    return [np.array([round(x + rng.uniform(-0.2, 0.2), 3) for x in corner]) for corner in corners]


def huddle(rng):
    """A tight cloud, and a point at each corner of a square around it."""
    centres = [(0, 0)] * 14 + CORNERS
    return [np.array([round(x + rng.uniform(-0.2, 0.2), 3) for x in centre]) for centre in centres]


def in_box(rng, count):
    """Points in a box that is neither square nor centred."""
    sides = rng.sample([rng.randint(2, 4), rng.randint(9, 20)], 2)
    box = [(rng.randint(-30, 30), side) for side in sides]
    return [
        np.array([round(low + side * rng.random(), 2) for low, side in box]) for _ in range(count)
    ]


def split(rng, points, count, empty=0):
    """Any `count` clusters that hold something, and `empty` more."""
    order = rng.sample(range(len(points)), len(points))
    cuts = [0, *sorted(rng.sample(range(1, len(points)), count - 1)), len(points)]
    clusters = [sorted(order[cuts[j] : cuts[j + 1]]) for j in range(count)]
    return rng.sample(clusters + [[] for _ in range(empty)], count + empty)


def even_split(rng, points, count):
    order = rng.sample(range(len(points)), len(points))
    return [sorted(order[j::count]) for j in range(count)]


def splits(rng, points):
    return {K: even_split(rng, points, K) for K in rng.sample([2, 3, 4], 3)}


def nested_clouds(rng, count):
    """Three or four tight clouds in two distant groups. Only the gap prefers clouds to groups."""
    centres = [(-10, -9), (-9, -10), (9, 10), (10, 9)][:count] * (16 // count)
    return [np.array([round(x + rng.uniform(-0.12, 0.12), 3) for x in at]) for at in centres]


def around_the_truth(rng, points, count, keys):
    """For each K, the nested clouds merged, or cut in a way that hardly lowers the inertia."""
    truth = [list(range(first, len(points), count)) for first in range(count)]
    groups = [sorted(truth[0] + truth[1]), sorted(i for cloud in truth[2:] for i in cloud)]
    partitions = {2: groups, 3: [groups[0], *truth[2:]], count: truth}
    peeled = [list(cloud) for cloud in truth]
    for cloud in (peeled[:count] * 2)[:6]:
        middle = np.mean([points[i] for i in cloud], axis=0)
        _, innermost = min((math.dist(points[i], middle), i) for i in cloud)
        cloud.remove(innermost)
        peeled.append([innermost])
        partitions[len(peeled)] = [list(cluster) for cluster in peeled]
    return {K: partitions[K] for K in rng.sample(keys, len(keys))}


def by_corner(points):
    corners = {}
    for index, (x, y) in enumerate(points):
        corners.setdefault((x > 0, y > 0), []).append(index)
    return sorted(corners.values())


# What follows goes out in packs, so it verifies results and never works one out as pupils must.


def remoteness(point, centre):
    """Ranks centres as their straight-line distance from the point does."""
    return np.dot(centre, np.subtract(centre, np.multiply(point, 2)))


def along(*directions):
    """How far apart two points of the plane are, in the direction that parts them most."""
    return lambda a, b: max(abs(u * (a[0] - b[0]) + v * (a[1] - b[1])) for u, v in directions)


def is_partition(result, points, K):
    """K clusters that hold each index once, and K barycentres. A cluster may be empty."""
    clusters, centres = result
    return (
        len(clusters) == len(centres) == K
        and sorted(i for cluster in clusters for i in cluster) == list(range(len(points)))
        and all(len(c) == len(points[0]) and all(map(math.isfinite, c)) for c in centres)
    )


def filled(result):
    """An empty cluster's barycentre may have been left, or moved anywhere."""
    return [(cluster, centre) for cluster, centre in zip(*result, strict=True) if len(cluster)]


def are_means(result, points):
    return all(
        math.hypot(*sum(points[i] - centre for i in cluster)) < SLACK * len(cluster)
        for cluster, centre in filled(result)
    )


def are_nearest(result, points, distance=remoteness):
    centres = [centre for _, centre in filled(result)]
    return all(
        distance(points[i], centre) < min(distance(points[i], c) for c in centres) + SLACK
        for cluster, centre in filled(result)
        for i in cluster
    )


def is_stable(result, points):
    return len(filled(result)) > 1 and are_means(result, points) and are_nearest(result, points)


def finds_clouds(result, points):
    return sorted(sorted(cluster) for cluster in result[0]) == by_corner(points)


# The statistical bounds below are all over six standard errors wide for 600 draws.


def shares_evenly(labels, count):
    shares = [list(labels).count(label) / len(labels) for label in range(count)]
    return all(abs(share - 1 / count) < 0.13 for share in shares)


def are_drawn_evenly(labels, count):
    """Taking the centres in turn, or in blocks, gives even shares too, but not even jumps."""
    jumps = [(second - first) % count for first, second in pairwise(labels)]
    return shares_evenly(labels, count) and shares_evenly(jumps, count)


def are_independent(axes):
    return all(abs(correlation(axes[j - 1], axes[j])) < 0.3 for j in range(1, len(axes)))


def is_normal_noise(result, centres, deviation):
    noise = [(point - centres[label]) / deviation for point, label in zip(*result, strict=True)]
    axes = np.transpose(noise).tolist()
    return are_independent(axes) and all(
        # Uniform noise of the same deviation never goes past 1.74.
        abs(fmean(axis)) < 0.27 and abs(pstdev(axis) - 1) < 0.2 and max(map(abs, axis)) > 1.9
        for axis in axes
    )


def in_unit_box(cloud, points):
    return (np.array(cloud) - np.min(points, axis=0)) / np.ptp(points, axis=0)


def stays_in_box(cloud, points):
    scaled = in_unit_box(cloud, points)
    return scaled.shape == np.shape(points) and abs(scaled - 0.5).max() < 0.5 + SLACK


def fills_box(draws, points):
    axes = in_unit_box(np.concatenate(draws), points).T.tolist()
    quarters = [[min(int(4 * x), 3) for x in axis] for axis in axes]
    return are_independent(axes) and all(shares_evenly(axis, 4) for axis in quarters)


def averages_logarithms(with_1, with_30):
    """For two opposite corners of a square. Thirty control clouds divide the deviation by 5.5.

    The logarithm of the mean, in place of the mean of the logarithms, is 0.5 higher.
    """
    # Twice the mean logarithm of the distance between two points of a unit square, less log 2.
    exact = 2 * (math.pi + math.log(2)) / 3 - 25 / 6 - math.log(2)
    if not with_1["ecart_type"]:  # code that sets its own seed
        return not with_30["ecart_type"] and with_1 != with_30
    steadier = with_30["ecart_type"] < with_1["ecart_type"] / 2
    return steadier and abs(with_30["moyenne"] - exact) < 0.28


def colours_clusters(plot, points, clusters):
    """Whether each cluster has a colour to itself. Other marks, such as barycentres, are free."""
    index = {tuple(np.round(point, 3).tolist()): i for i, point in enumerate(points)}
    groups = [
        {index.get(tuple(np.round(point, 3).tolist())) for point in marked} - {None}
        for marked in plot["markers"].values()
    ]
    if not all(set(cluster) in groups for cluster in clusters):
        return False
    if set(index.values()) in groups[groups.index(set(clusters[0])) :]:
        unsure(
            fr="Tous les points sont retracés d'une même couleur, qui cache peut-être les autres.",
            en="All the points are drawn again in one colour, which may hide the others.",
        )
    return True


def graduations(width, lim):
    return [(i / width - 0.5) * 2 * lim for i in range(width)]


def regions(grid):
    """Which pixels are alike, whatever their colour."""
    seen = {}
    return [seen.setdefault(repr(pixel), len(seen)) for row in grid for pixel in row]


def shows_maps(plots, centres, width, lim):
    """In any order. `origin="lower"` shows a flipped grid the right way up."""
    grids = [grid for plot in plots for grid in plot["pixels"]]
    shown = [regions(way) for grid in grids for way in (grid, grid[::-1])]
    readings = [
        np.take(order, pixels).reshape(width, width).tolist()
        for pixels in shown
        if len(pixels) == width**2 and max(pixels) < len(centres)
        for order in permutations(range(len(centres)))
    ]
    return all(
        any(is_map(grid, centres, distance, width, lim) for grid in readings)
        for distance in (remoteness, along((1, 1), (1, -1)), along((1, 0), (0, 1)))
    )


def is_map(grid, centres, distance, width, lim):
    """A pixel as near to two barycentres may go to either."""
    ticks = graduations(width, lim)
    return all(
        label in range(len(centres))
        and distance((x, y), centres[int(label)])
        < min(distance((x, y), centre) for centre in centres) + SLACK
        for row, y in zip(grid, ticks[::-1], strict=True)
        for label, x in zip(row, ticks, strict=True)
    )
