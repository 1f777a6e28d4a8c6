"""The knn-choixpeau reference, on the project's real tables and on ours."""

import runpy
from collections import Counter
from itertools import product
from types import SimpleNamespace

import pytest
from sklearn.neighbors import KNeighborsClassifier
from support import ROOT, grading

REFERENCE = ROOT / "reference" / "knn-choixpeau"
FILES = ("Characters.csv", "Caracteristiques_des_persos.csv")


@pytest.fixture(scope="module")
def ours():
    return SimpleNamespace(**runpy.run_path(str(REFERENCE / "solution.py")))


def tables(ours, folder):
    return [ours.charger_table(folder / name) for name in FILES]


def test_the_real_tables_join(ours, shared_data):
    joined = ours.joindre(*tables(ours, shared_data / "data"))
    houses = Counter(row["House"] for row in joined)
    assert houses == {"Gryffindor": 38, "Slytherin": 23, "Ravenclaw": 14, "Hufflepuff": 11}


def test_our_tables_have_the_real_columns_and_none_of_the_names(ours, shared_data):
    pairs = zip(tables(ours, ROOT / "datas"), tables(ours, shared_data / "data"), strict=True)
    for generated, real in pairs:
        assert list(generated[0]) == list(real[0])
        assert {row["Name"] for row in generated}.isdisjoint(row["Name"] for row in real)


@pytest.mark.parametrize("origin", ["real", "generated"])
def test_neighbours_and_houses_agree_with_scikit_learn(ours, origin, request):
    folder = request.getfixturevalue("shared_data") / "data" if origin == "real" else ROOT / "datas"
    table = ours.joindre(*tables(ours, folder))
    marks = [[row[trait] for trait in ours.QUALITES] for row in table]
    model = KNeighborsClassifier(5).fit(marks, [row["House"] for row in table])
    grid = list(product([2, 5, 8], repeat=4))
    untied = 0
    for point, gaps, shares, house in zip(
        grid,
        model.kneighbors(grid, 6)[0],
        model.predict_proba(grid),
        model.predict(grid),
        strict=True,
    ):
        profile = dict(zip(ours.QUALITES, point, strict=True))
        neighbours = ours.plus_proches_voisins(table, profile, 6)
        assert [ours.distance(row, profile) for row in neighbours] == pytest.approx(gaps)
        if gaps[4] < gaps[5] and sorted(shares)[-2] < max(shares):
            assert ours.choixpeau(table, profile, 5) == house
            untied += 1
    assert untied > 20


def test_the_profiles_in_the_spec_win_a_house_under_any_tie_break(ours):
    """The `from-the-files` check compares with one answer, so it must have only one."""
    laws = runpy.run_path(str(ROOT / "exercises" / "common" / "neighbours.py"))
    table = ours.joindre(*tables(ours, ROOT / "datas"))
    for house, marks in {
        "Gryffindor": (9, 5, 6, 7),
        "Slytherin": (3, 9, 6, 2),
        "Ravenclaw": (4, 5, 9, 6),
        "Hufflepuff": (4, 2, 4, 9),
    }.items():
        profile = dict(zip(ours.QUALITES, marks, strict=True))
        pairs = [(ours.distance(row, profile), row["House"]) for row in table]
        assert {name for _, name in pairs if laws["can_win"](name, pairs, 5)} == {house}


def test_a_menu_that_never_ends_costs_nothing():
    menu = "\nwhile True:\n    try:\n        k = int(input('k ? '))\n    except:\n        pass\n"
    with grading(ROOT / "exercises" / "knn-choixpeau" / "spec.yaml") as grade:
        result = grade((REFERENCE / "solution.py").read_text("utf-8") + menu)
    assert result.score == 17  # the dialogue waits for the teacher
