def afficher_cartes(barycentres, width, lim):
    for distance in (distance_quadratique, distance_manhattan, distance_echecs):
        _, axes = plt.subplots(subplot_kw={"title": distance.__name__})
        axes.imshow(carte_regions(barycentres, distance_quadratique, width, lim))
