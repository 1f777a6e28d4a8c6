def choixpeau(table, profil, k):
    return maison_majoritaire(plus_proches_voisins(table, profil, 5))
