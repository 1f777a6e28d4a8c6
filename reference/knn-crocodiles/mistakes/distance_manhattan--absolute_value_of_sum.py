def distance_manhattan(a, b):
    return abs(a["gueule"] - b["gueule"] + a["taille"] - b["taille"])
