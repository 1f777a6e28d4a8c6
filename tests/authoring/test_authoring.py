"""`grader validate` and `grader new`."""

import pytest
from support import ROOT, command, grading, write, write_exercise

SIGN = "def sign(x):\n    if x > 0:\n        return 5\n    return 7\n"
BOTH = 'tasks: [{id: sign, checks: [{id: e, examples: ">>> sign(9)\\n5\\n>>> sign(-9)"}]}]'
ONE_CALL = "tasks: [{id: f, checks: [{id: e, examples: '>>> f()'}]}]"


@pytest.mark.slow
def test_a_sound_spec_lists_its_surviving_mutants(tmp_path):
    said = command("validate", write_exercise(tmp_path, SIGN, BOTH))
    assert "solution.py:2: x > 0  ->  x >= 0" in said
    assert "x < 0" not in said


@pytest.mark.slow
@pytest.mark.parametrize(
    "mistake", ["print('''*\n\n*''')", "print('''*\n# \n*''')\nif"], ids=["text", "syntax"]
)
def test_a_mistake_is_tried_however_little_it_changes(mistake, tmp_path):
    check = "{id: s, script: [], compare: {output: exact}}"
    spec = f"mistakes: [{{file: other.py}}]\ntasks: [{{id: art, checks: [{check}]}}]"
    path = write_exercise(tmp_path, "print('''*\n# \n*''')", spec, other_py=mistake)
    assert "other.py loses points on art" in command("validate", path, "--no-mutants")


@pytest.mark.slow
def test_helpers_that_no_longer_load_are_named(tmp_path):
    check = "{id: e, call: sign(9), holds: result == FIVE}"
    spec = f"helpers: checks.py\ntasks: [{{id: sign, checks: [{check}]}}]"
    path = write_exercise(tmp_path, SIGN, spec, checks_py="FIVE = int(open('five.txt').read())")
    command("validate", path, "--no-mutants", cwd=write(tmp_path, {"five.txt": "5"}))
    assert "five.txt" in command("validate", path, "--no-mutants", cwd=tmp_path.parent, status=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solution", "spec", "other", "complaint"),
    [
        (SIGN.replace("5", "4"), BOTH, "", "The reference gives 4"),
        (SIGN, "also_right: [other.py]\n" + BOTH, SIGN.replace("5", "4"), "said to be right"),
        (SIGN, "also_right: [other.py]\n" + BOTH, SIGN.replace("7", "1 / 0"), "said to be right"),
        (SIGN, "starter: other.py\n" + BOTH, SIGN, "untouched starter"),
        (SIGN, "mistakes: [{file: other.py}]\n" + BOTH, SIGN.replace(">", ">="), "loses no point"),
        ("def f(): return 3 - 3", ONE_CALL, "", "only gives 0"),
        ("import random\ndef f(): return random.random()", ONE_CALL, "", "not deterministic"),
        ("import time\ndef f(): return time.time_ns()", ONE_CALL, "", "not deterministic"),
        ("def f(): return list(set('abcdefgh'))", ONE_CALL, "", "not deterministic"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unsound_spec_fails(solution, spec, other, complaint, tmp_path):
    path = write_exercise(tmp_path, solution, spec, other_py=other)
    assert complaint in command("validate", path, "--no-mutants", status=1)


SOLUTION = '''
    import math

    def find(t: list[int], x: int) -> int:
        """The index of x in the sorted list t, or -1."""
        return t.index(x) if x in t else -1  # the secret

    def mean(values):
        return sum(values) / len(values)

    def spread(values: list[float]) -> float:
        """
        >>> spread([1.0, 3.0])
        1.0
        """
        centre = mean(values)
        return math.sqrt(mean([(v - centre) ** 2 for v in values]))

    def flip(t: list[str]) -> None:
        t.reverse()

    print(mean([1]))
    '''


@pytest.mark.slow
def test_a_draft_works_as_it_is(tmp_path):
    write(tmp_path, {"mine.py": SOLUTION})
    command("new", "mine.py", "--out", "draft", cwd=tmp_path)
    command("validate", tmp_path / "draft", "--no-mutants")
    starter = (tmp_path / "draft" / "starter.py").read_text()
    assert "def find(t: list[int], x: int) -> int:" in starter
    assert "return" not in starter
    assert "secret" not in starter
    bisecting = "from bisect import *\ndef find(t, x): return bisect_left(t, x) if x in t else -1\n"
    right = (tmp_path / "mine.py").read_text() + bisecting
    with grading(tmp_path / "draft" / "spec.yaml") as grade:
        assert grade(right).score == 20
        assert grade(right + "def mean(t): return sum(t) // len(t)").lost == {"mean"}
        assert grade(right + "def flip(t): t = t[::-1]").lost == {"flip"}
    assert "written over" in command("new", "mine.py", "--out", "draft", cwd=tmp_path, status=2)


def test_a_script_is_drafted_too(tmp_path):
    write(tmp_path, {"solution.py": "print(int(input()) * int(input()))"})
    command("new", "solution.py", cwd=tmp_path)
    with grading(tmp_path / "spec.yaml") as grade:
        assert grade("a = int(input('a'))\nprint(int(input('b')) * a)").score == 20
        assert set(grade("print(24)").statuses.values()) == {"pending"}  # its inputs are guessed


@pytest.mark.slow
def test_a_copy_stands_alone_and_has_its_own_cases(tmp_path):
    command("new", "--from", "knn-tp", "--out", tmp_path)
    assert "../" not in (tmp_path / "spec.yaml").read_text(encoding="utf-8")
    public = set((ROOT / "exercises" / "knn-tp" / "cases.lock").read_bytes().splitlines())
    private = set((tmp_path / "cases.lock").read_bytes().splitlines())
    assert len(private - public) > len(private) / 2
    right = ROOT / "reference" / "knn-tp" / "solution.py"
    command("check", tmp_path, right, "--tasks", "etiquetage_knn")
