def distance_echecs(pt1, pt2):
    return np.max(pt1 - pt2)
