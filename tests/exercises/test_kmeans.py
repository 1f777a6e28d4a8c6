"""The kmeans exercise: the handout's own notebook, bad luck, and scikit-learn."""

import json
import random
import runpy
from contextlib import closing

import numpy as np
import pytest
from exercise_support import failed, failed_with, reference_text
from sklearn.cluster import KMeans
from sklearn.metrics import davies_bouldin_score, pairwise_distances, silhouette_score
from support import ROOT, grading

from grader.execution.comparator import Comparator
from grader.execution.holds import grading_helpers, run_helpers
from grader.execution.solutions import Solution
from grader.planning.secrets import sandboxes_hiding, secrets_of

pytestmark = pytest.mark.slow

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
    helpers = run_helpers(exercise, grading_helpers(exercise))
    by_chance = ("kMeans", "generer_donnees", "nuage_temoin", "statistique_gap", "choisir_K")
    checks = [(t.id, c) for t in exercise.tasks if t.id in by_chance for c in t.checks]
    sandboxes = sandboxes_hiding(secrets_of(exercise))
    with closing(sandboxes), closing(Solution(plan, sandboxes, source)) as right:
        for task, check in checks:
            (batch,) = plan.batches[task, check.id]
            for seed in (1000, 2000):
                lines = right.run(check, batch, seed).lines
                assert not Comparator(check, batch, helpers).mismatches(lines), (
                    task,
                    check.id,
                    seed,
                )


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


def grading_only(tasks):
    @pytest.fixture(scope="module")
    def fixture():
        with grading(ROOT / "exercises" / "kmeans" / "spec.yaml", tasks) as grader:
            yield grader

    return fixture


grade_plot = grading_only("afficher_clusters")
grade_data = grading_only("generer_donnees")
grade_gap = grading_only("distance_quadratique,kMeans,inertie,nuage_temoin,statistique_gap")
grade_map = grading_only("distance_quadratique,carte_regions")

PLOT = """
def afficher_clusters(points, clusters):
    X = np.array(points)
    owner = [j for i in range(len(X)) for j, cluster in enumerate(clusters) if i in cluster]
    {}
"""


@pytest.mark.parametrize(
    ("drawing", "right"),
    [
        ("plt.scatter(*X.T, c=owner, cmap='tab10', alpha=0.5, edgecolors='k')", True),
        ("for c in clusters: plt.plot(*X[c].T, 'x')", True),
        ("for c in clusters: plt.scatter(*X[c].T, marker='+', color=np.random.rand(3))", True),
        ("for p, j in zip(X, owner): plt.plot(*p, 'ko', markerfacecolor='rgb'[j])", True),
        ("plt.scatter(*X.T, facecolors='none', edgecolors=['rgb'[j] for j in owner])", True),
        ("plt.scatter(*X.T, c='grey'); [plt.scatter(*X[c].T) for c in clusters]", True),
        ("for c in clusters: plt.scatter(*np.vstack([X[c], X[c].mean(axis=0)]).T)", True),
        ("plt.scatter(*X.T, c=np.random.rand(len(X)))", False),
        ("plt.scatter(*X.T, c=[i % 3 for i in range(len(X))])", False),
        ("plt.scatter(*X.T, c=(X[:, 0] > 0) + 2 * (X[:, 1] > 0))", False),
        ("for p in X: plt.scatter(*p)", False),
        ("for j in range(len(clusters)): plt.scatter(*X[sum(clusters[: j + 1], [])].T)", False),
        ("for p, j in zip(X, owner): plt.plot(*p, color='rgb'[j])", False),
    ],
)
def test_colours_must_follow_the_clusters(grade_plot, drawing, right):
    assert (not failed_with(grade_plot, "kmeans", PLOT.format(drawing))) == right


GAP = """
def statistique_gap(points, clusters, B):
    def log_inertia(cloud):
        return np.log(inertie(cloud, kMeans(len(clusters), cloud)[0]))
    {}
    return np.mean([log_inertia(cloud) for cloud in clouds]) - np.log(inertie(points, clusters))
"""


@pytest.mark.parametrize(
    ("drawing", "right"),
    [
        ("clouds = (nuage_temoin(points) for _ in range(B))", True),
        ("np.random.seed(1); clouds = [nuage_temoin(points) for _ in range(B)]", True),
        (
            "box = np.min(points, 0), np.max(points, 0), (B, len(points), 2)\n"
            "    clouds = map(list, np.random.uniform(*box))",
            True,
        ),
        ("clouds = [nuage_temoin(points)]", False),
        ("clouds = [nuage_temoin(points)] * B", False),
        ("clouds = [nuage_temoin(points) for _ in range(10)]", False),
        ("np.random.seed(1); clouds = [nuage_temoin(points) for _ in range(10)]", False),
    ],
)
def test_the_gap_needs_b_control_clouds(grade_gap, drawing, right):
    lost = failed_with(grade_gap, "kmeans", GAP.format(drawing))
    assert lost == (set() if right else {"statistique_gap/b-clouds"})


DATA = """
def generer_donnees(centres, n, ecart_type):
    labels = [{} for _ in range(n)]
    return [centres[label] + {} for label in labels], labels
"""
ANY_CENTRE = "np.random.randint(len(centres))"


@pytest.mark.parametrize(
    ("label", "noise", "hint"),
    [
        (ANY_CENTRE, "np.random.normal(0, ecart_type)", "for each coordinate"),
        (ANY_CENTRE, "ecart_type * np.random.randn()", "for each coordinate"),
        (ANY_CENTRE, "np.ones(2) * random.normalvariate(0, ecart_type)", "for each coordinate"),
        (
            "random.randrange(max(1, len(centres) - 1))",
            "ecart_type * np.random.randn(2)",
            "last centre",
        ),
    ],
)
def test_a_mistake_with_chance_gets_its_hint_whatever_it_draws(grade_data, label, noise, hint):
    result = grade_data(reference_text("kmeans") + DATA.format(label, noise))
    verdicts = result.findings.tasks["generer_donnees"].verdicts.values()
    (failure,) = (verdict.failure for verdict in verdicts if verdict.failure)
    assert hint in failure.hint["en"]
    assert result.score < 20


@pytest.mark.parametrize("name", ["distance_quadratique", "unfinished"])
def test_the_map_does_not_pay_for_the_distance(grade_map, name):
    text = reference_text("kmeans").replace("def distance_quadratique", f"def {name}")
    text = text.replace("np.sqrt(np.sum((pt1 - pt2) ** 2))", "np.sum(pt1 - pt2)")
    assert failed(grade_map(text)) == {"distance_quadratique/examples"}
