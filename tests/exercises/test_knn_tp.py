"""The eight functions of the kNN practical."""

import __future__

import ast
import csv
import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support import DATA, ROOT, command, grading, results

pytestmark = pytest.mark.slow

EIGHT = (ROOT / "datas" / "samples" / "knn-tp.tasks").read_text(encoding="utf-8").strip()
FOLDER = ROOT / "reference" / "knn-tp"
REFERENCE = (FOLDER / "solution.py").read_text(encoding="utf-8")
MISTAKES = [
    p for p in sorted(FOLDER.glob("mistakes/*.py")) if p.stem.split("--")[0] in EIGHT.split(",")
]


@pytest.fixture(scope="module")
def grade():
    with grading(ROOT / "exercises" / "knn-tp" / "spec.yaml", EIGHT) as grader:
        yield grader


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda path: path.stem)
def test_a_typical_mistake_costs_its_own_task_alone_and_gets_a_hint(grade, mistake):
    task = mistake.stem.split("--")[0]
    result = grade(f"{REFERENCE}\n\n{mistake.read_text(encoding='utf-8')}")
    assert result.lost == {task}
    assert any(v.failure and v.failure.hint for v in result.findings.tasks[task].verdicts.values())


def test_there_are_enough_typical_mistakes():
    assert len(MISTAKES) >= 15


@pytest.mark.parametrize("shifts", ["kept[j][0] > new[0]", "kept[j][0] >= new[0]", "kept[j] > new"])
def test_each_natural_insertion_gets_every_point(grade, shifts):
    insertion = f"""
def trier_puis_extraire_insertion(pairs, k):
    kept = sorted(pairs[:k])
    for new in pairs[k:]:
        kept.append(new)
        j = k - 1
        while j >= 0 and {shifts}:
            kept[j + 1], j = kept[j], j - 1
        kept[j + 1] = new
        kept.pop()
    return [label for _, label in kept]
"""
    result = grade(REFERENCE + insertion)
    assert result.score == 20
    assert result.statuses["trier_puis_extraire_insertion/same-ties"] == "failed"


@pytest.mark.parametrize("total", ["sum(gaps)", "round(sum(gaps), 3)", "int(sum(gaps))"])
@pytest.mark.parametrize("number", ["int", "float"])
def test_manhattan_may_round_or_not(grade, total, number):
    gaps = f"[abs({number}(a[d]) - {number}(b[d])) for d in names]"
    source = f"\ndef distance_manhattan(a, b, names):\n    gaps = {gaps}\n    return {total}\n"
    assert grade(REFERENCE + source).score == 20


@pytest.mark.parametrize(
    ("winner", "rule"),
    [
        ("max(v, key=v.count)", "nearest"),
        ("max(sorted(v), key=v.count)", "first in alphabetical"),
        ("max(random.sample(v, len(v)), key=v.count)", None),
    ],
)
def test_the_tie_rule_is_named_and_costs_nothing(grade, winner, rule):
    result = grade(f"{REFERENCE}\nimport random\ndef element_majoritaire(v): return {winner}\n")
    verdict = result.verdict("element_majoritaire/tie-rule")
    assert result.score == 20
    assert verdict.shown.obtained
    assert rule in verdict.rule["en"] if rule else verdict.note.key == "note.no_rule"


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_untouched_starter_gets_zero(grade, language):
    assert grade((ROOT / "exercises" / "knn-tp" / f"starter.{language}.py").read_bytes()).score == 0


def test_the_untouched_handout_gets_zero(grade, shared_data):
    # Its prose does not parse and is set aside, which leaves its skeletons.
    result = grade((shared_data / "handouts" / "knn-tp.txt").read_bytes())
    assert result.score == 0
    assert result.reason("distance_euclidienne/examples") == "wrong.value"


def test_the_reference_gives_the_published_values(shared_data, monkeypatch):
    def table(name):
        return list(csv.DictReader((shared_data / "data" / name).read_text("utf-8").splitlines()))

    monkeypatch.syspath_prepend(ROOT / "exercises" / "knn-tp")
    knn = functions_of(REFERENCE)
    creatures = [row for row in table("pokemons.csv") if row["type"] in ("Feu", "Roche")]
    new, columns = {"vitesse": 58, "defense": 65}, ["vitesse", "defense"]
    pairs = knn["table_distance_nouveau"](
        creatures, new, knn["distance_euclidienne"], "type", columns
    )
    assert [distance for distance, _ in pairs[:4]] == [23.087, 23.087, 25.962, 43.174]
    assert knn["trier_puis_extraire"](pairs, 5) == ["Roche"] + ["Feu"] * 4
    town, manhattan = table("nettoyage.csv"), knn["distance_manhattan"]
    assert [manhattan(town[a], town[b], "xy") for a, b in ((0, 1), (10, 100))] == [14.0, 101.0]
    for predict in (knn["etiquetage_knn"], knn["etiquetage_knn_insertion"]):
        found = [predict(creatures, new, "type", columns, k) for k in range(1, 11)]
        assert found == ["Roche"] * 2 + ["Feu"] * 8
        found = [
            predict(town, {"x": 30, "y": 43}, "nettoyage", "xy", k, manhattan) for k in range(1, 11)
        ]
        assert found == ["paul"] * 2 + ["jules"] * 4 + ["paul"] * 4


def functions_of(source):
    """Without the plots and the timings of its top level."""
    tree = ast.parse(source)
    tree.body = [
        n for n in tree.body if isinstance(n, ast.FunctionDef | ast.Import | ast.ImportFrom)
    ]
    names = {}
    exec(compile(tree, "solution.py", "exec", __future__.annotations.compiler_flag), names)
    return names


def test_the_sample_class_gets_its_marks_also_on_a_loaded_machine(tmp_path):
    arguments = (
        "grade",
        "knn-tp",
        ROOT / "datas" / "samples" / "knn-tp",
        "--tasks",
        EIGHT,
        "--no-html",
    )
    command(*arguments, "--out", tmp_path / "calm")
    lost = {
        name: sorted(task["id"] for task in student["tasks"] if task["points"] < task["max_points"])
        for name, student in results(tmp_path / "calm").items()
    }
    labels = json.loads((DATA / "sample_class.json").read_bytes())
    assert lost == {name: sorted(tasks) for name, tasks in labels.items()}
    with ExitStack() as stack:
        for _ in range(min(4, os.cpu_count())):
            spin = "import time\nend = time.time() + 300\nwhile time.time() < end: pass"
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        command(*arguments, "--out", tmp_path / "busy")
    assert results(tmp_path / "busy") == results(tmp_path / "calm")


VOTE = "    pairs = table_distance_nouveau(table, new, distance, label, {})\n"
VOTE += "    return element_majoritaire(select(pairs, k))\n"
PREDICT = "def etiquetage_knn(table, new, label, names, k, distance=distance_euclidienne,"
PREDICT += " select=trier_puis_extraire):\n" + VOTE
PAIRS = "def table_distance_nouveau(table, new, distance, label, names):\n"
PAIRS += "    return [(distance(row, new, {}), {}) for row in table]\n"


@pytest.mark.parametrize(
    ("source", "lost"),
    [
        (PREDICT.format("list(new)"), {"etiquetage_knn"}),
        (PAIRS.format("names", "list(row.values())[-1]"), {"table_distance_nouveau"}),
        (PAIRS.format("names[:2]", "row[label]"), {"table_distance_nouveau"}),
        (PAIRS.format("names", "table[table.index(row)][label]"), {"etiquetage_knn_insertion"}),
        (
            "def element_majoritaire(v): return max(['Feu', 'Eau', 'Roche'], key=v.count)",
            {"element_majoritaire"},
        ),
        (
            "def distance_euclidienne(a, b, names):\n"
            "    used = [names.pop() for _ in list(names)]\n"
            "    return round(math.hypot(*(float(a[n]) - float(b[n]) for n in used)), 3)",
            {"distance_euclidienne"},
        ),
        (
            "def trier_puis_extraire_insertion(pairs, k):\n"
            "    kept = [(1000, '')] * k\n"
            "    for pair in pairs: kept = sorted([*kept, pair])[:k]\n"
            "    return [label for _, label in kept]",
            {"trier_puis_extraire_insertion"},
        ),
        (
            PREDICT.format("names")
            + "def etiquetage_knn_insertion(t, n, e, d, k, distance=distance_euclidienne):\n"
            "    return etiquetage_knn(t, n, e, d, k, distance, trier_puis_extraire_insertion)",
            set(),
        ),
    ],
)
def test_a_subtle_mistake_is_charged_where_it_lies(grade, source, lost):
    assert grade(f"{REFERENCE}\n{source}\n").lost == lost


def test_the_laws_of_a_distance_need_more_than_its_examples(grade):
    def earned(body):
        code = f"def distance_euclidienne(a, b, keys):\n    return {body}\n"
        verdicts = grade(code).findings.tasks["distance_euclidienne"].verdicts
        return {name for name, verdict in verdicts.items() if verdict.status == "passed"}

    assert earned(
        "{('0', '3'): 5, ('1.5', '-2'): 3.5, ('1', '6'): 13}.get((a['x'], b['x']), 0)"
    ) == {"examples"}
    rounded_too_much = "round(sum((float(a[k]) - float(b[k])) ** 2 for k in keys) ** 0.5, 2)"
    assert earned(rounded_too_much) >= {"examples", "symmetry", "zero"}
