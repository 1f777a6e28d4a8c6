"""What follows the eight functions in the kNN practical: top-level code, plots and given tools."""

import csv
import os
import subprocess
import sys
from textwrap import indent

import pytest
from exercise_support import assert_statement_examples_hold, failed, reference_text, run_reference
from sklearn.neighbors import KNeighborsClassifier
from support import ROOT, grading, write

pytestmark = pytest.mark.slow

FOLDER = ROOT / "exercises" / "knn-tp"
REFERENCE = reference_text("knn-tp")
FUNCTIONS = REFERENCE.partition("# Answer A")[0]
DATA = """
from utilitaires_knn import *
table_iris = charger_fichier_entete('./datas/iris.csv')
iris_a_etiqueter = {'longueur_sepale': '5.7', 'largeur_sepale': '3.5', 'longueur_petale': '4.8'}
two = ['longueur_sepale', 'longueur_petale']
three = two + ['largeur_sepale']
def iris(columns, k): return etiquetage_knn(table_iris, iris_a_etiqueter, 'espece', columns, k)
table_nettoyage = charger_fichier_entete('./datas/nettoyage.csv')
nouveau_client = {'x': 30, 'y': 43}
def firm(k, *d): return etiquetage_knn(table_nettoyage, nouveau_client, 'nettoyage', 'xy', k, *d)
"""
TWO, THREE = "predictions_iris/two-descriptors", "predictions_iris/three-descriptors"
CLIENT = "client_manhattan/predictions"
LOADED, N_LOG_N = "table_iris/loaded", "temps_de_calcul/n-log-n"


@pytest.fixture(scope="module")
def grade():
    with grading(FOLDER / "spec.yaml") as grader:
        yield grader


@pytest.fixture(scope="module")
def rest():
    tasks = "table_iris,predictions_iris,client_manhattan,temps_de_calcul"
    with grading(FOLDER / "spec.yaml", tasks) as grader:
        yield grader


@pytest.fixture(scope="module")
def passed_by(rest):
    def passed(code):
        result = rest(FUNCTIONS + DATA + code)
        return {key for key in (TWO, THREE, CLIENT) if result.verdict(key).status == "passed"}

    return passed


@pytest.fixture(scope="module")
def knn(grade, tmp_path_factory):
    return run_reference("knn-tp", grade.plan.exercise, tmp_path_factory.mktemp("tp"))


@pytest.mark.parametrize(
    ("code", "passed"),
    [
        ("for k in range(1, 21): print('k=%d,' % k, iris(two, k), iris(three, k))", {TWO, THREE}),
        ("print([firm(k, distance_manhattan) for k in range(1, 11)])", {CLIENT}),
        ("print([firm(k) for k in range(1, 11)])", set()),
    ],
)
def test_predictions_are_read_in_a_run_of_the_file(passed_by, code, passed):
    assert passed_by(code) == passed


def test_predictions_follow_the_altered_table_from_any_copy_or_a_substituted_one(passed_by, grade):
    loop = "for k in range(1, 21): print(k, iris(two, k))"
    assert passed_by(f"table_iris = charger_fichier_entete('datas/iris.csv', ';')\n{loop}") == {TWO}
    work = f"{FUNCTIONS}{DATA}table_iris = charger_fichier_entete('fleurs.csv')\n{loop}"
    copy = grade.plan.exercise.provides["datas/iris.csv"]
    assert grade({"tp_eleve.py": work, "fleurs.csv": copy}).verdict(TWO).status == "passed"


def test_predictions_typed_by_hand_earn_nothing(passed_by, knn):
    real = knn["table_iris"], knn["iris_a_etiqueter"], "espece"
    answers = [
        [knn["etiquetage_knn"](*real, columns, k) for k in range(1, 21)]
        for columns in (knn["PLANE"], [*knn["PLANE"], "largeur_sepale"])
    ]
    assert passed_by(f"print({answers})") == set()


@pytest.mark.parametrize(
    ("code", "key", "status"),
    [
        (
            "def main():\n    table_iris = charger_fichier_entete('datas/iris.csv')",
            LOADED,
            "pending",
        ),
        ("table_iris = [{'espece': 'x', 'longueur_petale': 6.9}] * 150", LOADED, "failed"),
        ("# 300 ms, 50 s et 10 minutes", N_LOG_N, "pending"),
        ("# [300, 50000, 600000]", N_LOG_N, "pending"),
        ("temps_n_log_n = ['300 ms', '50 000 ms', '600 000 ms']", N_LOG_N, "pending"),
        ("temps_n_log_n = [300, 5000, 600000]", N_LOG_N, "failed"),
        ("# 100 ms, 10 s et 100 s", N_LOG_N, "failed"),
        ("# 0,2 s ; 20 s ; 200 s", "temps_de_calcul/linear", "pending"),
        (f"{DATA}if input('1 ou 2 ?') == '1': print(iris(two, 1))", TWO, "pending"),
        (f"{DATA}def main():\n assert iris(three, 3) == 'Iris-versicolor'\nmain()", TWO, "pending"),
        (f"{DATA}input('Entrée')", TWO, "failed"),
    ],
)
def test_an_answer_out_of_the_graders_reach_waits_for_the_teacher(rest, code, key, status):
    assert rest(f"{FUNCTIONS}\n{code}\n").verdict(key).status == status


@pytest.mark.parametrize(
    "layout",
    [
        "if __name__ == '__main__':\n{}",
        "def main():\n{}\nmain()",
        "def main():\n{}\nif __name__ == '__main__':\n    main()",
    ],
    ids=["guarded", "function", "both"],
)
def test_predictions_and_plots_count_under_any_name_and_in_any_block(grade, layout):
    before, _, rest = REFERENCE.partition("iris_a_etiqueter = ")
    work, times, after = f"fleur = {rest}".partition("temps_n_log_n")
    work = work.replace("iris_a_etiqueter", "fleur").replace("nouveau_client", "immeuble")
    assert failed(grade(f"{before}{layout.format(indent(work, '    '))}\n{times}{after}")) == set()


def test_the_irises_may_be_loaded_in_the_main_block(grade):
    guarded = "if __name__ == '__main__':\n    table_iris ="
    for starters_line in ("", "table_iris = ...\n"):
        assert failed(grade(REFERENCE.replace("table_iris =", starters_line + guarded))) == set()


def test_a_part_of_the_script_is_to_do_until_it_is_begun(grade):
    def state(code):
        result = grade(f"{FUNCTIONS}\n{code}")
        tasks = result.findings.tasks
        return result.reason(CLIENT), tasks["predictions_iris"].started

    assert state("print('my own trial')") == ("task.not_started", False)
    assert state("nouveau_client = {'x': 30, 'y': 43}") == ("wrong.prints_nothing", False)


@pytest.mark.parametrize(
    ("arguments", "right"),
    [
        ("three[::-1], 'espece', table_iris, [3.5, 4.8, 5.7]", True),
        ("three, 'espece', table_iris, [5.7, 3.5, 4.8]", False),
        ("three, 'espece', table_iris[:100], [5.7, 4.8, 3.5]", False),
        ("two, 'espece', table_iris, [5.7, 4.8]", False),
    ],
)
def test_the_plot_in_space_needs_every_iris_and_the_cross_in_its_place(grade, arguments, right):
    result = grade(f"{FUNCTIONS}{DATA}afficher_donnees_point({arguments})\n")
    assert ("graphiques_iris/space" not in failed(result)) == right


def test_a_file_in_the_manner_of_the_original_handout_is_graded_as_it_is(grade):
    slow_then_broken = """
assert distance_euclidienne({'x': 0}, {'x': 1}, 'x') == 2
influence_k(944, 100)
influence_de_k(nb_clients, cote_ville)
"""
    result = grade(REFERENCE.replace("# Answer A", slow_then_broken + "#") + slow_then_broken)
    assert failed(result) == set()
    assert result.verdict("influence_k/maps").figures


@pytest.mark.parametrize(
    "mistake", ["distance_euclidienne--no_float", "etiquetage_knn--print_for_return"]
)
def test_a_mistake_in_a_function_costs_nothing_further_on(grade, mistake):
    faulty = (ROOT / "reference" / "knn-tp" / "mistakes" / f"{mistake}.py").read_text("utf-8")
    result = grade(REFERENCE.replace("def mesure_temps", f"{faulty}\ndef mesure_temps"))
    assert {key.partition("/")[0] for key in failed(result)} == {mistake.partition("--")[0]}


def test_what_the_handout_gives_earns_nothing(grade, shared_data):
    handout = (shared_data / "handouts" / "knn-tp.txt").read_bytes()
    assert grade(handout).score == 0


def test_what_the_starter_and_the_statement_give_earns_nothing(grade):
    plot = (FOLDER / "statement.fr.md").read_text("utf-8").split("```python")[1].split("```")[0]
    starter = (FOLDER / "starter.fr.py").read_text("utf-8")
    assert grade(f"{starter}{plot}").score == 0


def test_the_statements_examples_hold(grade, knn):
    assert_statement_examples_hold(grade.plan.exercise, knn)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_the_iris_predictions_agree_with_scikit_learn(knn, dimensions):
    columns, compared = ["longueur_sepale", "longueur_petale", "largeur_sepale"][:dimensions], 0
    irises = list(csv.DictReader((ROOT / "datas" / "iris.csv").read_text("utf-8").split()))
    points = [[float(row[name]) for name in columns] for row in irises]
    new = [[5.7, 4.8, 3.5][:dimensions]]
    for k in range(1, 21):
        theirs = KNeighborsClassifier(k).fit(points, [row["espece"] for row in irises])
        (gaps,), _ = theirs.kneighbors(new, k + 1)
        # Each side breaks ties in its own way.
        if gaps[k] - gaps[k - 1] > 0.001 and theirs.predict_proba(new).max() > 0.5:
            ours = knn["etiquetage_knn"](irises, knn["iris_a_etiqueter"], "espece", columns, k)
            assert [ours] == list(theirs.predict(new))
            compared += 1
    assert compared >= 7


@pytest.mark.parametrize("matplotlib", [True, False])
def test_the_given_tools_work_for_a_pupil_from_any_folder(grade, tmp_path, matplotlib):
    starter = (FOLDER / "starter.fr.py").read_text("utf-8")
    functions = FUNCTIONS.partition("def mesure_temps")[0]
    hidden = "" if matplotlib else "import sys; sys.modules['matplotlib'] = None\n"
    trials = """
afficher_donnees(["x", "y"], "nettoyage", table_nettoyage, "town.png")
influence_k(12, 6)
mesure_temps(etiquetage_knn_insertion, 5)
"""
    work = {"tp_eleve.py": hidden + starter + functions + trials}
    write(tmp_path / "tp", grade.plan.exercise.provides | work)
    printed = subprocess.check_output(
        [sys.executable, os.path.join("tp", "tp_eleve.py")],
        cwd=tmp_path,
        env=os.environ | {"MPLBACKEND": "agg", "PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
    )
    assert printed.count("ratio") == 4
    assert ("pip install matplotlib" in printed) != matplotlib
    pictures = {path.name for path in tmp_path.glob("*.png")}
    assert pictures == ({"town.png", "influence_k.png"} if matplotlib else set())
