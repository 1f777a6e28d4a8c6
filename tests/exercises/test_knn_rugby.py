"""The knn-rugby reference gives the course's results, on its data and on ours."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from exercise_support import failed_with
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from support import ROOT, grading

pytestmark = pytest.mark.slow

SOLUTION = ROOT / "reference" / "knn-rugby" / "solution.py"
NEWCOMER = {"taille": 189, "masse": 102}


@pytest.fixture(scope="module")
def ours():
    return SimpleNamespace(**runpy.run_path(str(SOLUTION)))


@pytest.fixture(params=["real", "generated"])
def squad(request, ours):
    real = request.param == "real"
    folder = request.getfixturevalue("shared_data") / "data" if real else ROOT / "datas"
    return ours.charger_joueurs(folder / "rugby.csv")


def builds(players):
    return np.array([[player["taille"], player["masse"]] for player in players])


def nearest(ours, squad, k):
    limits = ours.bornes(squad)
    scaled = [ours.normaliser(player, limits) for player in squad]
    return ours.plus_proches_voisins(scaled, ours.normaliser(NEWCOMER, limits), k)


def test_the_newcomers_neighbours_are_the_courses(ours, squad):
    assert {k: ours.compter_postes(nearest(ours, squad, k)) for k in (1, 3, 9)} == {
        1: {"Ailier": 1},
        3: {"3ème_ligne": 2, "Ailier": 1},
        9: {"Centre": 4, "3ème_ligne": 3, "Ailier": 2},
    }


def test_his_position_changes_with_k(ours, squad):
    positions = ours.effet_de_k(squad, NEWCOMER, [1, 3, 9, len(squad)])
    assert list(positions.values()) == ["Ailier", "3ème_ligne", "Centre", "Pilier"]


def test_scaling_and_neighbours_agree_with_scikit_learn(ours, squad):
    scaler = MinMaxScaler().fit(builds(squad))
    scaled, target = scaler.transform(builds(squad)), scaler.transform(builds([NEWCOMER]))
    limits = ours.bornes(squad)
    assert builds(ours.normaliser(player, limits) for player in squad) == pytest.approx(scaled)
    (theirs,), _ = NearestNeighbors(n_neighbors=30).fit(scaled).kneighbors(target)
    newcomer = ours.normaliser(NEWCOMER, limits)
    assert [ours.distance(p, newcomer) for p in nearest(ours, squad, 30)] == pytest.approx(theirs)


@pytest.mark.parametrize("k", [1, 3, 9])
def test_cross_validation_agrees_with_scikit_learn(ours, squad, k):
    # Two classes, an odd k and a little noise leave no tie to break.
    noise = np.random.default_rng(0).uniform
    players = [
        {
            "poste": player["poste"] in ("Pilier", "Centre"),
            "taille": player["taille"] + noise(),
            "masse": player["masse"] + noise(),
        }
        for player in squad[::5]
    ]
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(k))
    labels = [player["poste"] for player in players]
    theirs = cross_val_score(model, builds(players), labels, cv=LeaveOneOut()).mean()
    assert ours.validation_croisee(players, k) == pytest.approx(theirs)


def test_builds_tell_rugby_families_apart_but_not_footballers(ours):
    families = runpy.run_path(str(ROOT / "exercises" / "knn-rugby" / "starter.en.py"))["FAMILLES"]
    rugby = ours.regrouper(ours.charger_joueurs(ROOT / "datas" / "rugby.csv"), families)
    football = ours.charger_joueurs(ROOT / "datas" / "football.csv")
    assert ours.validation_croisee(rugby, 9) > 0.75
    assert ours.validation_croisee(football, 9) < 0.5


def test_a_wrong_distance_costs_only_its_own_task():
    work = SOLUTION.read_text("utf-8").replace('(a["masse"] - b["masse"]) ** 2', "0")
    tasks = "distance,plus_proches_voisins,predire_poste"
    with grading(ROOT / "exercises" / "knn-rugby" / "spec.yaml", tasks) as grade:
        result = grade(work)
    assert result.lost == {"distance"}


@pytest.fixture(scope="module")
def grade():
    with grading(ROOT / "exercises" / "knn-rugby" / "spec.yaml") as grader:
        yield grader


PLOT = """
def afficher_joueurs(joueurs):
    postes = sorted(compter_postes(joueurs))
    for rang, j in enumerate(joueurs):
        {}
    plt.gca().set(xlabel="cm", ylabel="kg")
"""


@pytest.mark.parametrize(
    ("drawing", "right"),
    [
        ("plt.plot(j['taille'], j['masse'], '.', c=f\"C{postes.index(j['poste'])}\")", True),
        ("plt.plot(j['taille'], j['masse'], c=f\"C{postes.index(j['poste'])}\")", False),
        ("plt.scatter(j['taille'], j['masse'])", False),
        ("plt.scatter(j['taille'], j['masse'], c='rgb'[rang % 3])", False),
    ],
)
def test_colours_must_follow_the_positions(grade, drawing, right):
    lost = failed_with(grade, "knn-rugby", PLOT.format(drawing))
    assert lost == (set() if right else {"afficher_joueurs/points"})


@pytest.mark.parametrize(
    ("drawing", "right"),
    [
        ("plt.plot(*ends, 'k--'); plt.plot(cible['taille'], cible['masse'], 'r*')", True),
        ("plt.plot(*ends, 'o')", False),
        ("plt.scatter(*ends)", False),
        ("for end in zip(*ends): plt.plot(*end)", False),
    ],
)
def test_a_segment_is_more_than_its_two_ends(grade, drawing, right):
    code = f"""
    def afficher_voisins(voisins, cible):
        for voisin in voisins:
            ends = [(voisin[m], cible[m]) for m in MESURES]
            {drawing}
    """
    lost = failed_with(grade, "knn-rugby", code)
    assert lost == (set() if right else {"afficher_voisins/segments"})


def test_cross_validation_may_scale_once_and_break_ties_its_own_way(grade):
    code = """
    def poste_majoritaire(voisins):
        return max((n, poste) for poste, n in compter_postes(voisins).items())[1]

    def validation_croisee(joueurs, k):
        tous = [normaliser(joueur, bornes(joueurs)) for joueur in reversed(joueurs)]
        votes = [poste_majoritaire(plus_proches_voisins(tous, j, k + 1)[1:]) for j in tous]
        return sum(vote == j["poste"] for vote, j in zip(votes, tous)) / len(tous)

    def meilleur_k(joueurs, valeurs_k):
        return max((validation_croisee(joueurs, k), k) for k in valeurs_k)[1]
    """
    assert failed_with(grade, "knn-rugby", code) == set()
