def distance_manhattan(pt1, pt2):
    return abs(np.sum(pt1 - pt2))
