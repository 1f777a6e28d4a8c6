def distance_euclidienne(a, b):
    return (a["gueule"] - b["gueule"]) ** 2 + (a["taille"] - b["taille"]) ** 2
