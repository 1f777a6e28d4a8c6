def afficher_clusters(points, clusters):
    for cluster in clusters[:1]:
        plt.scatter([points[i][0] for i in cluster], [points[i][1] for i in cluster])
