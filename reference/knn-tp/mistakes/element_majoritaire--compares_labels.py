def element_majoritaire(k_voisins):
    votes = {}
    for label in k_voisins:
        votes[label] = votes.get(label, 0) + 1
    return max(votes)
