"""Answers that are guessed, or one k off, earn nothing in the bundled exercises."""

import pytest
from exercise_support import reference_text
from support import ROOT, grading

pytestmark = pytest.mark.slow

FUNCTIONS = reference_text("knn-tp").partition("# Answer A")[0]
DATA = """
table_iris = charger_fichier_entete('datas/iris.csv')
town = charger_fichier_entete('datas/nettoyage.csv')
flower = dict(longueur_sepale=5.7, longueur_petale=4.8, largeur_sepale=3.5)
def neighbours(table, new, distance, label, columns):
    return trier_puis_extraire(table_distance_nouveau(table, new, distance, label, columns), 30)
two = neighbours(table_iris, flower, distance_euclidienne, 'espece', list(flower)[:2])
three = neighbours(table_iris, flower, distance_euclidienne, 'espece', list(flower))
firms = neighbours(town, {'x': 30, 'y': 43}, distance_manhattan, 'nettoyage', 'xy')
"""
SERIES = (
    "predictions_iris/two-descriptors",
    "predictions_iris/three-descriptors",
    "client_manhattan/predictions",
)
TIE_RULES = {
    "first to lead": "element_majoritaire(votes)",
    "nearest": "max(votes, key=votes.count)",
    "farthest": "max(votes[::-1], key=votes.count)",
    "alphabetical": "max(sorted(votes), key=votes.count)",
    "reverse alphabetical": "max(sorted(votes)[::-1], key=votes.count)",
}


@pytest.fixture(scope="module")
def practical():
    tasks = "table_iris,predictions_iris,client_manhattan"
    with grading(ROOT / "exercises" / "knn-tp" / "spec.yaml", tasks) as grader:
        yield grader


def statuses(practical, loop, rule="first to lead"):
    result = practical(
        f"{FUNCTIONS}{DATA}"
        f"def vote(votes): return {TIE_RULES[rule]}\n"
        "for near, n in (two, 20), (three, 20), (firms, 10):\n"
        f"    p = lambda k: vote(near[:k])\n    {loop}\n"
    )
    return {result.verdict(key).status for key in SERIES}


@pytest.mark.parametrize("rule", TIE_RULES)
def test_a_loop_from_two_is_told_from_a_right_one_under_any_rule_for_ties(practical, rule):
    assert statuses(practical, "for k in range(1, n + 1): print(p(k))", rule) == {"passed"}
    assert statuses(practical, "for k in range(2, n + 2): print(k, p(k))", rule) == {"failed"}
    assert "passed" not in statuses(practical, "for k in range(2, n + 2): print(p(k))", rule)


@pytest.mark.parametrize(
    ("loop", "status"),
    [
        ("for k in range(1, n + 2): print(k, p(k))", "passed"),
        ("print(p(1))\n    for k in range(2, n + 1): print(k, p(k))", "passed"),
        ("print(p(1))\n    for k in range(2, n + 2): print(k, p(k))", "pending"),
        # Ties drawn at random could give these.
        ("for k in range(1, n + 1): print(k, p(k + 1))", "pending"),
        ("print([p(k) for k in range(2, n + 2)])", "pending"),
        ("for k in range(2, n + 1): print(p(k))", "failed"),
        ("for k in range(3, n + 3): print(p(k))", "failed"),
        ("for k in range(1, n): print(p(k))", "failed"),
        ("for k in range(1, n): print(k, p(k))\n    print('so', p(n - 1))", "failed"),
    ],
)
def test_other_ranges_of_k(practical, loop, status):
    assert statuses(practical, loop) == {status}


@pytest.mark.parametrize(
    ("guess", "status"),
    [
        ("['jules'] * 4 + ['paul'] * 4 + ['jules'] * 2", "pending"),
        ("['paul'] * 4 + ['jules'] * 4 + ['paul'] * 2", "failed"),
        ("random.choices(['jules', 'paul'], k=10)", "failed"),
    ],
)
def test_no_guess_passes_for_the_town_even_a_lucky_one(practical, guess, status):
    result = practical(
        f"{FUNCTIONS}import random{DATA}nouveau_client = {guess}\nprint(nouveau_client)"
    )
    assert result.verdict(SERIES[-1]).status == status


@pytest.mark.parametrize(
    "load",
    [
        "list(csv.DictReader(open('datas/nettoyage.csv')))",
        "list(csv.DictReader(pathlib.Path('datas/nettoyage.csv').read_text().splitlines()))",
        "charger_fichier_entete('ville.csv')",
    ],
)
def test_the_swapped_names_are_seen_however_the_town_is_read(practical, load):
    data = DATA.replace("charger_fichier_entete('datas/nettoyage.csv')", load)
    loop = "for k in range(1, 11): print(element_majoritaire(firms[:k]))"
    copy = practical.plan.exercise.provides["datas/nettoyage.csv"]
    work = {"tp_eleve.py": f"{FUNCTIONS}import csv, pathlib{data}{loop}", "ville.csv": copy}
    assert practical(work).verdict(SERIES[-1]).status == "passed"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("global table_iris; table_iris = charger_fichier_entete('datas/iris.csv')", "passed"),
        ("table_iris = charger_fichier_entete('datas/iris.csv')", "pending"),
    ],
)
def test_irises_loaded_in_main_lose_no_point(practical, body, status):
    work = f"{FUNCTIONS}def main():\n    {body}\nif __name__ == '__main__':\n    main()"
    assert practical(work).verdict("table_iris/loaded").status == status


@pytest.fixture(scope="module")
def kmeans():
    with grading(ROOT / "exercises" / "kmeans" / "spec.yaml", "choisir_K") as grader:
        yield grader


@pytest.mark.parametrize(
    "choice",
    [
        "sorted(partitions)[len(partitions) // 2]",
        "list(partitions)[len(partitions) // 2]",
        "min(partitions)",
        "max(partitions)",
        "3",
        "random.choice(list(partitions))",
        "min(partitions, key=lambda K: davies_bouldin(points, partitions[K]))",
        "min(partitions, key=lambda K: statistique_gap(points, partitions[K], B))",
    ],
)
def test_only_the_largest_gap_earns_its_point(kmeans, choice):
    code = f"import random\ndef choisir_K(points, partitions, methode, B):\n    return {choice}\n"
    assert kmeans(f"{reference_text('kmeans')}\n{code}").verdict("choisir_K/gap").status == "failed"
