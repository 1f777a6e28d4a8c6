"""Rewrite pokemons.csv and nettoyage.csv, the two invented data sets, beside this file.

Every draw goes through `Random.random`, the one method whose sequence Python keeps from
version to version, so the output is the same everywhere.
"""

import csv
from collections.abc import Iterable, Iterator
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

BUILDINGS = 944
CITY_SIDE = 100
# The districts where jules has most of the customers: (x, y, Manhattan radius).
DISTRICTS = ((22, 35, 21), (72, 76, 20), (80, 18, 13))


def statistic(rng: Random, typical: int) -> int:
    """Draw a whole number within 45 of `typical`, more often near it, and at least 5."""
    return max(5, typical + round(45 * (rng.random() - rng.random())))


def creatures(rng: Random) -> Iterator[Row]:
    """Yield creatures with distinct made-up names, grouped by type."""
    names = sorted(map("".join, product(*NAME_PARTS)), key=lambda _: rng.random())
    for kind, (count, *profile) in TYPES.items():
        for _ in range(count):
            yield (names.pop(), *(statistic(rng, typical) for typical in profile), kind)


def buildings(rng: Random) -> Iterator[Row]:
    """Yield buildings on distinct crossroads, each with its cleaning firm."""
    crossroads = sorted(product(range(CITY_SIDE + 1), repeat=2), key=lambda _: rng.random())
    for x, y in crossroads[:BUILDINGS]:
        inside = any(abs(x - cx) + abs(y - cy) <= radius for cx, cy, radius in DISTRICTS)
        yield x, y, "jules" if rng.random() < (0.85 if inside else 0.06) else "paul"


def write(path: Path, header: Row, rows: Iterable[Row]) -> None:
    """Write a UTF-8 CSV file with the same line endings on every system."""
    with path.open("w", encoding="utf-8", newline="") as output:
        csv.writer(output, lineterminator="\n").writerows([header, *rows])


def main() -> None:
    """Write both files."""
    folder = Path(__file__).parent
    header = ("nom", "vie", "attaque", "defense", "vitesse", "type")
    write(folder / "pokemons.csv", header, creatures(Random(SEED)))
    write(folder / "nettoyage.csv", ("x", "y", "nettoyage"), buildings(Random(SEED)))


if __name__ == "__main__":
    main()
