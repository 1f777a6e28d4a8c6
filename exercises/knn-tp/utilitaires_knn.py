"""Outils du TP sur les k plus proches voisins : fichiers CSV et graphiques.

Tools for the k-nearest-neighbours practical: CSV files and plots.
"""

import csv
import os
import random

__all__ = [
    "afficher_cartes",
    "afficher_donnees",
    "afficher_donnees_point",
    "charger_fichier_entete",
    "csv",
    "extraire_colonnes",
    "generer_fichier_aleatoire",
    "normaliser_fichier",
    "palette_couleur",
    "plt",
    "random",
]

_Table = list[dict[str, str]]

_MARKERS = "os^Dv<>p"
# No orange here: it is kept for the cross that marks the new point.
_COLOURS = ("#0072b2", "#009e73", "#cc79a7", "#332288", "#882255", "#56b4e9", "#666666")
_NO_MATPLOTLIB = (
    "Les graphiques demandent matplotlib. Installe-le avec : python -m pip install matplotlib\n"
    "Le reste du TP fonctionne sans lui.\n"
    "Plots need matplotlib. Install it with: python -m pip install matplotlib\n"
    "The rest of the practical works without it."
)


class _LazyPyplot:
    """Stands for matplotlib.pyplot, which is slow to import, until a plot is asked for."""

    def __getattr__(self, name: str):
        # Editors and doctest probe every global for private names; that must not import anything.
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            import matplotlib.pyplot as pyplot
        except ImportError as error:
            raise ImportError(_NO_MATPLOTLIB, name="matplotlib") from error
        return getattr(pyplot, name)


plt = _LazyPyplot()


def charger_fichier_entete(nom_fic: str, separateur: str = ",", encodage: str = "utf-8") -> _Table:
    """Lit un fichier CSV : un dictionnaire par ligne, dont les valeurs sont des chaînes.

    Read a CSV file: one dictionary per row, whose values are strings.
    """
    # Some editors run a program from another folder than its own.
    beside = os.path.join(os.path.dirname(__file__), nom_fic)
    if not os.path.exists(nom_fic) and os.path.exists(beside):
        nom_fic = beside
    with open(nom_fic, encoding=encodage, newline="") as source:
        # Spreadsheets may write a byte-order mark, which would spoil the first column's name.
        lines = (line.removeprefix("\ufeff") for line in source)
        return list(csv.DictReader(lines, delimiter=separateur))


def extraire_colonnes(
    tab_descripteur: list[str], etiquette: str, table: _Table
) -> dict[str, dict[str, list[float]]]:
    """Regroupe les valeurs par étiquette : {étiquette: {descripteur: [nombres]}}.

    Group the values by label: {label: {descriptor: [numbers]}}.
    """
    groups: dict[str, dict[str, list[float]]] = {}
    for row in table:
        columns = groups.setdefault(row[etiquette], {name: [] for name in tab_descripteur})
        for name, values in columns.items():
            values.append(float(row[name]))
    return groups


def normaliser_fichier(
    fich_source: str,
    fich_sortie: str,
    tab_descripteur: list[str],
    separateur: str = ",",
    encodage: str = "utf-8",
) -> None:
    """Copie un fichier CSV en ramenant chaque descripteur entre 0 et 1 (0 s'il est constant).

    Copy a CSV file, scaling each descriptor to between 0 and 1 (0 if it is constant).
    """
    table = charger_fichier_entete(fich_source, separateur, encodage)
    if not table:
        raise ValueError(f"{fich_source} : aucune ligne de données / no data rows")
    for name in tab_descripteur:
        values = [float(row[name]) for row in table]
        lowest = min(values)
        spread = max(values) - lowest
        for row, value in zip(table, values, strict=True):
            row[name] = str((value - lowest) / spread if spread else 0.0)
    with open(fich_sortie, "w", encoding=encodage, newline="") as output:
        writer = csv.DictWriter(output, list(table[0]), delimiter=separateur)
        writer.writeheader()
        writer.writerows(table)


def generer_fichier_aleatoire(nb_clients: int, cote_ville: int, fichier: str) -> None:
    """Écrit nb_clients immeubles tirés au hasard : x et y de 0 à cote_ville, jules ou paul.

    Write nb_clients random buildings: x and y from 0 to cote_ville, jules or paul.
    """
    with open(fichier, "w", encoding="utf-8", newline="") as output:
        writer = csv.writer(output)
        writer.writerow(["x", "y", "nettoyage"])
        for _ in range(nb_clients):
            x, y = random.randint(0, cote_ville), random.randint(0, cote_ville)
            writer.writerow([x, y, random.choice(["jules", "paul"])])


def palette_couleur(n: int) -> list[str]:
    """Renvoie n couleurs, écrites '#rrggbb'.

    Return n colours, written '#rrggbb'.
    """
    if n <= len(_COLOURS):
        return [_COLOURS[i] for i in range(n)]
    from colorsys import hsv_to_rgb

    # Hues from yellow-green round to red, alternately light and dark.
    shades = (hsv_to_rgb(0.2 + 0.8 * i / n, 0.8, 0.55 if i % 2 else 0.85) for i in range(n))
    return ["#" + bytes(round(255 * part) for part in shade).hex() for shade in shades]


def afficher_donnees(
    tab_descripteur: list[str], etiquette: str, table: _Table, fichier: str = "output.png"
) -> None:
    """Trace la table selon 1, 2 ou 3 descripteurs, enregistre l'image puis l'affiche.

    Plot the table along 1, 2 or 3 descriptors, save the picture, then show it.
    """
    _plot(tab_descripteur, etiquette, table, None, fichier)


def afficher_donnees_point(
    tab_descripteur: list[str],
    etiquette: str,
    table: _Table,
    point: list[float],
    fichier: str = "output.png",
) -> None:
    """Comme afficher_donnees, avec une croix orange sur point (un nombre par descripteur).

    Like afficher_donnees, with an orange cross on point (one number per descriptor).
    """
    if len(point) != len(tab_descripteur):
        raise ValueError(
            "point doit contenir un nombre par descripteur / point needs one number per descriptor"
        )
    _plot(tab_descripteur, etiquette, table, point, fichier)


def afficher_cartes(
    cartes: dict[int, list[list[str]]], clients: _Table, fichier: str = "output.png"
) -> None:
    """Trace une carte par valeur de k ; cartes[k][y][x] est l'entreprise prédite en (x, y).

    Draw one map per value of k; cartes[k][y][x] is the firm predicted at (x, y).
    """
    groups = extraire_colonnes(["x", "y"], "nettoyage", clients)
    firms = sorted(groups)
    if any(firm not in firms for rows in cartes.values() for row in rows for firm in row):
        raise ValueError(
            "etiquetage_knn doit renvoyer une étiquette / etiquetage_knn must return a label"
        )
    if not _can_draw():
        return
    colours = palette_couleur(len(firms))
    pale = [[0.7 + 0.3 * part / 255 for part in bytes.fromhex(colour[1:])] for colour in colours]
    figure = plt.figure(figsize=(11, 5.2))
    figure.subplots_adjust(left=0.02, right=0.98, bottom=0.08, top=0.94, wspace=0.08)
    for place, (k, rows) in enumerate(cartes.items(), 1):
        axes = figure.add_subplot((len(cartes) + 4) // 5, 5, place, xticks=[], yticks=[])
        axes.imshow([[pale[firms.index(firm)] for firm in row] for row in rows], origin="lower")
        axes.set_title(f"k = {k}")
        for firm, colour, marker in zip(firms, colours, _MARKERS, strict=False):
            label = firm if place == 1 else None
            axes.scatter(*groups[firm].values(), s=14, color=colour, marker=marker, label=label)
    figure.legend(loc="lower center", ncols=len(firms))
    _show(figure, fichier)


def _can_draw() -> bool:
    """Without matplotlib, say so and let the pupil's program go on."""
    try:
        return bool(plt.figure)
    except ImportError as error:
        print(error)
        return False


def _show(figure, path: str) -> None:
    figure.savefig(path)
    plt.show()
    if not plt.isinteractive():
        plt.close(figure)


def _plot(
    descriptors: list[str], label_column: str, table: _Table, point: list[float] | None, path: str
) -> None:
    dimensions = len(descriptors)
    if not 1 <= dimensions <= 3:
        raise ValueError("il faut 1, 2 ou 3 descripteurs / 1, 2 or 3 descriptors are needed")
    groups = extraire_colonnes(descriptors, label_column, table)
    colours = palette_couleur(len(groups))
    if not _can_draw():
        return
    figure = plt.figure(figsize=(8, 5.5))
    # Room for the legend. An automatic layout would draw everything twice.
    figure.subplots_adjust(left=0.08, right=0.74, top=0.96)
    axes = figure.add_subplot(projection="3d" if dimensions == 3 else None)

    for rank, (label, columns) in enumerate(groups.items()):
        coordinates = [columns[name] for name in descriptors]
        if dimensions == 1:
            coordinates.append([rank] * len(coordinates[0]))
        marker = _MARKERS[rank % len(_MARKERS)]
        axes.scatter(*coordinates, color=colours[rank], marker=marker, alpha=0.75, label=label)
    if point is not None:
        coordinates = [[float(value)] for value in point]
        if dimensions == 1:
            coordinates.append([-1])
        axes.scatter(*coordinates, color="orange", edgecolors="black", marker="X", s=180, label="?")

    axes.set(**dict(zip(("xlabel", "ylabel", "zlabel"), descriptors, strict=False)))
    if dimensions == 1:
        axes.set_yticks([])
    axes.legend(title=label_column, loc="upper left", bbox_to_anchor=(1.08, 1))
    _show(figure, path)
