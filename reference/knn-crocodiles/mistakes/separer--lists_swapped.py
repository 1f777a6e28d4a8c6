def separer(animaux):
    random.shuffle(animaux)
    cut = round(0.66 * len(animaux))
    return animaux[cut:], animaux[:cut]
