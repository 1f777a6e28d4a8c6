"""Rewrite the invented data sets beside this file.

Every draw goes through `Random.random`, the one method whose sequence Python keeps from
version to version, so the output is the same everywhere.
"""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random

Row = tuple[str | int, ...]

SEED = 1936

# Type: (number of creatures, typical vie, attaque, defense, vitesse).
TYPES = {
    "Normal": (55, 80, 70, 60, 70),
    "Eau": (50, 75, 65, 75, 60),
    "Plante": (40, 65, 70, 70, 50),
    "Psy": (35, 60, 50, 55, 85),
    "Feu": (30, 65, 85, 55, 85),
    "Electrik": (30, 55, 65, 50, 100),
    "Combat": (25, 75, 105, 65, 60),
    "Insecte": (25, 45, 55, 55, 55),
    "Roche": (20, 70, 85, 100, 45),
    "Glace": (20, 70, 70, 75, 60),
    "Poison": (20, 65, 70, 65, 65),
    "Dragon": (18, 90, 110, 85, 80),
}
NAME_PARTS = (
    ("Blib", "Crouz", "Dwan", "Fliz", "Glop", "Knuf", "Plonk", "Skwi", "Vrum", "Zbou"),
    ("alo", "ibu", "ofa", "uri", "ezo"),
    ("bidule", "gloub", "muche", "pouet", "schtong", "truc", "wizz", "zouk"),
)

TOWN_SEED = 2033  # the prediction at (30, 43) then depends on k and on the distance
BUILDINGS = 944
CITY_SIDE = 100
# The districts where jules has most of the customers: (x, y, Manhattan radius).
DISTRICTS = ((22, 35, 21), (72, 76, 20), (80, 18, 13))

# The first seed whose squad gives the course's answers for a player of 189 cm and 102 kg.
RUGBY_SEED = 11228
TEAMS = ("Brumeval", "Rocafol", "Ventebise", "Marécaille", "Pic-Ardoise", "Sablemer")
# Position: (number of players, typical height in cm, typical mass in kg).
RUGBY = {
    "Pilier": (44, 185, 118),
    "Talonneur": (20, 183, 107),
    "2ème_ligne": (30, 199, 117),
    "3ème_ligne": (40, 191, 109),
    "Mêlée": (20, 177, 83),
    "Ouverture": (20, 184, 90),
    "Centre": (30, 186, 98),
    "Ailier": (22, 185, 93),
    "Arrière": (14, 184, 89),
}
# Builds hardly differ, so they say little about a footballer's position.
FOOTBALL = {
    "Gardien": (24, 188, 82),
    "Défenseur": (64, 184, 78),
    "Milieu": (64, 181, 75),
    "Attaquant": (48, 182, 77),
}

# House: (number of characters, typical Courage, Ambition, Intelligence, Good).
HOUSES = {
    "Gryffindor": (28, 8, 5, 6, 7),
    "Slytherin": (22, 4, 8, 6, 3),
    "Ravenclaw": (18, 5, 5, 8, 6),
    "Hufflepuff": (16, 5, 3, 5, 8),
    "": (8, 5, 5, 5, 5),
}
FIRST_NAMES = ("Orsolde", "Pimbert", "Zéphrine", "Galdric", "Nivette", "Ombrin", "Tassilde")
SURNAME_PARTS = (("Croque", "Tourne", "Gratte", "Souffle"), ("brume", "lune", "fiole", "grimoire"))
# The columns that the project ignores. Wands hold quotes, as in the course's table.
DETAILS = {
    "Gender": ("Female", "Male"),
    "Job": ("Student", "Student", "Teacher", "Librarian", ""),
    "House": ("",),
    "Wand": ('9" hazel', '12" birch', '13" alder', ""),
    "Patronus": ("Heron", "Newt", "Marmot", "Unknown"),
    "Species": ("Human",),
    "Blood status": ("Unknown", ""),
    "Hair colour": ("Black", "Brown", "Grey", "Red"),
    "Eye colour": ("Blue", "Brown", "Green"),
    "Loyalty": ("Chess club", "Choir | Chess club", ""),
    "Skills": ("Juggling", "Maps, riddles", "Baking | Knots", ""),
    "Birth": ("3 May, 1984", "17 October, 1991", ""),
    "Death": ("",),
}


def around(rng: Random, typical: int, reach: int) -> int:
    """Draw a whole number within `reach` of `typical`, more often near it."""
    return typical + round(reach * (rng.random() - rng.random()))


def pick(rng: Random, choices: Sequence[str]) -> str:
    return choices[int(rng.random() * len(choices))]


def creatures(rng: Random) -> Iterator[Row]:
    """Yield creatures with distinct made-up names, grouped by type."""
    names = sorted(map("".join, product(*NAME_PARTS)), key=lambda _: rng.random())
    for kind, (count, *profile) in TYPES.items():
        for _ in range(count):
            yield (names.pop(), *(max(5, around(rng, typical, 45)) for typical in profile), kind)


def buildings(rng: Random) -> Iterator[Row]:
    """Yield buildings on distinct crossroads, each with its cleaning firm."""
    crossroads = sorted(product(range(CITY_SIDE + 1), repeat=2), key=lambda _: rng.random())
    for x, y in crossroads[:BUILDINGS]:
        inside = any(abs(x - cx) + abs(y - cy) <= radius for cx, cy, radius in DISTRICTS)
        yield x, y, "jules" if rng.random() < (0.85 if inside else 0.06) else "paul"


def squad(rng: Random, positions: dict[str, tuple[int, int, int]]) -> list[Row]:
    """Draw nameless players, team by team. The taller tend to be the heavier."""
    players: list[Row] = []
    for position, (count, height, mass) in positions.items():
        for _ in range(count):
            extra = around(rng, 0, 10)
            build = height + extra, around(rng, mass + extra, 12)
            players.append((pick(rng, TEAMS), position, around(rng, 27, 8), *build))
    return sorted(players, key=lambda player: player[0])


def wizards(rng: Random) -> tuple[list[Row], list[Row]]:
    """Draw the sorting hat's two tables. Each has names that the other lacks."""
    names = [f"{first} {a}{b}" for first, a, b in product(FIRST_NAMES, *SURNAME_PARTS)]
    names.sort(key=lambda _: rng.random())
    people: list[Row] = []
    traits: list[Row] = []
    for house, (count, *profile) in HOUSES.items():
        for number in range(count):
            name = names.pop()
            details = {column: pick(rng, choices) for column, choices in DETAILS.items()}
            if number != 0:
                people.append((name, *(details | {"House": house}).values()))
            if number % 7 != 1:
                traits.append((name, *(min(9, max(1, around(rng, t, 3))) for t in profile)))
    numbered = [(number, *person) for number, person in enumerate(sorted(people), 1)]
    return numbered, sorted(traits, key=lambda _: rng.random())


def write(path: Path, header: Row, rows: Iterable[Row], separator: str = ",") -> None:
    """Write a UTF-8 CSV file with the same line endings on every system."""
    with path.open("w", encoding="utf-8", newline="") as output:
        csv.writer(output, delimiter=separator, lineterminator="\n").writerows([header, *rows])


def main() -> None:
    """Write every file."""
    folder = Path(__file__).parent
    header = ("nom", "vie", "attaque", "defense", "vitesse", "type")
    write(folder / "pokemons.csv", header, creatures(Random(SEED)))
    write(folder / "nettoyage.csv", ("x", "y", "nettoyage"), buildings(Random(TOWN_SEED)))
    columns = ("Equipe", "Poste", "Age", "Taille (cm)", "Masse (kg)")
    write(folder / "rugby.csv", columns, squad(Random(RUGBY_SEED), RUGBY), ";")
    write(folder / "football.csv", columns, squad(Random(SEED), FOOTBALL), ";")
    people, traits = wizards(Random(SEED))
    write(folder / "Characters.csv", ("Id", "Name", *DETAILS), people, ";")
    columns = ("Name", "Courage", "Ambition", "Intelligence", "Good")
    write(folder / "Caracteristiques_des_persos.csv", columns, traits, ";")


if __name__ == "__main__":
    main()
