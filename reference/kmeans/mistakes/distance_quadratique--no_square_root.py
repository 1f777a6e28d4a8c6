def distance_quadratique(pt1, pt2):
    return np.sum((pt1 - pt2) ** 2)
