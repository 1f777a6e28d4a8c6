"""The anonymous export names nobody, and leaves the exercise's data as it is."""

import html
import json
import shutil

import pytest
from school import School, text_of
from support import results, write_exercise

SOLUTION = "def kind(row):\n    return 'Roche' if row['defense'] > 90 else 'Feu'\n"
SPEC = """
provides: [kinds.csv]
tasks:
  - id: kind
    checks:
      - id: examples
        examples: |
          >>> kind({'name': 'Paul', 'defense': 100})
          'Roche'
          >>> kind({'name': 'Onix', 'defense': 10})
          'Feu'
      - {id: why, manual: "Why?", marker: [Question 1]}
"""
NOTEBOOK = {
    "metadata": {"authors": [{"name": "Zaza"}], "colab": {"name": "quillard.ipynb"}},
    "cells": [
        {"cell_type": "markdown", "source": "Par Zaza, née le 12/03/2008"},
        {"cell_type": "code", "source": "%cd /content/drive/zaza\n" + SOLUTION},
    ],
}
CLASS = {
    "Max Dupont/tp_mdupont.py": '''
        """
        @author: mdupont
        """
        import math
        from outils_dupontm import *
        PATH = r"C:\\Users\\dupontm\\OneDrive - Lycée Kerichen\\kinds.csv"
        def kind(row):  # by Bibou
            """Bibou's own."""
            total_Du_Pont = mdupont = length = math.hypot(row['defense'], 0.0123456789)
            print(f"Bibou says {length}")
            raise ValueError("Bibou is lost")
        # Question 1: Bibou thinks so
    ''',
    "Max Dupont/Dupont Bibou.rar": "x",
    "Léa Roche/work.py": """
        nom = "Roche"
        print("Roche")
        def kind(row):
            return 'Roche' if row['defense'] > 5 else 'Eau'
    """,
    "Paul Wu/work.py": """
        Nom : Paul Wu dit Polo, c'est moi Loulou
        polo.wu@example.org 06 12 34 56 78
        def kind(row)
            return "Polo
        '''never closed, Loulou
    """,
    "Li Petit/work.py": "class Lilou: ...\ndef kind(row):\n    return ['by li petit', Lilou()]\n",
    "Eva Marchal/work.py": "def kind(row):\n    return {}['Vava'] or vava\n",
    "Ugo Sarr/work.py": "def kind_gogo(row): return 1\ndef kindgo(row): return 1\n",
    "Ana Quillard/quillard.ipynb": json.dumps(NOTEBOOK),
}
NAMES = "dupont du_pont quillard marchal sarr petit léa example.org 06_12 12/03/2008"
NICKNAMES = "bibou zaza polo loulou lilou vava gogo kerichen onedrive"


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("anonymous"))
    folder = school.folder / "kinds"
    school.spec = write_exercise(folder, SOLUTION, SPEC)
    (folder / "kinds.csv").write_text("name,kind\nPaul,Roche\nCarapuce,Eau\n")
    school.hand_in(CLASS)
    school.grade("--lang", "en", "--deadline", "2020-01-10", "--late", "0.1")
    late = {"deadline": "2020-01-15", "handed_in": "2020-01-17 09:41"}
    school.enter("student", student="Léa Roche", comment="Courage Léa, dite Bibou", **late)
    school.enter("points", student="Max Dupont", check="kind/why", points="1", comment="Oui Bibou")
    return school


def exported(school, *options):
    school.export("anonymous", *options)
    folder = school.run / "export" / "anonymous"
    files = [path for path in folder.rglob("*") if path.is_file()]
    everything = "".join(f"{p.relative_to(folder)} {p.read_text('utf-8')}" for p in files)
    pages = [html.unescape(text_of(p.read_text("utf-8"))) for p in folder.glob("students/*")]
    return everything.lower().replace("\\u00e9", "é"), pages


def found_in(everything, traces):
    return [t for t in traces.split() if t in everything or t.replace("_", " ") in everything]


@pytest.mark.slow
def test_text_is_kept_only_when_asked_and_then_without_the_names_of_the_class(school):
    everything, pages = exported(school, "--with-text")
    assert found_in(everything, NAMES) == []
    assert any("Courage XXX, dite Bibou" in page for page in pages)
    assert any("# by Bibou" in page and "Bibou thinks so" in page for page in pages)
    assert any("return 'Roche' if row['defense'] > 5 else 'Eau'" in page for page in pages)

    everything, pages = exported(school)
    assert found_in(everything, f"{NAMES} {NICKNAMES} 2020-01-15 09:41") == []
    assert not any("Wu" in page for page in pages)


def test_the_data_the_code_and_the_marks_stay(school):
    _, pages = exported(school)
    (page,) = (page for page in pages if "> 5" in page)
    assert "return 'Roche' if row['defense'] > 5 else 'Eau'" in page
    assert "kind({'name': 'Onix', 'defense': 10})" in page and '"Roche"' not in page
    assert any("kind({'name': 'Paul', 'defense': 100})" in page for page in pages)
    assert any("length = math.hypot(row['defense'], 0.0123456789)" in page for page in pages)

    def marks(run):
        return sorted((str(s["score"]), s["final"]) for s in results(run).values())

    assert marks(school.run / "export" / "anonymous") == marks(school.run)


def test_a_run_is_never_replaced_by_an_export(school, tmp_path):
    shutil.copytree(school.run, tmp_path / "anonymous")
    school.export("anonymous", "--out", tmp_path, status=2)
    assert results(tmp_path / "anonymous") == results(school.run)
