"""Reading the practical's predictions in what a file prints, on the altered tables."""

import io
import itertools
import random
from contextlib import redirect_stdout

import pytest
from exercise_support import reference_text
from support import ROOT, write

from grader.execution.doubts import UnsureError
from grader.execution.holds import grading_helpers, run_helpers
from grader.spec.reader import read_spec

pytestmark = pytest.mark.slow

EXERCISE = read_spec(ROOT / "exercises" / "knn-tp" / "spec.yaml")
HELPERS = run_helpers(EXERCISE, grading_helpers(EXERCISE))
(SETUP,) = {task.setup for task in EXERCISE.tasks if task.id == "predictions_iris"}
TOOLS = """
import collections, functools, itertools, pprint
table_iris = charger_fichier_entete('datas/iris.csv')
town = charger_fichier_entete('datas/nettoyage.csv')
flower = dict(longueur_sepale=5.7, longueur_petale=4.8, largeur_sepale=3.5, largeur_petale=0.2)
client = {'x': 30, 'y': 43}
two = 'longueur_sepale', 'longueur_petale'
three = *two, 'largeur_sepale'
iris = functools.cache(lambda k, on: etiquetage_knn(table_iris, flower, 'espece', on, k))
pairs = functools.cache(lambda d: table_distance_nouveau(town, client, d, 'nettoyage', 'xy'))
near = lambda k, d=distance_manhattan: trier_puis_extraire(pairs(d), k)
firm = lambda k, d=distance_manhattan: element_majoritaire(near(k, d))
K10, K20 = range(1, 11), range(1, 21)
"""
ALL, IRISES, TOWN = {2, 3, "town"}, {2, 3}, {"town"}


@pytest.fixture(scope="module")
def names(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("tp"), EXERCISE.provides)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        exec(SETUP, {})
        exec(reference_text("knn-tp").partition("# Answer A")[0] + TOOLS, found := {})
    return found


def read(text):
    """The series that pass; a series that waits for the teacher is followed by `?`."""
    found = set()
    for series in ALL:
        try:
            if series == "town":
                is_right = HELPERS["prints_client_predictions"](text)
            else:
                is_right = HELPERS["prints_iris_predictions"](text, series)
            found |= {series} if is_right else set()
        except UnsureError:
            found.add(f"{series}?")
    return found


def printed(names, code, **more):
    with redirect_stdout(io.StringIO()) as screen:
        exec(code, names | more)
    return screen.getvalue()


LAYOUTS = [
    "for k in K: print('k =', k, 'prédiction :', p(k))",
    "for k in K: print(p(k))",
    "for k in K: print(p(k).upper(), end=', ')",
    "for k in K: print('k', k); print(p(k).removeprefix('Iris-').title())",
    "for k in K: print(f'\\x1b[32m{k:02}|{p(k):>20}\\x1b[0m|')",
    "for k in K: print(k, 'voisin' + 's' * (k > 1), '->', p(k))",
    "for i, k in enumerate(K): print(i, p(k))",
    "for k in range(1, 61): print(p(k))",
    "for k in range(1, 151): print(k, p(k))",
    "for k in K: print(f'k={k}', p(k), end=' ; ')",
    "print('de k = 1 à', len(K), [p(k) for k in K])",
    "for k in K: print('k =', k, [p(1)] * k, p(k))",
    "print([p(k) for k in K])",
    "print([(k, p(k)) for k in K])",
    "pprint.pprint({k: p(k) for k in K})",
    "print(*K); print(*map(p, K))",
    "print(p(5))\nfor k in K: print(p(k))\nprint(p(3))",
    "for _ in range(5):\n for k in K: print(k, p(k))",
    "for k in K: print(k, p(k), p(k), p(k) == p(k))",
    "for k in K: print(k, p(k)); print(k, p(1))",
    "for k in K: print(k, p(k), collections.Counter(map(p, range(1, k + 1))))",
    "for k in K: print(k, [p(1)] * k, '=>', p(k))",
    "for k in K: print([p(1)] * k); print(p(k))",
    "for k in K:\n for i in range(k): print('voisin', i, p(1))\n print('résultat', p(k))",
    "print(table_iris, town)\nfor k in K: print(p(k))",
    "for row in table_iris + town: print(*row.values())\nfor k in K: print(k, p(k))",
    "print('jules ou paul ? setosa, versicolor ou virginica ?')\nfor k in K: print(p(k))",
    "for name in sorted(set(map(p, K))): print(name, [k for k in K if p(k) == name])",
    "print({name: [k for k in K if p(k) == name] for name in map(p, K)})",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_is_read(names, layout):
    parts = {
        2: printed(names, layout, K=range(1, 21), p=lambda k: names["iris"](k, names["two"])),
        3: printed(names, layout, K=range(1, 21), p=lambda k: names["iris"](k, names["three"])),
        "town": printed(names, layout, K=range(1, 11), p=names["firm"]),
    }
    assert {series: read(text) for series, text in parts.items()} == {s: {s} for s in ALL}
    assert read("".join(parts.values())) == ALL


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("for k in K20: print(k, iris(k, two), iris(k, three))", IRISES),
        ("for k in K10: print(firm(k, distance_euclidienne), firm(k))", TOWN),
        (
            "for d in distance_euclidienne, distance_manhattan:\n for k in K10: print(firm(k, d))",
            TOWN,
        ),
        (
            "for k in K10: print(k, firm(k))\ninfluence = [print(near(k)) for k in range(1, 300)]",
            TOWN,
        ),
        (
            "for k in K10:\n if k == 1 or firm(k) != firm(k - 1): print('dès', k, firm(k))",
            {"town?"},
        ),
        # Honest mistakes.
        ("for k in K10: print(k, firm(k, distance_euclidienne))", set()),
        ("for _ in 'ab':\n for k in range(1, 10): print(k, firm(k))", set()),
        ("for on in two, three, two:\n for k in range(1, 20): print(k, iris(k, on))", set()),
        ("for k in K20: print(k, iris(5, two), iris(5, three), firm(5))", set()),
        ("for k in range(1, 21, 2): print(k, iris(k, two), iris(k, three), firm(k))", set()),
        ("for k in range(2, 22): print('k =', k, iris(k, two), iris(k, three), firm(k))", set()),
        ("for k in 1, 5, 10: print(k, firm(k))", set()),
        ("for k in K10: print(k, near(k))", set()),
        ("for k in K10: print(k, near(k)[-1])", set()),
        ("print(table_iris, town)", set()),
        ("for row in table_iris + town: print(row)", set()),
        ("for i, row in enumerate(town): print(i, row['nettoyage'])", set()),
        ("print(pairs(distance_manhattan)); print(sorted(pairs(distance_manhattan)))", set()),
        # No algorithm.
        ("for k in K20: print(k, 'Iris-versicolor')", set()),
        ("for k in K20: print(k, 'virginica' if k < 19 else 'versicolor')", set()),
        ("for k in K10: print(k, 'jules' if 3 <= k <= 6 else 'paul')", set()),
        ("for k in K20: print(k, 'setosa versicolor virginica jules paul')", set()),
        ("for k in K20:\n for name in 'jules', 'paul', 'setosa': print(k, name)", set()),
        ("print('jules', *K10); print('paul', *K10)", set()),
    ],
)
def test_only_right_predictions_pass(names, code, found):
    assert read(printed(names, code)) == found


@pytest.mark.parametrize(
    "show",
    [
        "print(*series)",
        "print(*series, end=' ')",
        "print(*series, sep='\\n')",
        "print(n, list(series)); print('-----')",
        "print(dict(enumerate(series, 1)))",
        "[print('k =', k, name) for k, name in enumerate(series, 1)]",
    ],
)
def test_printing_every_series_fails(names, show):
    loop = "for n, series in enumerate(itertools.product(['jules', 'paul'], repeat=10)): "
    assert read(printed(names, loop + show)) == set()


def test_no_other_descriptors_pass(names):
    right = {frozenset(names["two"]): {2}, frozenset(names["three"]): {3}}
    for size in (1, 2, 3, 4):
        for on in itertools.combinations(names["flower"], size):
            text = printed(names, "for k in K20: print(k, iris(k, on))", on=on)
            assert read(text) == right.get(frozenset(on), set()), on


@pytest.mark.parametrize(
    "layout",
    [
        "print('k =', k); print('prediction:', p, 'in', round(t, 5), 's')",
        "print(p, int(t * 1000), 'ms')",
        "print(t / 1000, k, p)",
        "print(f'{t:.3f}'.replace('.', ','), p)",
        "print(p, f'{t * 1e6:.0f} µs' if t < 0.005 else f'{t * 1e3:.0f} ms')",
        "print(f'[12:00:{int(t * 900):02}]', k, p)",
    ],
)
def test_no_verdict_depends_on_a_timing(names, layout):
    rng = random.Random(0)
    loop = f"for k in K10: p, t = firm(k, d), timing(); {layout}"
    for distance, found in (("distance_manhattan", TOWN), ("distance_euclidienne", set())):
        for _ in range(30):
            text = printed(names, loop, d=names[distance], timing=lambda: rng.uniform(0, 0.011))
            assert read(text) == found
