"""Rewrite crocodiles.csv, an invented data set, beside this file."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from generate import SEED, Row, write

ANIMALS = 150
# Species: typical jaw and body length, in metres. They overlap, so that k matters.
SPECIES = {"crocodile": (0.34, 4.7), "alligator": (0.24, 3.2)}


def animals(rng: Random) -> Iterator[Row]:
    """Yield animals of both species, in no order."""
    for _ in range(ANIMALS):
        species = "crocodile" if rng.random() < 0.5 else "alligator"
        jaw, length = SPECIES[species]
        jaw += 0.13 * (rng.random() - rng.random())
        length += 1.5 * (rng.random() - rng.random())
        yield species, f"{jaw:.2f}", f"{length:.2f}"


if __name__ == "__main__":
    path = Path(__file__).with_name("crocodiles.csv")
    write(path, ("espece", "gueule", "taille"), animals(Random(SEED)))
