# ruff: noqa: F821
"""What the spec's `given` and `holds` expressions use, with ../common/neighbours.py."""

from collections import Counter

from hypothesis import strategies as st

from grader.strategies import records

HOUSES = ["Gryffindor", "Hufflepuff", "Ravenclaw", "Slytherin"]
TRAITS = ["Courage", "Ambition", "Intelligence", "Good"]
NAMES = ["Orsolde", "Pimbert", "Galdric", "Nivette", "Ombrin", "Tassilde", "Ombrine"]


def named(rows, names):
    """A row for each of these names."""
    drawn = st.lists(rows, min_size=len(names), max_size=len(names))
    return drawn.map(lambda table: [{"Name": name} | table[i] for i, name in enumerate(names)])


def some_names(min_size=1, max_size=5):
    return st.lists(st.sampled_from(NAMES), min_size=min_size, max_size=max_size, unique=True)


def people(houses=HOUSES):
    rows = records([], labels={"Job": ["Student"], "House": houses})
    return some_names(2, 4).flatmap(lambda names: named(rows, names))


def marks(names):
    """The second table, as it is read from its file."""
    return names.flatmap(lambda drawn: named(records(TRAITS, st.integers(1, 9)), drawn))


def profiles(top=9):
    """A low `top` makes equal distances common."""
    return records(TRAITS, st.integers(1, top), as_text=False)


def sorted_pupils(top=9, min_size=2):
    rows = records(TRAITS, st.integers(1, top), {"House": HOUSES}, as_text=False)
    return some_names(min_size, 7).flatmap(lambda names: named(rows, names))


def untied(table):
    """Profiles at a different distance from each character."""
    return profiles().filter(lambda p: len({euclid(row, p, TRAITS) for row in table}) == len(table))


def identity(row):
    """Other columns, or a distance noted in the row, do no harm."""
    return tuple(row[column] for column in ["Name", "House", *TRAITS])


def same_rows(table, other):
    return Counter(map(identity, table)) == Counter(map(identity, other))


def are_nearest(found, table, profile, k):
    pairs = [(remoteness(row, profile, TRAITS), identity(row)) for row in table]
    return is_selection([identity(row) for row in found], pairs, k)


def is_house(house, table, profile, k):
    return can_win(house, [(remoteness(row, profile, TRAITS), row["House"]) for row in table], k)
