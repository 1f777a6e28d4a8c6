"""The kNN worksheet: its stated results, and the room that it leaves."""

import csv
import re
import runpy
from itertools import product
from random import Random

import pytest
from exercise_support import (
    assert_costs_its_own_task_and_gets_a_hint,
    assert_statement_examples_hold,
    failed,
    mistakes_of,
    reference_text,
    run_reference,
)
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.preprocessing import OrdinalEncoder
from support import ROOT, grading

from grader.checks.manual import Manual

FOLDER = ROOT / "exercises" / "knn-td"
REFERENCE = reference_text("knn-td")
STATEMENT = (FOLDER / "statement.en.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def grade():
    with grading(FOLDER / "spec.yaml") as grader:
        yield grader


@pytest.fixture(scope="module")
def answers(grade, tmp_path_factory):
    return run_reference("knn-td", grade.plan.exercise, tmp_path_factory.mktemp("td"))


def predict(points, labels, new, k, **options):
    return KNeighborsClassifier(k, **options).fit(points, labels).predict([new])[0]


def row(heading):
    """The cells of the statement's table row that starts with this one."""
    return re.search(rf"(?m)^\| {heading} \| (.*) \|$", STATEMENT)[1].split(" | ")


def plane(x, y):
    return [(int(a), int(b)) for a, b in zip(row(x), row(y), strict=True)]


def grid_points():
    return {
        (int(x), int(y)): name
        for name, listed in re.findall(r"- Class (C\d), (.*)", STATEMENT)
        for x, y in re.findall(r"\((\d), (\d)\)", listed)
    }


def test_exercise_1(answers):
    table = [list(map(int, row(f"X{number}"))) for number in range(1, 6)]
    points, labels, new = [r[:5] for r in table], [r[5] for r in table], [3, 12, 4, 7, 8]
    assert [predict(points, labels, new, k) for k in (1, 3)] == [2, 2]
    assert [answers["classe_k1"], answers["classe_k3"]] == [2, 2]
    # The reason why the statement names the distance.
    by_taxi = KNeighborsClassifier(3, p=1).fit(points, labels)
    assert by_taxi.predict_proba([new])[0] == pytest.approx([1 / 3] * 3)


def test_exercise_2(answers):
    (nearest,) = NearestNeighbors().fit(plane("x", "y")).kneighbors([[5, 5]], 2)[1]
    assert [row("Point")[index] for index in nearest] == answers["voisins_de_p"] == ["F", "G"]


def test_exercise_3(answers):
    points = grid_points()
    found = tuple(predict(list(points), list(points.values()), [4, 5], k) for k in (1, 3, 5))
    assert found == answers["classes_de_a"] == ("C2", "C1", "C1")


def test_exercise_3_has_the_points_of_the_original(shared_data):
    original = csv.DictReader((shared_data / "data" / "sujet0.csv").read_text("utf-8").split())
    assert grid_points() == {(int(p["x"]), int(p["y"])): p["classe"] for p in original}


def test_the_figures_show_the_statements_points():
    drawn = runpy.run_path(str(FOLDER / "draw_figures.py"))
    assert grid_points() == dict.fromkeys(drawn["DISCS"], "C1") | dict.fromkeys(
        drawn["DIAMONDS"], "C2"
    )
    assert drawn["FRUITS"] == sorted(plane("Width L", "Height H"))


def test_exercise_4(answers):
    points, colours = plane("Width L", "Height H"), row("Colour")
    found = [
        predict(points, colours, [1, 4], 1),
        predict(points, colours, [1, 4], 3),
        predict(points, colours, [1, 4], 3, weights=lambda d: d**-2),
    ]
    given = [answers[name] for name in ("couleur_k1", "couleur_k3", "couleur_ponderee")]
    assert found == given == ["orange", "red", "orange"]
    numbered = sorted(zip(points, colours, strict=True))
    assert answers["couleurs_des_points"] == [colour for _, colour in numbered]


def test_the_weighted_vote_agrees_with_scikit_learn(answers):
    rng = Random(4)
    for _ in range(50):
        pairs = [(rng.uniform(0.1, 3), rng.choice("abc")) for _ in range(7)]
        points, labels = [[d] for d, _ in pairs], [label for _, label in pairs]
        expected = predict(points, labels, [0], 7, weights=lambda d: d**-2)
        assert answers["vote_pondere"](pairs) == expected


def test_the_aliens_distance_is_hammings(answers):
    aliens = runpy.run_path(str(FOLDER / "donnees_td.py"))["ALIENS"]
    assert [list(a.values()) for a in aliens] == [
        line.strip("| ").split(" | ")
        for line in re.findall(r"(?m)^\| (?:jaune|vert|rouge).*", STATEMENT)
    ]
    coded = OrdinalEncoder().fit_transform([list(alien.values())[:4] for alien in aliens])
    ours = [answers["distance_aliens"](a, b) for a, b in product(aliens, repeat=2)]
    assert ours == pytest.approx(4 * pairwise_distances(coded, metric="hamming").ravel())


def test_the_statements_examples_hold(grade, answers):
    assert_statement_examples_hold(grade.plan.exercise, answers)


def test_answers_by_hand_are_hidden(grade):
    by_hand = [task for task in grade.plan.exercise.tasks if task.id.startswith("exercice_")]
    checks = [c for task in by_hand for c in task.checks if not isinstance(c.kind, Manual)]
    assert len(checks) == 8 and all(check.hidden for check in checks)


@mistakes_of("knn-td")
def test_a_typical_mistake_costs_its_own_task_alone_and_gets_a_hint(grade, mistake):
    assert_costs_its_own_task_and_gets_a_hint(grade, "knn-td", mistake)


@pytest.mark.parametrize(
    ("distance", "lost"),
    [
        ("sum(gaps)", set()),
        ("max(gaps) * 1.0", set()),
        ("100 * sum(g**3 for g in gaps) ** (1 / 3)", set()),
        ("round(sum(gaps) / 6, 2)", set()),
        ("sum(gaps) + abs(a['age'] - b['age'])", set()),
        ("sum(gaps) - gaps[1]", {"attributes"}),
        ("sum(gaps) + abs(a['salaire'] - b['salaire']) / 1000", {"salary"}),
        ("abs(a['salaire'] - b['salaire'])", {"attributes", "salary"}),
        ("sum(gaps) + (a['age'] > b['age'])", {"symmetry"}),
        ("sum(gaps) + gaps[1] ** 2", {"triangle"}),
        ("sum(gaps) + 1", {"zero"}),
    ],
)
def test_any_real_distance_between_voters_will_do(grade, distance, lost):
    source = f"""
def distance_votants(a, b):
    gaps = [gap(a, b, name) for name in a]
    return {distance}
from donnees_td import V1, V2
distance_v1_v2 = round(distance_votants(V1, V2), 2)
"""
    assert failed(grade(REFERENCE + source)) == {f"distance_votants/{check}" for check in lost}


@pytest.mark.parametrize(("value", "right"), [("'3,07'", True), ("3.066", True), ("0.36", False)])
def test_the_distance_from_v1_to_v2_must_be_the_pupils_own(grade, value, right):
    lost = failed(grade(f"{REFERENCE}distance_v1_v2 = {value}\n"))
    assert lost == (set() if right else {"distance_votants/v1-v2"})


@pytest.mark.parametrize(
    ("answers", "lost"),
    [
        ("classe_k1, classe_k3 = 'Classe 2', 'C2'", set()),
        ("classe_k1, classe_k3 = 'classe 1', 'class 2'", {"exercice_1/k1"}),
        ("classes_de_a = ['losange', 'rond', 'rond']", set()),
        ("classes_de_a = ['C2 (diamond)', 'C1 (disc)', 'C1 (disc)']", set()),
        ("classes_de_a = {1: 'C2', 3: 'C1', 5: 'C1'}", set()),
        ("classes_de_a = ['disc', 'diamond', 'disc']", {"exercice_3/classes"}),
        (
            "couleurs_des_points = 'rouge, violette, orange, red, bleue, jaune, verte, purple'",
            set(),
        ),
    ],
)
def test_an_answer_counts_however_it_is_put(grade, answers, lost):
    assert failed(grade(f"{REFERENCE}{answers}\n")) == lost


def test_written_answers_reach_the_teacher(grade):
    assert "99, 125" in grade(REFERENCE).verdict("exercice_1/working").answer
    assert grade((FOLDER / "starter.fr.py").read_bytes()).verdict("exercice_1/working").answer == ""
