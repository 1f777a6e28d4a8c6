def bornes(joueurs):
    return {m: (0, max(j[m] for j in joueurs)) for m in MESURES}
