def distance_aliens(a, b):
    return sum(a[name] == b[name] for name in ATTRIBUTS_ALIEN)
