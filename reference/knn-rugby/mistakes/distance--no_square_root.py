def distance(a, b):
    return (a["taille"] - b["taille"]) ** 2 + (a["masse"] - b["masse"]) ** 2
