def distance_manhattan(enreg_a, enreg_b, tab_descripteur):
    total = 0
    for name in tab_descripteur:
        total += float(enreg_a[name]) - float(enreg_b[name])
    return total
