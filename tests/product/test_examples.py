"""The exercises of docs/examples, graded on students that their specs have never seen."""

import shutil

import pytest
from support import ROOT, command, grading

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "docs" / "examples"

LEFTMOST = """
    def search(tab, v):
        g, d = 0, len(tab)
        while g < d:
            m = (g + d) // 2
            if tab[m] < v:
                g = m + 1
            else:
                d = m
        return g if g < len(tab) and tab[g] == v else -1
"""
SLICES = """
    def search(t, x):
        if not t:
            return -1
        m = len(t) // 2
        if t[m] == x:
            return m
        if x < t[m]:
            return search(t[:m], x)
        found = search(t[m + 1 :], x)
        return -1 if found == -1 else m + 1 + found
"""
BUILT_IN = "def search(t, x):\n    return t.index(x) if x in t else -1"
BACKWARDS = """
    def search(t, x):
        i = len(t) - 1
        while i >= 0 and t[i] > x:
            i -= 1
        return i if i >= 0 and t[i] == x else -1
"""
TOP_FIRST = """
    class Stack:
        def __init__(self):
            self.contenu = []
        def is_empty(self):
            return len(self.contenu) == 0
        def push(self, x):
            self.contenu.insert(0, x)
        def pop(self):
            return self.contenu.pop(0)
"""
BY_SUBTRACTION = """
    s = int(input())
    h = m = 0
    while s >= 3600:
        s, h = s - 3600, h + 1
    while s >= 60:
        s, m = s - 60, m + 1
    print("Heures :", h)
    print("Minutes :", m)
    print("Secondes :", s)
"""
CLOCK = """
    s = int(input("Durée (par exemple 90) ? "))
    print(f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}")
"""

STUDENTS = {
    "binary-search": [
        (LEFTMOST, set()),
        (BUILT_IN, {"logarithmic"}),
        (BACKWARDS, {"logarithmic"}),
        (SLICES, {"logarithmic"}),
        (LEFTMOST.replace("g < len(tab) and ", ""), {"any-list"}),
        (LEFTMOST.replace("m + 1", "m"), {"examples", "any-list", "logarithmic"}),
    ],
    "stack": [
        (TOP_FIRST, set()),
        (TOP_FIRST.replace(".pop(0)", ".pop(0) if self.contenu else None"), {"empty"}),
        (TOP_FIRST.replace(".pop(0)", "[0]"), {"examples", "any-moves"}),
        (TOP_FIRST.replace("len(self.contenu) == 0", "not any(self.contenu)"), {"any-moves"}),
    ],
    "script": [
        (BY_SUBTRACTION, set()),
        (CLOCK, set()),
        (CLOCK.replace("3600", "3600 % 24"), {"any-duration"}),
        ("input()\nprint('1 h 2 min 5 s')", {"examples", "any-duration"}),
    ],
}


@pytest.fixture(scope="module", params=sorted(folder.name for folder in EXAMPLES.iterdir()))
def example(request, tmp_path_factory):
    return shutil.copytree(EXAMPLES / request.param, tmp_path_factory.mktemp("ex") / request.param)


def test_the_example_is_sound_and_its_lock_is_current(example):
    assert "The spec is sound" in command("validate", example, "--no-mutants")
    lock = (EXAMPLES / example.name / "cases.lock").read_bytes()
    assert (example / "cases.lock").read_bytes() == lock


def test_students_lose_exactly_the_checks_that_they_should(example):
    with grading(example / "spec.yaml") as grade:
        for code, expected in STUDENTS[example.name]:
            (task,) = grade(code).findings.tasks.values()
            lost = {key for key, verdict in task.verdicts.items() if verdict.status != "passed"}
            assert lost == expected, code


@pytest.mark.parametrize(("language", "hint"), [("en", "Take the whole"), ("fr", "Retire les")])
def test_a_hint_comes_in_the_language_of_the_student(language, hint, tmp_path):
    folder = shutil.copytree(EXAMPLES / "script", tmp_path / "script")
    said = command("check", folder, folder / "all_minutes.py", status=1, GRADER_LANG=language)
    assert hint in said
