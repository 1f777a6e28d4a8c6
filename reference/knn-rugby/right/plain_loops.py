"""Loops only. Ties go to the last player and the last position, and balancing is random."""

import random

import matplotlib.pyplot as plt


def charger_joueurs(nom_fichier):
    joueurs = []
    with open(nom_fichier, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            champs = ligne.strip().split(";")
            joueur = {"poste": champs[1], "taille": float(champs[3]), "masse": float(champs[4])}
            joueurs.append(joueur)
    return joueurs


def regrouper(joueurs, familles):
    table = []
    for joueur in joueurs:
        copie = joueur.copy()
        copie["poste"] = familles[joueur["poste"]]
        table.append(copie)
    return table


def afficher_joueurs(joueurs):
    postes = list(compter_postes(joueurs))
    for joueur in joueurs:
        couleur = "C" + str(postes.index(joueur["poste"]))
        plt.plot(joueur["taille"], joueur["masse"], "o", color=couleur)
    plt.xlabel("taille")
    plt.ylabel("masse")
    plt.show()


def bornes(joueurs):
    limites = {}
    for mesure in ["taille", "masse"]:
        mini = maxi = joueurs[0][mesure]
        for joueur in joueurs:
            if joueur[mesure] < mini:
                mini = joueur[mesure]
            if joueur[mesure] > maxi:
                maxi = joueur[mesure]
        limites[mesure] = [mini, maxi]
    return limites


def normaliser(joueur, limites):
    resultat = {}
    for cle in joueur:
        if cle not in limites:
            resultat[cle] = joueur[cle]
        elif limites[cle][0] == limites[cle][1]:
            resultat[cle] = 0.0
        else:
            resultat[cle] = (joueur[cle] - limites[cle][0]) / (limites[cle][1] - limites[cle][0])
    return resultat


def distance(a, b):
    dx = a["taille"] - b["taille"]
    dy = a["masse"] - b["masse"]
    return (dx * dx + dy * dy) ** 0.5


def plus_proches_voisins(joueurs, cible, k):
    restants = list(joueurs)
    voisins = []
    while len(voisins) < k:
        meilleur = 0
        for i in range(len(restants)):
            if distance(restants[i], cible) <= distance(restants[meilleur], cible):
                meilleur = i
        voisins.append(restants.pop(meilleur))
    return voisins


def afficher_voisins(voisins, cible):
    plt.plot(cible["taille"], cible["masse"], "kx")
    for voisin in voisins:
        plt.plot([voisin["taille"], cible["taille"]], [voisin["masse"], cible["masse"]], "k")
    plt.show()


def compter_postes(joueurs):
    effectifs = {}
    for joueur in joueurs:
        if joueur["poste"] in effectifs:
            effectifs[joueur["poste"]] += 1
        else:
            effectifs[joueur["poste"]] = 1
    return effectifs


def poste_majoritaire(voisins):
    record = 0
    for poste, effectif in compter_postes(voisins).items():
        if effectif >= record:
            gagnant, record = poste, effectif
    return gagnant


def predire_poste(joueurs, cible, k):
    limites = bornes(joueurs)
    table = []
    for joueur in joueurs:
        table.append(normaliser(joueur, limites))
    voisins = plus_proches_voisins(table, normaliser(cible, limites), k)
    return poste_majoritaire(voisins)


def effet_de_k(joueurs, cible, valeurs_k):
    postes = {}
    for k in valeurs_k:
        postes[k] = predire_poste(joueurs, cible, k)
    return postes


def validation_croisee(joueurs, k):
    erreurs = 0
    for i in range(len(joueurs)):
        autres = list(joueurs)
        cible = autres.pop(i)
        if predire_poste(autres, cible, k) != cible["poste"]:
            erreurs = erreurs + 1
    return 1 - erreurs / len(joueurs)


def meilleur_k(joueurs, valeurs_k):
    record = 0
    for k in valeurs_k:
        taux = validation_croisee(joueurs, k)
        if taux >= record:
            choix, record = k, taux
    return choix


def equilibrer(joueurs):
    quota = min(compter_postes(joueurs).values())
    melange = list(joueurs)
    random.shuffle(melange)
    gardes = []
    for joueur in melange:
        if compter_postes(gardes).get(joueur["poste"], 0) < quota:
            gardes.append(joueur)
    return gardes
