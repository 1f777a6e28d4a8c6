"""The kmeans exercise: the handout's own notebook, bad luck, and scikit-learn."""

import json
import random
import runpy
from contextlib import closing

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import davies_bouldin_score, pairwise_distances, silhouette_score
from support import ROOT, grading

from grader.judge.holds import judging_helpers, run_helpers
from grader.judge.referee import Referee
from grader.judge.rights import Solution
from grader.plan.store import sandboxes_hiding, secrets_of

REFERENCE = ROOT / "reference" / "kmeans"
DISTANCES = {
    "distance_quadratique": "euclidean",
    "distance_manhattan": "manhattan",
    "distance_echecs": "chebyshev",
}
CENTRES = [np.array([x, y]) for x in (-0.8, 0.8) for y in (-0.8, 0.8)]


@pytest.fixture(scope="module")
def grade():
    with grading(ROOT / "exercises" / "kmeans" / "spec.yaml") as grader:
        yield grader


@pytest.fixture(scope="module")
def handout(grade, shared_data):
    return grade((shared_data / "handouts" / "kmeans.ipynb").read_bytes())


@pytest.fixture
def solution():
    random.seed(0)
    np.random.seed(0)
    return runpy.run_path(str(REFERENCE / "solution.py"))


def labels_of(clusters):
    return [j for _, j in sorted((i, j) for j, cluster in enumerate(clusters) for i in cluster)]


def test_the_handout_gets_its_distance_points_and_no_other(handout):
    assert handout.score == 3
    assert handout.lost.isdisjoint(DISTANCES)


def test_the_handout_is_told_its_three_faults(handout):
    never_emptied = handout.verdict("kMeans/examples").failure
    assert never_emptied.case.obtained.startswith("[[0, 0, 0")
    assert "ZeroDivisionError" in repr(handout.verdict("kMeans/any-start").failure)
    # Thirteen rounds of 30 points against 3 barycentres, whatever N is.
    overwritten = handout.verdict("kMeans/reads-n").failure
    assert overwritten.case.obtained == "un_tour = 1170\nhuit_tours = 1170"


def test_a_completed_starter_notebook_gets_every_automatic_point(grade):
    notebook = json.loads((ROOT / "exercises" / "kmeans" / "starter.fr.ipynb").read_bytes())
    definitions = (REFERENCE / "right" / "plain_loops.py").read_text("utf-8")
    first, *others = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    first["source"] = definitions
    for cell in others:  # the trials run, as they would for a pupil
        text = "".join(cell["source"])
        cell["source"] = "" if text.startswith("def ") else text.replace("# ", "")
    for cell in notebook["cells"]:
        if cell["source"][:1] and cell["source"][0].startswith("**Question 1"):
            cell["source"].append("\nLes départs sont tirés au hasard.")
    result = grade(json.dumps(notebook))
    assert result.score == 18.75
    assert result.verdict("questions/starts").answer == "Les départs sont tirés au hasard."


@pytest.mark.parametrize("style", ["solution", "plain_loops", "arrays", "best_of_three"])
def test_right_code_passes_under_other_draws(grade, style):
    plan, exercise = grade.plan, grade.plan.exercise
    (source,) = (s for s in (exercise.reference, *exercise.also_right) if f"{style}.py" in s.name)
    helpers = run_helpers(exercise, judging_helpers(exercise))
    by_chance = ("kMeans", "generer_donnees", "nuage_temoin", "statistique_gap", "choisir_K")
    checks = [(t.id, c) for t in exercise.tasks if t.id in by_chance for c in t.checks]
    sandboxes = sandboxes_hiding(secrets_of(exercise))
    with closing(sandboxes), closing(Solution(plan, sandboxes, source)) as right:
        for task, check in checks:
            (batch,) = plan.batches[task, check.id]
            for seed in (1000, 2000):
                lines = right.run(check, batch, seed).lines
                assert not Referee(check, batch, helpers).misses(lines), (task, check.id, seed)


@pytest.mark.parametrize(("name", "metric"), DISTANCES.items())
def test_distances_agree_with_scikit_learn(solution, name, metric):
    points = np.random.normal(size=(8, 3))
    ours = [[solution[name](a, b) for b in points] for a in points]
    assert ours == pytest.approx(pairwise_distances(points, metric=metric), abs=1e-7)


@pytest.mark.parametrize("K", [2, 3, 4, 6])
def test_clusters_and_scores_agree_with_scikit_learn(solution, K):
    points, _ = solution["generer_donnees"](CENTRES, 60, 0.3)
    random.seed(K)
    starts = np.array(random.sample(points, K))
    random.seed(K)
    clusters, centres = solution["kMeans"](K, points, 40)
    theirs = KMeans(K, init=starts, n_init=1, tol=0).fit(points)
    assert labels_of(clusters) == theirs.labels_.tolist()
    assert np.array(centres) == pytest.approx(theirs.cluster_centers_)
    for name, score in {
        "inertie": theirs.inertia_,
        "silhouette": silhouette_score(points, theirs.labels_),
        "davies_bouldin": davies_bouldin_score(points, theirs.labels_),
    }.items():
        assert solution[name](points, clusters) == pytest.approx(score)


def test_a_lone_point_scores_as_in_scikit_learn(solution):
    points, clusters = list(np.random.normal(size=(6, 2))), [[0, 2, 5], [], [3], [1, 4]]
    labels = labels_of(clusters)
    assert solution["silhouette"](points, clusters) == pytest.approx(
        silhouette_score(points, labels)
    )
    assert solution["davies_bouldin"](points, clusters) == pytest.approx(
        davies_bouldin_score(points, labels)
    )


@pytest.mark.parametrize("method", ["silhouette", "davies_bouldin", "gap"])
def test_each_method_finds_the_handouts_four_clouds(solution, method):
    points, _ = solution["generer_donnees"](CENTRES, 100, 0.2)
    partitions = {}
    for K in range(2, 7):
        labels = KMeans(K, n_init=5, random_state=0).fit_predict(points)
        partitions[K] = [np.flatnonzero(labels == j).tolist() for j in range(K)]
    assert solution["choisir_K"](points, partitions, method, 10) == 4
