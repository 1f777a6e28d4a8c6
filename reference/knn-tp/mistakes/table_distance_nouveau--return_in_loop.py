def table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur):
    pairs = []
    for row in table:
        pairs.append((distance(row, nouveau, tab_descripteur), row[etiquette]))
        return pairs
