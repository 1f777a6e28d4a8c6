def choixpeau(table, profil, k):
    print(maison_majoritaire(plus_proches_voisins(table, profil, k)))
