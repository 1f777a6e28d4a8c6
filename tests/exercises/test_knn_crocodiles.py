"""Crocodiles and alligators: random splits, and agreement with scikit-learn."""

import runpy
import shutil
import subprocess
import sys

import pytest
from exercise_support import (
    assert_costs_its_own_task_and_gets_a_hint,
    assert_statement_examples_hold,
    failed,
    mistakes_of,
    reference_text,
    run_reference,
)
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from support import ROOT, grading

pytestmark = pytest.mark.slow

SPEC = ROOT / "exercises" / "knn-crocodiles" / "spec.yaml"
REFERENCE = reference_text("knn-crocodiles")


@pytest.fixture(scope="module")
def grade():
    with grading(SPEC) as grader:
        yield grader


@pytest.fixture(scope="module")
def grade_split():
    with grading(SPEC, "separer") as grader:
        yield lambda body: failed(grader(f"import random\ndef separer(t):\n    {body}\n"))


@pytest.fixture(scope="module")
def knn(grade, tmp_path_factory):
    folder = tmp_path_factory.mktemp("crocodiles")
    names = run_reference("knn-crocodiles", grade.plan.exercise, folder)
    return names | {"animaux": runpy.run_path(str(folder / "donnees_crocodiles.py"))["animaux"]}


def measurements(animals):
    return [[animal["gueule"], animal["taille"]] for animal in animals]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("k", [1, 3, 7])
def test_the_reference_agrees_with_scikit_learn(knn, metric, k):
    distance = knn["distance_euclidienne" if metric == "euclidean" else "distance_manhattan"]
    training, test = train_test_split(knn["animaux"], train_size=0.66, random_state=0)
    assert list(map(len, knn["separer"](knn["animaux"]))) == [len(training), len(test)] == [99, 51]
    theirs = KNeighborsClassifier(k, metric=metric)
    theirs.fit(measurements(training), [animal["espece"] for animal in training])
    all_gaps, _ = theirs.kneighbors(measurements(test), k + 1)
    predicted, compared = theirs.predict(measurements(test)), 0
    for animal, gaps, species in zip(test, all_gaps, predicted, strict=True):
        nearest = knn["k_plus_proches"](knn["calculer_paires"](animal, training, distance), k)
        assert [gap for gap, _ in nearest] == pytest.approx(gaps[:k])
        assert sorted(knn["k_plus_proches_lineaire"](animal, training, k, distance)) == nearest
        if gaps[k] - gaps[k - 1] > 1e-9:  # each side breaks ties in its own way
            assert knn["espece_majoritaire"](nearest) == species
            compared += 1
    assert compared >= 30
    assert 0.8 < theirs.score(measurements(test), [animal["espece"] for animal in test]) < 1


def test_the_statements_examples_hold(grade, knn):
    assert_statement_examples_hold(grade.plan.exercise, knn)


def test_the_data_is_what_its_generator_writes(tmp_path):
    for script in ("generate.py", "generate_crocodiles.py"):
        shutil.copy(ROOT / "datas" / script, tmp_path)
    subprocess.run([sys.executable, tmp_path / "generate_crocodiles.py"], check=True)
    written, shipped = (folder / "crocodiles.csv" for folder in (tmp_path, ROOT / "datas"))
    assert written.read_text("utf-8") == shipped.read_text("utf-8")


@mistakes_of("knn-crocodiles")
def test_a_typical_mistake_costs_its_own_task_alone_and_gets_a_hint(grade, mistake):
    assert_costs_its_own_task_and_gets_a_hint(grade, "knn-crocodiles", mistake)


COIN = "c = [{} for _ in t]; return [[a for a, x in zip(t, c) if x == s] for s in (True, False)]"


@pytest.mark.parametrize(
    "body",
    [
        "random.shuffle(t); n = int(len(t) * 0.66); return t[:n], t[n:]",
        "random.shuffle(t); n = len(t) // 3; return t[n:], t[:n]",
        "a = [t.pop(random.randrange(len(t))) for _ in range(len(t) * 66 // 100)]; return a, t",
        COIN.format("random.random() < 0.66"),
        COIN.format("random.randint(0, 100) <= 66"),
        # Draws that the grader cannot seed, so that they differ at each run of this test.
        COIN.format("random.SystemRandom().random() < 2 / 3"),
    ],
)
def test_any_fair_split_will_do(grade_split, body):
    assert grade_split(body) == set()


@pytest.mark.parametrize(
    ("body", "check"),
    [
        ("return t, []", "partition"),
        (
            "n = int(len(t) * 0.66); return random.sample(t, n), random.sample(t, len(t) - n)",
            "partition",
        ),
        ("random.shuffle(t); n = len(t) * 6 // 10; return t[:n], t[n:]", "share"),
        (COIN.format("random.random() < 0.7"), "share"),
        (COIN.format("random.random() < 0.5"), "share"),
        ("n = int(len(t) * 0.66); return random.sample(t[:n], n), t[n:]", "equal-chances"),
    ],
)
def test_an_unfair_split_loses_the_check_that_says_why(grade_split, body, check):
    assert grade_split(body) == {f"separer/{check}"}
