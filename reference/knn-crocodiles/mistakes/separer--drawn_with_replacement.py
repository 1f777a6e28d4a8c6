def separer(animaux):
    cut = round(0.66 * len(animaux))
    training = [random.choice(animaux) for _ in range(cut)]
    return training, [animal for animal in animaux if animal not in training]
