"""Loops only, under a menu with no guard. It keeps every column, and notes distances in place."""

import csv


def charger_table(nom_fichier):
    table = []
    with open(nom_fichier, encoding="utf-8") as fichier:
        lecteur = csv.reader(fichier, delimiter=";")
        colonnes = next(lecteur)
        for ligne in lecteur:
            table.append({colonnes[i]: ligne[i] for i in range(len(colonnes))})
    return table


def joindre(personnages, caracteristiques):
    table = []
    for personnage in personnages:
        for ligne in caracteristiques:
            if personnage["Name"] == ligne["Name"] and personnage["House"] != "":
                for cle in ligne:
                    if cle != "Name":
                        personnage[cle] = int(ligne[cle])
                table.append(personnage)
    return table


def distance(a, b):
    total = 0
    for cle in ("Courage", "Ambition", "Intelligence", "Good"):
        total = total + (a[cle] - b[cle]) ** 2
    return total**0.5


def plus_proches_voisins(table, profil, k):
    for personnage in table:
        personnage["Distance"] = distance(personnage, profil)
    table.sort(key=lambda personnage: personnage["Distance"], reverse=True)
    return [table[-1 - i] for i in range(k)]


def maison_majoritaire(voisins):
    maisons = [voisin["House"] for voisin in voisins]
    gagnante = maisons[0]
    for maison in maisons:
        if maisons.count(maison) >= maisons.count(gagnante):
            gagnante = maison
    return gagnante


def choixpeau(table, profil, k):
    voisins = plus_proches_voisins(table, profil, k)
    for voisin in voisins:
        print(voisin["Name"], voisin["House"])
    return maison_majoritaire(voisins)


eleves = joindre(
    charger_table("datas/Characters.csv"), charger_table("datas/Caracteristiques_des_persos.csv")
)
while input("1 : passer sous le Choixpeau, 2 : quitter ") != "2":
    profil = {}
    for cle in ("Courage", "Ambition", "Intelligence", "Good"):
        profil[cle] = int(input(cle + " ? "))
    print(choixpeau(eleves, profil, 5), "!")
