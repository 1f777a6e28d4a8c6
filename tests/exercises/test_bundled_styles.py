"""Answers to the bundled exercises in other forms than the solutions', right and wrong."""

from contextlib import ExitStack
from functools import cache

import pytest
from exercise_support import status_with
from support import ROOT, grading

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def status():
    with ExitStack() as graders:

        @cache
        def grader(name, task):
            return graders.enter_context(grading(ROOT / "exercises" / name / "spec.yaml", task))

        yield lambda name, key, code: status_with(grader(name, key.split("/")[0]), name, code, key)


@pytest.mark.parametrize(
    ("key", "code", "wanted"),
    [
        ("exercice_1/k1", "classe_k1 = 'X6 est de classe n°2.'", "passed"),
        ("exercice_1/k1", "classe_k1 = ['deux']", "passed"),
        ("exercice_1/k1", "classe_k1 = 'X2'", "failed"),
        ("exercice_1/k1", "classe_k1 = '1, 2 ou 3'", "failed"),
        ("exercice_1/k1", "classe_k1 = 'classe 1 ou 2'", "failed"),
        ("exercice_1/k1", "classe_k1 = 'classe 2 ou 3'", "failed"),
        ("exercice_2/neighbours", "voisins_de_p = [('point F', 2.0), ('point G', 2.83)]", "passed"),
        ("exercice_2/neighbours", "voisins_de_p = [(7, 3), (7, 5)]", "passed"),
        ("exercice_2/neighbours", "voisins_de_p = 'ABCDEFGH'", "failed"),
        ("exercice_3/classes", "classes_de_a = ['k=1 : C2', 'k=3 : C1', 'k=5 : C1']", "passed"),
        ("exercice_3/classes", "classes_de_a = [(1, 2), (3, 1), (5, 1)]", "passed"),
        ("exercice_3/classes", "classes_de_a = 'losanges', 'Disques', 'cercle'", "passed"),
        ("exercice_4/points", "couleurs_des_points = [*enumerate(couleurs_des_points)]", "passed"),
        ("exercice_4/k3", "couleur_k3 = 'Rouge.'", "passed"),
        ("exercice_4/k3", "couleur_k3 = 'rouje'", "pending"),
        ("exercice_4/k3", "couleur_k3 = 'orange ou rouge'", "failed"),
    ],
)
def test_answers_by_hand(status, key, code, wanted):
    assert status("knn-td", key, code) == wanted


@pytest.mark.parametrize(
    ("formula", "wanted"), [("round(gap / 7, 2)", "passed"), ("gap**2 / 1000", "failed")]
)
def test_only_rounding_excuses_a_shortcut(status, formula, wanted):
    code = f"""
    def distance_aliens(a, b):
        gap = sum(a[key] != b[key] for key in ('couleur', 'taille', 'poids', 'yeux_par_paire'))
        return {formula}
    """
    assert status("knn-td", "distance_aliens/triangle", code) == wanted


@pytest.mark.parametrize(
    ("point", "then", "wanted"),
    [
        ("plt.scatter(x, y, c=colour)", "plt.figure(); plt.bar([1], [2])", "passed"),
        ("plt.scatter(x / 100, y, c=colour)", "pass", "passed"),
        ("plt.gca().add_patch(plt.Circle((x, y), color=colour))", "pass", "pending"),
        ("plt.scatter(x, y, c=colour); plt.scatter(x, y, c='k')", "pass", "pending"),
        ("plt.scatter(x, y, c='k'); plt.scatter(x, y, c=colour)", "pass", "passed"),
    ],
)
def test_plots_of_players(status, point, then, wanted):
    code = f"""
    def afficher_joueurs(joueurs):
        for j in joueurs:
            x, y, colour = j['taille'], j['masse'], 'rgb'['PAC'.index(j['poste'][0])]
            {point}
        plt.gca().set(xlabel='taille', ylabel='masse')
        {then}
    """
    assert status("knn-rugby", "afficher_joueurs/points", code) == wanted


def test_clusters_may_be_drawn_in_single_precision_before_another_plot(status):
    code = """
    def afficher_clusters(points, clusters):
        for cluster in clusters:
            plt.scatter(*np.array(points, dtype='float32')[cluster].T)
        plt.show()
        plt.bar(range(len(clusters)), list(map(len, clusters)))
    """
    assert status("kmeans", "afficher_clusters/points", code) == "passed"


@pytest.mark.parametrize(("rounds", "wanted"), [(5, "passed"), (10, "failed")])
def test_the_default_number_of_rounds_is_seen_through_a_decorator(status, rounds, wanted):
    code = f"""
    def timed(function):
        return lambda *arguments, **options: function(*arguments, **options)

    plain = kMeans

    @timed
    def kMeans(K, points, N={rounds}, distance=distance_quadratique):
        return plain(K, points, N, distance)
    """
    assert status("kmeans", "kMeans/default-rounds", code) == wanted


def test_no_constant_passes_for_a_gap(status):
    code = "def statistique_gap(points, clusters, B): return -0.55"
    assert status("kmeans", "statistique_gap/one-cluster", code) == "failed"
