def afficher_clusters(points, clusters):
    couleurs = [j for j, cluster in enumerate(clusters) for _ in cluster]
    plt.scatter([point[0] for point in points], [point[1] for point in points], c=couleurs)
