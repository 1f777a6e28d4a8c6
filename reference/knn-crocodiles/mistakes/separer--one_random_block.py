def separer(animaux):
    start = random.randrange(len(animaux))
    turned = animaux[start:] + animaux[:start]
    cut = round(0.66 * len(animaux))
    return turned[:cut], turned[cut:]
