def carte_regions(barycentres, distance, width, lim):
    graduations = [(i / width - 0.5) * 2 * lim for i in range(width)]
    return [
        [plus_proche(np.array([x, y]), barycentres, distance) for x in graduations]
        for y in graduations
    ]
