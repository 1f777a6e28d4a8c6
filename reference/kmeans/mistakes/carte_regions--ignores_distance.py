def carte_regions(barycentres, distance, width, lim):
    graduations = [(i / width - 0.5) * 2 * lim for i in range(width)]
    return [
        [plus_proche(np.array([x, y]), barycentres, distance_quadratique) for x in graduations]
        for y in reversed(graduations)
    ]
