def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    pairs = []
    for row in table:
        pairs.append((distance_euclidienne(row, nouveau, tab_descripteur), row[etiquette]))
    return pairs
