def separer(animaux):
    training = random.sample(animaux, round(0.66 * len(animaux)))
    return training, [animal for animal in animaux if animal not in training]
